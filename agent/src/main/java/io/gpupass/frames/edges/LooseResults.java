package io.gpupass.frames.edges;

import io.gpupass.model.RawFrame;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Carries the results of single submits to the timing thread, beside the ring of frames. Adding one allocates, which
 * happens only while the program loads, measures or resets.
 */
public final class LooseResults {
    /** This many passes and parts may wait for the timing thread, which takes 19 MB at most. */
    private static final int MAX_ENTRIES = 1 << 18;

    /** Why a submit's results travel alone. */
    public enum Use {
        /** It belongs to no frame. */
        SET_ASIDE,
        /** A measurement was open. */
        MEASURED,
        /** The totals were reset while its frame was open. */
        RESET
    }

    /**
     * The results of one submit.
     *
     * @param frame the same for the submits of one frame; for {@link Use#RESET} it is the frame's number
     * @param raw its dropped passes include all that have no entry
     */
    public record Result(Use use, long frame, RawFrame raw) {}

    private final Queue<Result> queue = new ConcurrentLinkedQueue<>();
    private final AtomicInteger entries = new AtomicInteger();
    private final AtomicLong lostAside = new AtomicLong();
    private final AtomicLong lostMeasured = new AtomicLong();

    public @Nullable Result poll() {
        Result result = queue.poll();
        if (result != null) {
            entries.addAndGet(-weight(result.raw()));
        }
        return result;
    }

    /** Returns how many passes were set aside without finding room here, since the last call. */
    public long takeLostAside() {
        return lostAside.getAndSet(0);
    }

    /** The same for measured passes. */
    public long takeLostMeasured() {
        return lostMeasured.getAndSet(0);
    }

    public void add(Use use, long frame, RawFrame raw) {
        if (entries.get() < MAX_ENTRIES) {
            entries.addAndGet(weight(raw));
            queue.add(new Result(use, frame, raw));
        } else if (use != Use.RESET) {
            (use == Use.SET_ASIDE ? lostAside : lostMeasured).addAndGet(raw.passes() + raw.droppedPasses);
        }
    }

    /** An empty result takes about as much memory as three entries. */
    private static int weight(RawFrame raw) {
        return raw.size() + 3;
    }
}
