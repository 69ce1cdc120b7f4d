package io.gpupass.frames;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Notices;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Tells the user, in {@code Status} and in the log, what a device is timing or why it has no report yet. */
public final class StatusNotes {
    /** How long a reason for silence must last before it is logged. */
    private static final long PATIENCE_NS = 3_000_000_000L;

    /** Frames seem not to end once work has come in this many periods. A slow first frame has only a few with work. */
    private static final int BUSY_PERIODS = 30;

    /** Nor has it this many submits, however quickly they have come. */
    private static final int MANY_SUBMITS = 100;

    private static final String NO_FRAME_END = "No frame end seen yet: passes are submitted, but nothing presents."
            + " frame=submit ends a frame at each submit with render, compute or ray-tracing passes.";

    /** A sentence that stands in {@code Status} while it holds, and is logged once. Any thread may set it. */
    public static final class Note {
        private final String text;
        private final boolean patient;
        private volatile boolean holds;
        private boolean said;

        private Note(String text, boolean patient) {
            this.text = text;
            this.patient = patient;
        }

        public void set(boolean value) {
            holds = value;
        }
    }

    private final DeviceInfo info;
    private final String noPasses;
    private final DeviceHealth health;
    private final Notices notices;
    private final long createdNanos;
    private final List<Note> notes = new CopyOnWriteArrayList<>();
    private volatile int busyPeriods;
    private volatile int submits;
    private long periodNanos;
    private volatile @Nullable String frameEnd;
    private volatile String noFrameEnd = NO_FRAME_END;
    private volatile String more = "";
    private boolean saidNoPasses;
    private boolean saidNoFrameEnd;

    StatusNotes(DeviceInfo info, String noPasses, DeviceHealth health, long createdNanos) {
        this.info = info;
        this.noPasses = noPasses;
        this.health = health;
        notices = health.notices();
        this.createdNanos = createdNanos;
    }

    /** Makes a note that does not hold yet. A patient one is not logged in the device's first three seconds. */
    public Note newNote(String text, boolean patient) {
        Note note = new Note(text, patient);
        notes.add(note);
        return note;
    }

    /** Replaces the sentence for passes that no frame end follows, whose advice differs from API to API. */
    public void wordNoFrameEnd(String sentence) {
        noFrameEnd = sentence;
    }

    /** Adds a sentence of the API's to the message that timing has started. */
    public void addToStartMessage(String sentence) {
        more = " ".concat(sentence);
    }

    public String status() {
        String stopReason = health.stopReason();
        if (stopReason != null) {
            return stopReason;
        }
        StringBuilder status =
                new StringBuilder(frameEnd != null ? timing() : busyPeriods > 0 ? noFrameEnd() : noPasses);
        for (Note note : notes) {
            if (note.holds) {
                status.append(' ').append(note.text);
            }
        }
        return status.toString();
    }

    /** Logs each reason for silence once: when it has lasted, or when this is the {@code last} chance. */
    public synchronized void explain(long nowNanos, boolean last) {
        if (health.isStopped()) {
            return;
        }
        boolean waited = last || nowNanos - createdNanos > PATIENCE_NS;
        if (!saidNoPasses && busyPeriods == 0 && frameEnd == null && waited) {
            saidNoPasses = true;
            notices.info(noPasses);
        }
        boolean drewOn = last || busyPeriods >= BUSY_PERIODS || (waited && submits >= MANY_SUBMITS);
        if (!saidNoFrameEnd && busyPeriods > 0 && frameEnd == null && drewOn) {
            saidNoFrameEnd = true;
            notices.info(noFrameEnd());
        }
        for (Note note : notes) {
            if (note.holds && !note.said && (waited || !note.patient)) {
                note.said = true;
                notices.info(note.text);
            }
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // The device's lock guards the writes.
    void workSubmitted(long nowNanos) {
        if (submits < MANY_SUBMITS) {
            submits++;
        }
        worked(nowNanos);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // The same.
    void worked(long nowNanos) {
        if (busyPeriods < BUSY_PERIODS && (busyPeriods == 0 || nowNanos - periodNanos >= PATIENCE_NS / BUSY_PERIODS)) {
            periodNanos = nowNanos;
            busyPeriods++;
        }
    }

    /** A frame with passes has ended at {@code what}, such as "each present". The first one starts the timing. */
    void frameEnded(String what) {
        String before = frameEnd;
        if (!what.equals(before)) {
            frameEnd = what;
            if (before == null) {
                notices.info(timing());
            }
        }
    }

    void say(String message) {
        notices.info(message);
    }

    /** Advice about presents would mislead a program that ends its frames itself. */
    private String noFrameEnd() {
        String own = health.edges().describeEnds();
        return own == null
                ? noFrameEnd
                : "No frame end seen yet: passes are submitted, and a frame ends at " + own + ".";
    }

    private String timing() {
        String period = new BigDecimal(Float.toString((float) info.periodNs()))
                .stripTrailingZeros()
                .toPlainString();
        return String.join(
                "",
                "Timing ",
                info.name(),
                ": timestamp period ",
                period,
                " ns, a frame ends at ",
                frameEnd,
                ".",
                more);
    }
}
