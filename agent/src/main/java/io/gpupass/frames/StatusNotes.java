package io.gpupass.frames;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.EndedBy;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Tells the user, in {@code Status} and in the log, what a device is timing or why it has no report yet. */
public final class StatusNotes {
    /** How long a reason for silence must last before it is logged. */
    private static final long PATIENCE_NS = 3_000_000_000L;

    /**
     * A frame end is missing once work has come this often without one, each time at least a step after the last. A
     * program that draws and then loads, however much and however long, is only in a slow first frame.
     */
    private static final int STEPS_WITHOUT_END = 100;

    private static final long STEP_NS = 100_000_000L;

    /** A sentence that stands in {@code Status} while it holds, and is logged once. Any thread may set it. */
    public static final class Note {
        private final String text;
        private final boolean patient;
        private volatile boolean holds;

        /** The timing thread may look only after it has ceased to hold. */
        private volatile boolean hasHeld;

        private Note(String text, boolean patient) {
            this.text = text;
            this.patient = patient;
        }

        public void set(boolean value) {
            holds = value;
            if (value) {
                hasHeld = true;
            }
        }
    }

    private final DeviceInfo info;
    private final String noPasses;
    private final DeviceHealth health;
    private final long createdNanos;
    private final List<Note> notes = new CopyOnWriteArrayList<>();
    private final Set<String> said = new HashSet<>();

    // In how many steps work has come, up to STEPS_WITHOUT_END, and when the last of those began.
    private volatile int steps;
    private long stepNanos;

    /** What has ended the latest frame with passes. It is null before the first. */
    volatile @Nullable EndedBy endedBy;

    private volatile String noFrameEnd = "No frame end seen yet: passes are submitted, but nothing presents."
            + " If nothing ever will, frame=submit ends a frame at each submit with render, compute or ray-tracing passes.";
    private volatile String more = "";

    StatusNotes(DeviceInfo info, String noPasses, DeviceHealth health, long createdNanos) {
        this.info = info;
        this.noPasses = noPasses;
        this.health = health;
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
        StringBuilder status = new StringBuilder(state());
        for (Note note : notes) {
            status.append(note.holds ? " " + note.text : "");
        }
        return Objects.requireNonNullElse(health.stopReason(), status.toString());
    }

    /** Logs each reason for silence once: when it has lasted, or when this is the {@code last} chance. */
    public synchronized void explain(long nowNanos, boolean last) {
        boolean waited = last || nowNanos - createdNanos > PATIENCE_NS;
        boolean endIsMissing = last || steps == STEPS_WITHOUT_END;
        if (endedBy == null && (steps == 0 ? waited : endIsMissing)) {
            sayOnce(state());
        }
        for (Note note : notes) {
            if (note.patient ? note.holds && waited : note.hasHeld) {
                sayOnce(note.text);
            }
        }
    }

    private void sayOnce(String text) {
        if (!health.isStopped() && said.add(text)) {
            health.reporter.info(text);
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // The device's lock guards the writes.
    void worked(long nowNanos) {
        if (steps == 0 || (steps < STEPS_WITHOUT_END && nowNanos - stepNanos >= STEP_NS)) {
            stepNanos = nowNanos;
            steps++;
        }
    }

    /** A frame with passes has ended. The first one starts the timing. */
    void frameEnded(EndedBy by) {
        EndedBy before = endedBy;
        endedBy = by;
        if (before == null) {
            health.reporter.info(state());
        }
    }

    /** It may run on the host's thread, where a string concatenation would be slow the first time. */
    private String state() {
        EndedBy by = endedBy;
        if (by != null) {
            String period = new BigDecimal(Float.toString((float) info.periodNs()))
                    .stripTrailingZeros()
                    .toPlainString();
            String end = String.join("", " ns, a frame ends at ", health.edges.describe(by), ".", more);
            return String.join("", "Timing ", info.name(), ": timestamp period ", period, end);
        }
        // Advice about presents would mislead a program that ends its frames itself.
        EndedBy own = health.edges.programEnds();
        if (steps > 0 && own != null) {
            return "No frame end seen yet: passes are submitted, and a frame ends at " + health.edges.describe(own)
                    + ".";
        }
        return steps > 0 ? noFrameEnd : noPasses;
    }
}
