package io.gpupass.frames;

/**
 * Finds the submits that a present shows, when the thread that presents is not the one that renders. The renderer may
 * then have submitted later frames already.
 */
final class RunAhead {
    /** A renderer is taken to be at most this many frames ahead. */
    private static final int MAX_FRAMES_AHEAD = 8;

    private final OpenSubmits submits;
    private boolean seenAhead;

    /** A round lasts until the first submit's signature comes again. A frame is usually one round. */
    private int roundsPerFrame = 1;

    private long roundsTaken;
    private long presents;

    RunAhead(OpenSubmits submits) {
        this.submits = submits;
    }

    /**
     * Returns the index of the frame's last submit. {@code awaited} is the submit that the present's semaphores lead
     * to.
     */
    int lastShown(long awaited) {
        int all = submits.size() - 1;
        if (submits.get(0).sequence <= awaited) {
            int last = all;
            while (submits.get(last).sequence > awaited) {
                last--;
            }
            // Submits for other windows may follow it, and they belong to this frame.
            seenAhead |= repeatsAfter(last);
            return seenAhead ? last : all;
        }
        long thread = Thread.currentThread().getId();
        for (int i = 0; i <= all; i++) {
            if (submits.get(i).hasWork() && submits.get(i).threadId == thread) {
                return all;
            }
        }
        return submits.withWork() == 0 ? all : byRounds();
    }

    /** Returns true if a thread has gone on to repeat one of its submits up to this index. */
    private boolean repeatsAfter(int last) {
        for (int later = last + 1; later < submits.size(); later++) {
            PendingFrame again = submits.get(later);
            for (int i = 0; i <= last && again.hasWork(); i++) {
                PendingFrame share = submits.get(i);
                if (share.hasWork() && share.signature == again.signature && share.threadId == again.threadId) {
                    return true;
                }
            }
        }
        return false;
    }

    private int byRounds() {
        presents++;
        int rounds = 1;
        while (endOfRound(rounds) < submits.size() - 1) {
            rounds++;
        }
        if (rounds > MAX_FRAMES_AHEAD * roundsPerFrame) {
            roundsPerFrame = (int) Math.max(roundsPerFrame + 1, (roundsTaken + rounds) / presents);
        } else if (rounds < roundsPerFrame) {
            roundsPerFrame = rounds;
            roundsTaken = 0;
            presents = 1;
        }
        roundsTaken += roundsPerFrame;
        return endOfRound(roundsPerFrame);
    }

    /** Equal submits in a row, such as shadow cascades, begin one round, unless all submits are equal. */
    private int endOfRound(int round) {
        PendingFrame first = null;
        boolean allEqual = true;
        for (int i = 0; i < submits.size(); i++) {
            PendingFrame share = submits.get(i);
            if (share.hasWork()) {
                first = first == null ? share : first;
                allEqual &= share.signature == first.signature;
            }
        }
        int begun = 0;
        int lastWork = -1;
        for (int i = 0; first != null && i < submits.size(); i++) {
            if (submits.get(i).hasWork()) {
                boolean follows = !allEqual && lastWork >= 0 && submits.get(lastWork).signature == first.signature;
                if (submits.get(i).signature == first.signature && !follows && begun++ == round) {
                    return lastWork;
                }
                lastWork = i;
            }
        }
        return submits.size() - 1;
    }
}
