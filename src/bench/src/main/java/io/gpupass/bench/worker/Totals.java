package io.gpupass.bench.worker;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * What the agent has reported, beside what the program has submitted.
 *
 * @param counted the sum of all pipeline statistics
 */
public record Totals(
        boolean registered,
        long submittedPasses,
        long timedPasses,
        long droppedPasses,
        long droppedFrames,
        long counted,
        Map<String, Double> labelMs)
        implements Serializable {

    public Totals since(Totals earlier) {
        Map<String, Double> gained = new HashMap<>(labelMs);
        earlier.labelMs.forEach((label, ms) -> gained.merge(label, -ms, Double::sum));
        return new Totals(
                registered,
                submittedPasses - earlier.submittedPasses,
                timedPasses - earlier.timedPasses,
                droppedPasses - earlier.droppedPasses,
                droppedFrames - earlier.droppedFrames,
                counted - earlier.counted,
                gained);
    }
}
