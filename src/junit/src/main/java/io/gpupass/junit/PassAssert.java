package io.gpupass.junit;

import io.gpupass.api.Statistic;
import java.math.BigDecimal;
import java.util.OptionalLong;
import java.util.function.LongPredicate;

/**
 * Budgets for the passes with one name, or for all passes. A figure is their sum in one frame. Each method returns this
 * object, or throws an {@link AssertionError} with the table of passes.
 */
public final class PassAssert {
    private final Series series;
    private final GpuFrames frames;

    PassAssert(Series series, GpuFrames frames) {
        this.series = series;
        this.frames = frames;
    }

    /** Asserts that there are exactly this many passes in every frame. */
    public PassAssert runsPerFrame(int times) {
        return runs(runs -> runs == times, Integer.toString(times));
    }

    /** Asserts that no frame has more than this many passes. */
    public PassAssert runsPerFrameAtMost(int times) {
        return runs(runs -> runs <= times, "at most " + times);
    }

    /** Asserts that the median time, over the frames in which they ran, is less than this. */
    public PassAssert medianUnderMs(double limitMs) {
        return timeUnder("a median", series.medianMs(), limitMs);
    }

    /** Asserts that the time in every frame is less than this. */
    public PassAssert maxUnderMs(double limitMs) {
        return timeUnder("a maximum", series.maxMs(), limitMs);
    }

    /** Asserts that there are fewer draw calls than this in every frame. An instanced or indirect draw is one call. */
    public PassAssert drawsUnder(long limit) {
        if (!Series.drawsWereCounted(frames.measurements())) {
            throw frames.failure("Draws were not counted. The agent needs stats=on or cpu=on.");
        }
        return under(series.maxDraws(), "draws", limit);
    }

    /** Asserts that the fragment shader runs fewer times than this in every frame. */
    public PassAssert fragmentsUnder(long limit) {
        return countUnder(Statistic.FRAGMENT_INVOCATIONS, "fragment invocations", limit);
    }

    /** Asserts that the vertex shader runs fewer times than this in every frame. */
    public PassAssert verticesUnder(long limit) {
        return countUnder(Statistic.VERTEX_INVOCATIONS, "vertex invocations", limit);
    }

    /** Asserts that the compute shader runs fewer times than this in every frame. */
    public PassAssert computeInvocationsUnder(long limit) {
        return countUnder(Statistic.COMPUTE_INVOCATIONS, "compute invocations", limit);
    }

    private PassAssert runs(LongPredicate allowed, String expected) {
        long[] runs = series.runs();
        for (int i = 0; i < runs.length; i++) {
            if (!allowed.test(runs[i])) {
                throw frames.failure(series.subject() + " has " + runs[i] + (runs[i] == 1 ? " pass" : " passes")
                        + " in frame " + (i + 1) + ", and should have " + expected + ".");
            }
        }
        return this;
    }

    private PassAssert timeUnder(String figure, double actualMs, double limitMs) {
        if (!Double.isFinite(limitMs)) {
            throw new IllegalArgumentException("A limit of " + limitMs + " ms is no budget.");
        }
        if (actualMs >= limitMs) {
            throw frames.failure(series.subject() + " has " + figure + " of " + PassTable.ms(actualMs)
                    + " ms a frame, and should stay under "
                    + BigDecimal.valueOf(limitMs).stripTrailingZeros().toPlainString() + " ms.");
        }
        return this;
    }

    private PassAssert countUnder(Statistic statistic, String what, long limit) {
        OptionalLong count = series.maxCount(statistic);
        if (count.isEmpty()) {
            throw frames.failure(series.subject() + " has passes whose " + what + " were not counted. The agent needs"
                    + " stats=on from before the device is created, and counts only in render and compute passes."
                    + "\nThe agent says: " + frames.measurements().get(0).status());
        }
        return under(count.getAsLong(), what, limit);
    }

    private PassAssert under(long count, String what, long limit) {
        if (count >= limit) {
            throw frames.failure(series.subject() + " has " + PassTable.count(count) + " " + what
                    + " in a frame, and should stay under " + PassTable.count(limit) + ".");
        }
        return this;
    }
}
