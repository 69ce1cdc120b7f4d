package io.gpupass.vulkan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the agent wrote into a command buffer between one begin and its end. Reused once it is retired and unread. */
final class Recording {
    final List<QueryRun> runs = new ArrayList<>(2);
    final List<Recording> secondaries = new ArrayList<>(0);
    private Step[] steps = new Step[0];
    private int stepCount;

    int stamps;
    int statistics;
    QueryType statisticsType = QueryType.ALL_STATISTICS;

    /** Timed or not. */
    int passes;

    /** Passes and parts without timestamps, and why the first had none. */
    int dropped;

    @Nullable
    Cause cause;

    /** It has render, compute or ray-tracing passes. */
    boolean makesFrame;

    boolean simultaneous;

    /** Its queries were reset from the host, so they are good for one run. */
    boolean resetOnce;

    // The rest changes under the lock of Queues.

    /** The copies that have yet to read its queries. */
    volatile int readers;

    /** How often it runs in the batches being planned, from here on. */
    int runsLeft;

    /** Not counting submits that failed. */
    int submits;

    final Visits visits = new Visits();

    int stepCount() {
        return stepCount;
    }

    Step step(int index) {
        return steps[index];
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

    /** A region without a pass in it leaves no step. */
    void addPop() {
        if (stepCount > 0 && steps[stepCount - 1].type == Step.Type.PUSH) {
            stepCount--;
        } else {
            add(Step.Type.POP);
        }
    }

    void drop(int count, Cause why) {
        dropped += count;
        cause = cause == null ? why : cause;
    }

    void clear() {
        runs.clear();
        secondaries.clear();
        stepCount = 0;
        stamps = 0;
        statistics = 0;
        passes = 0;
        dropped = 0;
        cause = null;
        makesFrame = false;
        resetOnce = false;
        runsLeft = 0;
        submits = 0;
        visits.clear();
    }
}
