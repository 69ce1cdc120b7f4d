package io.gpupass.vulkan.record;

import io.gpupass.frames.Cause;
import io.gpupass.model.CallCounter;
import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.VulkanCause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the agent wrote into a command buffer between one begin and its end. The recording thread fills it. After that,
 * submitting threads use it under the device's lock. It is cleared when the host discards the commands: a pending read
 * needs only its {@link QueryRun}s.
 */
public final class Recording {
    /** The timestamps of passes and parts. */
    public final Queries stamps;

    public final Queries statistics;

    /** The timestamps of draws. They are kept apart, so that they take nothing from the passes. */
    public final Queries samples;

    public final List<Recording> secondaries = new ArrayList<>(0);

    /** Its calls, with those of its secondaries. */
    public final CallCounter calls = new CallCounter();

    /** The first {@link #stepCount} are in use. */
    public Step[] steps = new Step[0];

    public int stepCount;

    /** How many passes it has, timed or not. */
    public int passes;

    /** How many passes and parts have no timestamps. */
    public int dropped;

    /** Why the first of the dropped passes has no timestamps. */
    public @Nullable Cause cause;

    /** True if it has render, compute or ray-tracing passes. */
    public boolean hasWork;

    /** True if it has work that is neither timed nor counted as dropped, as in a protected buffer. */
    public boolean hasUncountedWork;

    /** True if it may be pending several times at once, so that only a copy on the GPU can save its results. */
    public boolean simultaneous;

    /** How often it has been submitted. */
    public int submits;

    /** How many more times it runs in the batches that are being planned. */
    public int runsLeft;

    /** True if it may still be running on another queue than the one for which it is being planned. */
    public boolean runsElsewhere;

    /** By queue index, the serial of its latest run on that queue. Only simultaneous use needs these. */
    private long[] lastRuns = new long[0];

    private boolean samplesHaveRun;

    Recording(Gpu gpu, Leases leases) {
        stamps = new Queries(gpu, leases);
        statistics = new Queries(gpu, leases);
        samples = new Queries(gpu, leases);
    }

    /** True if it has timestamps, and resets them itself, so that each of several runs can be timed. */
    public boolean canRunAgain() {
        return stamps.count > 0 && !stamps.fromHost;
    }

    /** True if an earlier run has not been seen to end, or is among the batches that are being planned. */
    public boolean isPending() {
        return stamps.isBeingRead() || runsLeft > 0;
    }

    /** Counts a run that {@link #runsLeft} has announced. Returns why its timestamps will be unusable, or null. */
    public @Nullable Cause startRun() {
        submits++;
        stamps.fetched = 0;
        statistics.fetched = 0;
        samples.fetched = 0;
        if (--runsLeft > 0) {
            return VulkanCause.RUN_TWICE;
        }
        if (submits > 1 && stamps.count > 0 && stamps.fromHost) {
            return VulkanCause.ONE_TIME_AGAIN;
        }
        return runsElsewhere ? VulkanCause.TWO_QUEUES : null;
    }

    /**
     * Resets the queries of its draws, and of its secondaries' draws, that an earlier run has written (00830). Call it
     * before every submit, even one that is not timed. A read that is still pending means that the host has submitted
     * a buffer that is still running, and a reset could then leave that read waiting for ever.
     */
    public void renewSamples(Gpu gpu) {
        boolean due = samplesHaveRun && samples.fromHost && !samples.isBeingRead();
        for (int i = 0; due && i < samples.runs.size(); i++) {
            samples.runs.get(i).resetOnHost(gpu);
        }
        samplesHaveRun = true;
        for (int i = 0; i < secondaries.size(); i++) {
            secondaries.get(i).renewSamples(gpu);
        }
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

    void drop(int count, Cause why) {
        dropped += count;
        cause = dropped == count ? why : cause;
    }

    void clear() {
        stamps.release();
        statistics.release();
        samples.release();
        secondaries.clear();
        calls.clear();
        Arrays.fill(lastRuns, 0);
        stepCount = 0;
        passes = 0;
        dropped = 0;
        hasWork = false;
        hasUncountedWork = false;
        submits = 0;
        runsLeft = 0;
        runsElsewhere = false;
        samplesHaveRun = false;
    }
}
