package io.gpupass.bench.driver;

import io.gpupass.bench.worker.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A variant is cheap only if it did its job. Each check throws the reason why a figure does not count. */
final class Checks {
    private Checks() {}

    static void timing(Variant variant, Totals run) {
        if (run.registered() != variant.agent.started()) {
            throw new BenchException(run.registered() ? "the agent is running" : "the agent has no MXBean");
        }
        if (run.droppedPasses() > 0 || run.droppedFrames() > 0) {
            throw new BenchException(
                    "dropped " + run.droppedPasses() + " passes and " + run.droppedFrames() + " frames");
        }
        long expected = variant.agent == Variant.Agent.ON ? run.submittedPasses() : 0;
        if (run.timedPasses() != expected) {
            throw new BenchException("timed " + run.timedPasses() + " passes, not " + expected);
        }
    }

    static void statistics(Totals run) {
        if (run.counted() == 0) {
            throw new BenchException("no pipeline statistics were counted");
        }
    }

    /** After the JVM has ended. */
    static void output(Variant variant, Path folder) {
        try {
            if (variant.records()) {
                Path recording = folder.resolve(Launcher.RECORDING);
                if (Files.size(recording) == 0) {
                    throw new BenchException("the recording is empty");
                }
                Files.delete(recording);
            }
            if (variant == Variant.OVERLAY
                    && !hasGpuTime(Files.readAllLines(folder.resolve(Launcher.OVERLAY_OUTPUT)))) {
                throw new BenchException("the overlay did not time the GPU");
            }
        } catch (IOException e) {
            throw new BenchException(e);
        }
    }

    /** The values prove nothing: on a queue with 64 valid bits the overlay reads its queries, then masks them to 0. */
    private static boolean hasGpuTime(List<String> csv) {
        return csv.size() > 1 && csv.get(0).contains("gpu_timing");
    }
}
