package io.gpupass.vulkan.record;

import io.gpupass.frames.Cause;
import io.gpupass.model.CallCounter;
import io.gpupass.model.PassKind;
import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.QueryResults;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.VulkanCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the agent wrote into a command buffer between one begin and its end. The recording thread fills it. After that,
 * submitting threads use it under the device's lock. The object is reused once the host has discarded the commands and
 * no read of their queries is pending.
 */
public final class Recording {
    final List<QueryRun> runs = new ArrayList<>(2);
    public final List<Recording> secondaries = new ArrayList<>(0);
    private Step[] steps = new Step[0];
    private int stepCount;

    /** How many timestamps and statistics queries it writes. */
    public int stamps;

    public int statistics;
    public QueryType statisticsType = QueryType.ALL_STATISTICS;

    /** Its calls, with those of its secondaries. The buffer hands them over when the recording ends. */
    public final CallCounter calls = new CallCounter();

    /** How many passes it has, timed or not. */
    public int passes;

    /** How many passes and parts have no timestamps. */
    public int dropped;

    /** Why the first of the dropped passes has no timestamps. */
    public @Nullable Cause cause;

    private int passesBeforeLast;
    private int droppedBeforeLast;

    /** True if it has render, compute or ray-tracing passes. */
    public boolean hasWork;

    /** True if it has work that is neither timed nor counted as dropped, as in a protected buffer. */
    public boolean hasUncountedWork;

    /** True if it may be pending several times at once. */
    public boolean simultaneous;

    /** True if the buffer holds no reset of its queries, which were reset from the host instead. */
    boolean resetOnce;

    /** How many pending reads cover its queries. */
    private volatile int readers;

    /** How many more times it runs in the batches that are being planned. */
    private int runsLeft;

    /** How often it has been submitted. */
    public int submits;

    /** It holds the queries of the draws, and is null if they have leased none. */
    public @Nullable Recording samples;

    /** By queue index, the serial of its latest run on that queue. Only simultaneous use needs these. */
    private long[] lastRuns = new long[0];

    public int stepCount() {
        return stepCount;
    }

    public Step step(int index) {
        return steps[index];
    }

    /**
     * True if it may run again while an earlier run is pending, so that only a copy on the GPU can save the results.
     */
    public boolean needsCopy() {
        return simultaneous && !resetOnce && stamps > 0;
    }

    /** True if it may be running although the host submits it again: a read of an earlier run is not done. */
    public boolean isSubmittedWhilePending() {
        return !simultaneous && !resetOnce && stamps > 0 && (hasReaders() || runsLeft > 0);
    }

    /**
     * Resets its queries from the host before a run that is read directly. The reset in the buffer takes effect only
     * when the GPU gets there, and until then a read would find the results of the run before.
     */
    public void clearOldResults(Gpu gpu) {
        if (!resetOnce) {
            resetOnHost(gpu);
        }
    }

    private void resetOnHost(Gpu gpu) {
        for (int i = 0; i < runs.size(); i++) {
            QueryRun run = runs.get(i);
            gpu.resetQueriesOnHost(run.pool.timestamps, run.first, run.reset);
            if (run.statisticsReset) {
                gpu.resetQueriesOnHost(run.pool.statistics(statisticsType), run.first, run.statisticsToReset());
            }
        }
    }

    /**
     * Resets the queries of its draws, and of its secondaries' draws, that an earlier run has written (00830). Call it
     * before every submit, even one that is not timed. A read that is still pending means that the host has submitted
     * a buffer that is still running, and a reset could then leave that read waiting for ever.
     */
    public void renewSamples(Gpu gpu) {
        if (samples != null && samples.resetOnce && samples.submits++ > 0 && !samples.hasReaders()) {
            samples.resetOnHost(gpu);
        }
        for (int i = 0; i < secondaries.size(); i++) {
            secondaries.get(i).renewSamples(gpu);
        }
    }

    /** Announces a run in the batches that are being planned. {@link #startRun} must follow. */
    public void expectRun() {
        runsLeft++;
    }

    /** Counts a run. Returns why its timestamps will be unusable, or null if they can be read. */
    public @Nullable Cause startRun() {
        submits++;
        if (--runsLeft > 0) {
            return VulkanCause.RUN_TWICE;
        }
        return resetOnce && submits > 1 ? VulkanCause.ONE_TIME_AGAIN : null;
    }

    /** Takes a run back, because its submit has failed. */
    public void cancelRun() {
        submits--;
    }

    /** The serial of its latest run on this queue, or 0 if it had none. */
    public long lastRunOn(int queue) {
        return queue < lastRuns.length ? lastRuns[queue] : 0;
    }

    public void ranOn(int queue, long serial) {
        if (queue >= lastRuns.length) {
            lastRuns = Arrays.copyOf(lastRuns, queue + 1);
        }
        lastRuns[queue] = serial;
    }

    /** Its queries stay leased for as long as it has readers. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the device's lock.
    public void addReaders(int change) {
        readers += change;
    }

    /** Asks for its first timestamps and statistics, into the words that start at these indexes. */
    public void fetch(QueryResults into, int stampCount, int stampWord, int statisticsCount, int statisticsWord) {
        for (int i = 0, stampsDone = 0, statisticsDone = 0; i < runs.size(); i++) {
            QueryRun run = runs.get(i);
            int count = Math.min(run.stamps, stampCount - stampsDone);
            if (count > 0) {
                run.fetch(into, count, stampWord + stampsDone);
                stampsDone += count;
            }
            count = Math.min(run.statistics, statisticsCount - statisticsDone);
            if (count > 0) {
                int word = statisticsWord + statisticsDone * statisticsType.words;
                into.fetch(statisticsType, run.pool.statistics(statisticsType), run.first, count, word);
                statisticsDone += count;
            }
        }
    }

    Step add(Step.Type type) {
        if (stepCount == steps.length) {
            steps = Arrays.copyOf(steps, stepCount + stepCount / 2 + 4);
            for (int i = stepCount; i < steps.length; i++) {
                steps[i] = new Step();
            }
        }
        Step step = steps[stepCount++];
        step.reset(type);
        return step;
    }

    /** Ends a label region. A region without a pass in it leaves no step behind. */
    void addPop() {
        if (stepCount > 0 && steps[stepCount - 1].type == Step.Type.PUSH) {
            stepCount--;
        } else {
            add(Step.Type.POP);
        }
    }

    void addSecondary(Recording secondary) {
        secondaries.add(secondary);
        add(Step.Type.EXECUTE).secondary = secondary;
    }

    void countPass(PassKind kind) {
        passesBeforeLast = passes;
        droppedBeforeLast = dropped;
        passes++;
        hasWork |= kind.runsShaders();
    }

    /** Takes the last {@link #countPass} back, because the host's command threw before it reached the driver. */
    void uncountLastPass() {
        passes = passesBeforeLast;
        dropped = droppedBeforeLast;
    }

    void drop(int count, Cause why) {
        dropped += count;
        cause = cause == null ? why : cause;
    }

    boolean hasReaders() {
        return readers > 0;
    }

    void clear() {
        samples = null;
        runs.clear();
        secondaries.clear();
        calls.clear();
        Arrays.fill(lastRuns, 0);
        stepCount = 0;
        stamps = 0;
        statistics = 0;
        passes = 0;
        dropped = 0;
        passesBeforeLast = 0;
        droppedBeforeLast = 0;
        cause = null;
        hasWork = false;
        hasUncountedWork = false;
        resetOnce = false;
        runsLeft = 0;
        submits = 0;
    }
}
