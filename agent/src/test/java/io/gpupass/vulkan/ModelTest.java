package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.timing.RawFrame;
import io.gpupass.vulkan.fake.Audit;
import io.gpupass.vulkan.fake.Host;
import io.gpupass.vulkan.fake.Published;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ModelTest {
    private static final int STEPS = 400;

    /** For a longer search: {@code -Dmodel.seeds=100000}. */
    private static final int SEEDS = Integer.getInteger("model.seeds", 150);

    @Test
    void everyPassIsTimedExactlyOrCounted() {
        long timed = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            try {
                timed += play(seed);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Seed " + seed + ": " + e.getMessage(), e);
            }
        }
        // An agent that dropped everything would keep every invariant.
        assertThat(timed).isGreaterThan(100L * SEEDS);
    }

    private static long play(int seed) {
        Model model = new Model(seed);
        for (int step = 0; step < STEPS; step++) {
            model.step();
        }
        model.finish();

        Host host = model.host;
        List<Published> frames = host.published();
        assertThat(frames.stream().map(Published::number))
                .containsExactlyElementsOf(
                        LongStream.range(1, host.frame).boxed().toList());
        Audit.noWrongNumber(host.executed(), frames, true);
        Audit.noUncountedLoss(host.executed(), frames, model.pausedFrames, host::setAsideFrom);
        boolean lost = frames.stream().anyMatch(one -> one.droppedPasses() > 0 || one.fate() == RawFrame.Fate.DROPPED);
        assertThat(lost && host.reporter.warnings.isEmpty())
                .as("a loss without a cause")
                .isFalse();
        return frames.stream().mapToLong(Published::passes).sum();
    }
}
