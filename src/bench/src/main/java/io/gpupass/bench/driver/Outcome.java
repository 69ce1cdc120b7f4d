package io.gpupass.bench.driver;

import io.gpupass.bench.worker.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one variant measured on one row. Samples of different variants with one index are from one round. */
final class Outcome {
    final List<Sample> samples = new ArrayList<>();

    /** For each fork, the mean time of each pass by the program's timestamps and by the agent's. */
    final List<double[]> ownPassNs = new ArrayList<>();

    final List<double[]> agentPassNs = new ArrayList<>();

    long timedPasses;

    /** Why none of it counts. */
    @Nullable
    String failure;

    double[] each(ToDoubleFunction<Sample> figure) {
        return samples.stream().mapToDouble(figure).toArray();
    }

    /** Over all turns, so that a rare allocation shows. */
    double bytesPerFrame() {
        return samples.stream().mapToDouble(it -> it.bytes() * it.frames()).sum()
                / samples.stream().mapToDouble(Sample::frames).sum();
    }

    static double[] mean(List<double[]> forks) {
        return IntStream.range(0, forks.get(0).length)
                .mapToDouble(
                        pass -> forks.stream().mapToDouble(fork -> fork[pass]).sum() / forks.size())
                .toArray();
    }
}
