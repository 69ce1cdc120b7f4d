package io.gpupass.analysis.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Simulated runs of 300 frames and 8 passes, with the kinds of noise that a GPU has. */
class ChangeTest {
    private static final int PAIRS = 200;
    private static final int FRAMES_PER_BATCH = 24;

    private final Random random = new Random(6);

    /**
     * Each is a standard deviation as a fraction of the time, but for {@code stalls}, the share of frames that take ten
     * times as long, and {@code scene}, how far the scene swings alike in both runs.
     */
    private record Noise(double frame, double wander, double run, double stalls, double scene) {}

    private Map<String, double[]> run(Noise noise, double slowdown) {
        double level = 1 + noise.run() * random.nextGaussian();
        Map<String, double[]> labels = new HashMap<>();
        for (int pass = 0; pass < 8; pass++) {
            double[] batches = new double[FrameSeries.STRETCHES];
            double wander = noise.wander() * random.nextGaussian();
            for (int frame = 0; frame < FrameSeries.STRETCHES * FRAMES_PER_BATCH; frame++) {
                wander = 0.95 * wander + Math.sqrt(1 - 0.95 * 0.95) * noise.wander() * random.nextGaussian();
                double ms = level
                        * (1 + wander + noise.frame() * random.nextGaussian())
                        * (1 + noise.scene() * Math.sin(frame / 40.0));
                ms *= (random.nextDouble() < noise.stalls() ? 10 : 1) * (pass == 0 ? 1 + slowdown : 1);
                batches[frame / FRAMES_PER_BATCH] += ms / FRAMES_PER_BATCH;
            }
            labels.put("pass " + pass, batches);
        }
        return labels;
    }

    private List<String> slower(Noise noise, double slowdown) {
        return slower(run(noise, 0), run(noise, slowdown));
    }

    private static List<String> slower(Map<String, double[]> base, Map<String, double[]> next) {
        return Change.between(base, next).stream()
                .filter(change -> change.isSlower(0.05))
                .map(Change::label)
                .toList();
    }

    private static int count(Supplier<Boolean> trial) {
        int hits = 0;
        for (int i = 0; i < PAIRS; i++) {
            hits += trial.get() ? 1 : 0;
        }
        return hits;
    }

    @Test
    void onAQuietGpuFindsTenPercentInOnePassAndNothingElse() {
        Noise quiet = new Noise(0.03, 0.005, 0.005, 0.0005, 0.2);

        assertThat(count(() -> slower(quiet, 0).isEmpty())).isEqualTo(PAIRS);
        assertThat(count(() -> slower(quiet, 0.10).equals(List.of("pass 0")))).isGreaterThanOrEqualTo(PAIRS - 2);
    }

    @Test
    void framesThatWanderTogetherRaiseNoAlarm() {
        assertThat(count(() -> !slower(new Noise(0.05, 0.10, 0, 0, 0), 0).isEmpty()))
                .isLessThanOrEqualTo(2);
    }

    @Test
    void aWholeRunThatDriftsRaisesNoAlarm() {
        assertThat(count(() -> !slower(new Noise(0.02, 0.005, 0.025, 0, 0), 0).isEmpty()))
                .isLessThanOrEqualTo(2);
    }

    @Test
    void aPassThatIsThreeTimesSlowerDoesNotHideInItsOwnUpsAndDowns() {
        Noise swinging = new Noise(0.03, 0.005, 0.005, 0.0005, 0.7);
        Noise crowded = new Noise(0.3, 0.3, 0, 0, 0);

        assertThat(count(() -> slower(swinging, 0).isEmpty())).isEqualTo(PAIRS);
        assertThat(count(() -> slower(swinging, 2).equals(List.of("pass 0")))).isEqualTo(PAIRS);
        assertThat(count(() -> !slower(crowded, 0).isEmpty())).isLessThanOrEqualTo(2);
        assertThat(count(() -> slower(crowded, 19).contains("pass 0"))).isGreaterThanOrEqualTo(PAIRS - 2);
    }

    @Test
    void aLargeSlowdownOfEveryPassIsStillOne() {
        assertThat(slower(
                        Map.of("a", flat(1), "b", flat(2), "c", flat(3)),
                        Map.of("a", flat(1.15), "b", flat(2.3), "c", flat(3.45))))
                .containsExactlyInAnyOrder("a", "b", "c");
    }

    @Test
    void twoOfThreePassesDoNotHideEachOther() {
        assertThat(slower(
                        Map.of("a", flat(1), "b", flat(1), "c", flat(1)),
                        Map.of("a", flat(1.08), "b", flat(1.08), "c", flat(1))))
                .containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aChangeBelowTheAgentsAccuracyIsNoise() {
        assertThat(slower(Map.of("tiny", flat(0.002)), Map.of("tiny", flat(0.0024))))
                .isEmpty();
    }

    @Test
    void aRarePassIsNotJudged() {
        double[] once = new double[FrameSeries.STRETCHES];
        once[4] = 5;

        assertThat(Change.between(Map.of("upload", once), Map.of("upload", flat(9))))
                .isEmpty();
    }

    private static double[] flat(double ms) {
        double[] batches = new double[FrameSeries.STRETCHES];
        Arrays.fill(batches, ms);
        return batches;
    }
}
