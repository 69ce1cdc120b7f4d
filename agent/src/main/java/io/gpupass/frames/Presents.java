package io.gpupass.frames;

import io.gpupass.model.EndedBy;

/**
 * Ends frames where presents end them. It keeps the signatures of the last frame's submits, and so can go on ending
 * frames when the presents stop and the drawing does not, as behind a minimised window.
 */
final class Presents {
    /** Presents have stopped once none has come for this long, and a frame's work has come this often meanwhile. */
    private static final long STOPPED_NS = 250_000_000L;

    private static final int STOPPED_FRAMES = 8;

    /** Work that is unlike the last frame's is set aside once no present has come for this long. */
    private static final long UNFAMILIAR_NS = 5_000_000_000L;

    /** The next frame's begin is foreseen once this many frames in a row have had as many submits. */
    private static final int STEADY_FRAMES = 8;

    private final Frames frames;
    private final OpenSubmits submits;
    private final Signals signals;
    private final RunAhead runAhead;
    private final StatusNotes.Note repeatingNote;
    private final StatusNotes.Note unfamiliarNote;

    /** The first {@code usualSubmits} are the signatures of the last presented frame. */
    private final int[] usual = new int[OpenSubmits.MAX_SUBMITS];

    private int usualSubmits;
    private int steadyFrames;
    private boolean rendererIsAhead;
    private long presentNanos;

    /** While presents have stopped, a frame ends after this many submits with the signature. It is zero otherwise. */
    private int repeats;

    private int repeatedSignature;
    private boolean settingAside;
    private boolean stoppedBefore;

    Presents(Frames frames, OpenSubmits submits, StatusNotes notes) {
        this.frames = frames;
        this.submits = submits;
        signals = new Signals(submits);
        runAhead = new RunAhead(submits);
        repeatingNote = notes.newNote(
                "Presents have stopped while the program draws on, as behind a minimised window. Until they resume, a"
                        + " frame ends each time that the last frame's work has been submitted again.",
                false);
        unfamiliarNote = notes.newNote(
                "Presents have stopped, and the program submits other work than in its frames. Until they resume, that"
                        + " work is set aside, and listed at the end.",
                false);
    }

    Signals signals() {
        return signals;
    }

    boolean hasStopped() {
        return repeats > 0;
    }

    /** Returns true if the open submits look like whole frames, so that naming should begin to count passes anew. */
    boolean expectsNextFrame(long serial) {
        PendingFrame latest = submits.withWork() == 0 ? null : submits.latestWithWork();
        if (latest == null || latest.serial != serial) {
            return false;
        }
        if (usualSubmits == 0) {
            // Before the first present there is no rhythm to go by, and most programs submit a frame at once.
            return latest.passes > 1;
        }
        return submits.withWork() % usualSubmits == 0 && (rendererIsAhead || steadyFrames >= STEADY_FRAMES);
    }

    void presented(Swapchains.Turn turn, long shown, long nowNanos) {
        if (!turn.leads()) {
            for (int i = submits.size() - 1; i >= 0; i--) {
                if (!submits.get(i).isUnused()) {
                    submits.get(i).presentedTo |= turn.bits();
                    break;
                }
            }
            return;
        }
        frames.setAsideLoading(nowNanos);
        frames.setAsideStartUp();
        for (int i = 0; turn.takenOverBy() != 0 && i < submits.size(); i++) {
            if ((submits.get(i).presentedTo & turn.takenOverBy()) != 0) {
                endLate(i, EndedBy.PRESENT);
                i = -1;
            }
        }
        int last = runAhead.lastShown(shown);
        boolean stopped = repeats > 0 || settingAside;
        if (!stopped) {
            learn(last);
        } else if (stoppedBefore) {
            // Twice in a row means that the frames have grown, so their submits are learnt anew.
            usualSubmits = 0;
        }
        if (!stopped || submits.oldest() != null) {
            frames.endAfter(last, EndedBy.PRESENT, nowNanos);
        }
        rendererIsAhead |= submits.withWork() > 0;
        presentNanos = nowNanos;
        stoppedBefore = stopped;
        if (stopped) {
            repeats = 0;
            settingAside = false;
            repeatingNote.set(false);
            unfamiliarNote.set(false);
        }
    }

    void workSubmitted(long nowNanos) {
        long silentNs = nowNanos - presentNanos;
        if (repeats == 0
                && usualSubmits > 0
                && (silentNs >= STOPPED_NS || (submits.isCrowded() && steadyFrames == STEADY_FRAMES))) {
            int signature = submits.last().signature;
            if (usually(signature) > 0 && indexOf(signature, STOPPED_FRAMES * usually(signature)) >= 0) {
                beginRepeating();
            } else if (silentNs >= UNFAMILIAR_NS && submits.withWork() >= STOPPED_FRAMES * usualSubmits) {
                settingAside = true;
                unfamiliarNote.set(true);
                frames.setAsideAll(nowNanos);
            }
        }
        while (repeats > 0 && indexOf(repeatedSignature, repeats) >= 0) {
            endLate(indexOf(repeatedSignature, repeats), EndedBy.REPEAT);
        }
    }

    /** Frames will end at the latest of the usual submits that still comes: a hidden window may skip its last pass. */
    private void beginRepeating() {
        for (int i = usualSubmits - 1; repeats == 0; i--) {
            if (indexOf(usual[i], (STOPPED_FRAMES - 1) * usually(usual[i])) >= 0) {
                repeatedSignature = usual[i];
                repeats = usually(usual[i]);
            }
        }
        repeatingNote.set(true);
    }

    /** Ends a frame in hindsight, at the time of its last submit. */
    private void endLate(int index, EndedBy by) {
        long submitNanos = submits.get(index).raw.submitNanos;
        presentNanos = submitNanos - presentNanos > 0 ? submitNanos : presentNanos;
        frames.endAfter(index, by, presentNanos);
    }

    private void learn(int last) {
        int count = 0;
        for (int i = 0; i <= last && count < usual.length; i++) {
            if (submits.get(i).hasWork()) {
                usual[count++] = submits.get(i).signature;
            }
        }
        if (count > 0) {
            steadyFrames = count == usualSubmits ? Math.min(STEADY_FRAMES, steadyFrames + 1) : 0;
            usualSubmits = count;
        }
    }

    private int usually(int signature) {
        int count = 0;
        for (int i = 0; i < usualSubmits; i++) {
            count += usual[i] == signature ? 1 : 0;
        }
        return count;
    }

    /** Returns the index of the {@code nth} open submit with this signature, or -1 if there are fewer. */
    private int indexOf(int signature, int nth) {
        for (int i = 0, count = 0; i < submits.size(); i++) {
            if (submits.get(i).hasWork() && submits.get(i).signature == signature && ++count == nth) {
                return i;
            }
        }
        return -1;
    }
}
