package io.gpupass.analysis.compare;

import io.gpupass.model.Pass;
import io.gpupass.model.Statistics;

/** A count that {@code compare --by work} judges. */
enum WorkCounter {
    PASSES("passes"),
    DRAWS("draws"),
    DISPATCHES("dispatches"),
    WORKGROUPS("workgroups"),
    VERTICES("vertex invocations"),
    FRAGMENTS("fragment invocations"),
    COMPUTE("compute invocations");

    private final String text;

    WorkCounter(String text) {
        this.text = text;
    }

    String text() {
        return text;
    }

    /** Returns true if only a recording made with {@code stats=on} has it. */
    boolean needsStatistics() {
        return this == VERTICES || this == FRAGMENTS || this == COMPUTE;
    }

    /** Returns true if only a recording whose calls were counted has it. */
    boolean needsCalls() {
        return this == DRAWS || this == DISPATCHES;
    }

    long of(Pass pass) {
        Statistics statistics = pass.statistics();
        return switch (this) {
            case PASSES -> 1;
            case DRAWS -> pass.drawCount();
            case DISPATCHES -> pass.dispatchCount();
            case WORKGROUPS -> pass.workgroups();
            case VERTICES -> statistics == null ? 0 : statistics.vertexInvocations();
            case FRAGMENTS -> statistics == null ? 0 : statistics.fragmentInvocations();
            case COMPUTE -> statistics == null ? 0 : statistics.computeInvocations();
        };
    }
}
