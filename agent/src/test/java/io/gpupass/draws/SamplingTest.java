package io.gpupass.draws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.draws.SimulatedPass.Draw;
import io.gpupass.timing.draws.DrawPath;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * From the choice of draws to a pass's entries, on a GPU whose true times are known. Each sampled draw walks the stack,
 * so each test has a thread of its own, whose stack is free of JUnit's many frames.
 */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SamplingTest {
    private final SimulatedPass pass = new SimulatedPass(1);

    @Test
    void largeDrawsGetTheirTrueShares() {
        pass.run(80, join(draws("terrain", 200, 1_050), draws("water", 4, 262_500), draws("sky", 1, 736_000)));
        Map<String, Double> percent = pass.percent();
        assertThat(percent.get("terrain")).isCloseTo(10.5, within(0.3));
        assertThat(percent.get("water")).isCloseTo(52.5, within(0.3));
        assertThat(percent.get("sky")).isCloseTo(36.8, within(0.3));
    }

    @Test
    void manyTinyDrawsNeitherComeOutOnTopNorTakeThePassesOwnTime() {
        pass.run(2_000, join(draws("terrain", 2_000, 11), draws("water", 40, 1_350), draws("foliage", 400, 50)));
        Map<String, Double> percent = pass.percent();
        assertThat(percent.get("terrain")).isCloseTo(22, within(2.0));
        assertThat(percent.get("water")).isCloseTo(54, within(2.0));
        assertThat(percent.get("foliage")).isCloseTo(20, within(2.0));
        assertThat(percent.get("<pass>")).isBetween(1.0, 5.0);
    }

    /** These are the benchmark's 2,500 draws in order. A true share is what leaving that system out saved. */
    @Test
    void tinyDrawsThatAnH100TimedGetTheirTrueShares() throws IOException, URISyntaxException {
        pass.replay(Files.readAllLines(
                Path.of(getClass().getResource("h100-in-order.txt").toURI())));
        Map<String, Double> percent = pass.percent();
        assertThat(percent.get("Terrain")).isCloseTo(26.9, within(5.0));
        assertThat(percent.get("Water")).isCloseTo(46.8, within(5.0));
        assertThat(percent.get("Foliage")).isCloseTo(17.9, within(5.0));
        assertThat(percent.get("Sky")).isCloseTo(4.6, within(5.0));
    }

    @Test
    void tinyDrawsShareTheirPartOfThePassWhateverTheirNames() {
        List<Draw> rest = join(draws("water", 40, 1_350), draws("foliage", 400, 50), List.of());
        pass.run(2_000, frame -> join(draws("terrain " + frame % 3, 2_000, 11), rest, List.of()));
        Map<String, Double> percent = pass.percent();
        assertThat(percent.get("terrain 0") + percent.get("terrain 1") + percent.get("terrain 2"))
                .isCloseTo(22, within(2.5));
        assertThat(percent.get("foliage")).isCloseTo(20, within(2.5));
    }

    @Test
    void smallDrawsKeepTheirTimeWhenTheirPlaceInThePassVaries() {
        List<Draw> small = draws("foliage", 800, 250);
        SplittableRandom random = new SplittableRandom(1);
        pass.run(6_000, frame -> {
            long shiftNs = random.nextLong(-20_000, 20_000);
            return join(draws("water", 1, 98_000 + shiftNs), small, draws("sky", 1, 98_000 - shiftNs));
        });
        assertThat(pass.percent().get("foliage")).isCloseTo(50, within(4.0));
    }

    @Test
    void tinyDrawsThatTakeTurnsAreNotToldApartAndSlowThePassLittle() {
        List<Draw> draws = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            draws.addAll(List.of(new Draw("terrain", 10), new Draw("foliage", 90)));
        }
        pass.run(400, draws);
        pass.forget();
        pass.run(5_000, draws);
        assertThat(pass.meanNs()).isLessThan(1.02 * (100_000 + SimulatedPass.OWN_NS));
        assertThat(pass.percent()).doesNotContainKeys("terrain", "foliage");
        assertThat(pass.percent().getOrDefault("<pass>", 0.0)).isLessThan(5);
    }

    @Test
    void smallDrawsKeepTheirTimeWhileTheSceneMoves() {
        List<Draw> small = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            small.addAll(List.of(new Draw("rock", 4_000), new Draw("tree", 8_000)));
        }
        SplittableRandom random = new SplittableRandom(1);
        pass.run(
                1_500,
                frame -> join(draws("water", 1, 796_000 + random.nextLong(-200_000, 200_000)), small, List.of()));
        Map<String, Double> percent = pass.percent();
        assertThat(percent.get("water")).isCloseTo(40, within(3.0));
        assertThat(percent.get("tree")).isCloseTo(40, within(3.0));
        assertThat(percent.get("rock")).isCloseTo(20, within(3.0));
    }

    @Test
    void aDrawInEveryOtherFrameGetsHalfItsTime() {
        List<Draw> even = join(draws("terrain", 50, 10_000), draws("water", 1, 1_992_000), draws("sky", 50, 10_000));
        List<Draw> odd = join(draws("terrain", 50, 10_000), draws("water", 1, 0), draws("sky", 50, 10_000));
        pass.run(1, odd);
        pass.forget();
        pass.run(420, frame -> frame % 2 == 0 ? even : odd);
        assertThat(pass.percent().get("water")).isCloseTo(49.8, within(3.0));
    }

    @Test
    void aFrameWalksTheStacksOfOneStretch() {
        List<Draw> draws = draws("terrain", 10_000, 50);
        // The first frame and the quick sweep after it walk more.
        pass.run(1 + 64, draws);
        pass.forget();
        pass.run(400, draws);
        assertThat(pass.walks()).isBetween(1, 400 * DrawSampler.STRETCH);
    }

    @ParameterizedTest
    @ValueSource(ints = {10_000, 20_000})
    void aSceneOfThousandsOfDrawsIsDividedWithin120Frames(int count) {
        pass.run(50, draws("menu", 3, 10_000));
        pass.forget();

        pass.run(120, join(draws("terrain", count, 10_000_000 / count), draws("water", 1, 10_000_000), List.of()));

        assertThat(pass.percent().get("water")).isCloseTo(50, within(5.0));
        assertThat(pass.percent().get("terrain")).isCloseTo(50, within(5.0));
    }

    @Test
    void tinyDrawsThatTakeTurnsAreCountedEachByItselfAndTogetherInTheirEntry() {
        List<Draw> draws = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            draws.addAll(List.of(new Draw("terrain", 10), new Draw("terrain", 10), new Draw("foliage", 90)));
        }
        pass.run(1, draws);

        assertThat(pass.profile().stacks())
                .filteredOn(stack -> stack.counts().draws() > 0)
                .extracting(stack -> stack.path().pipeline() + " "
                        + Math.round(stack.counts().draws()))
                .containsExactlyInAnyOrder("terrain 200", "foliage 100");
        assertThat(pass.profile().report().passes().get(0).entries())
                .filteredOn(entry -> entry.draws() > 200)
                .hasSize(1);
    }

    @Test
    void drawsBeyondTheFirstFramesWalksAreNotChargedToThePass() {
        pass.run(1, draws("terrain", 2_048, 10_000));
        assertThat(pass.percent().get("terrain")).isCloseTo(50, within(0.1));
        assertThat(pass.percent().get("<no stack>")).isCloseTo(50, within(0.1));
    }

    @Test
    void framesThatOutgrowTheirSweepKeepTheirStacks() {
        pass.run(111, frame -> draws("terrain", frame == 0 ? 640 : 3_000, 10_000));
        assertThat(pass.percent().get("terrain")).isGreaterThan(99.0);
    }

    @Test
    void tagsThatNeverRepeatFillTheTableOnceAndLoseNoTime() {
        for (int i = 0; i < DrawTable.MAX_NODES + 100; i++) {
            pass.run(1, draws("mesh " + i, 1, 996_000));
        }
        assertThat(pass.warnings()).singleElement().asString().contains("32768 distinct");
        assertThat(pass.percent().get("<pass>")).isCloseTo(0.4, within(0.01));
    }

    @Test
    void aProgramThatRecordsOnlyAtEachResizeGetsItsWalksBack() {
        for (int resize = 0; resize < 10; resize++) {
            pass.runKept(100, draws("terrain", 1_000, 10_000));
        }
        assertThat(pass.percent()).containsOnlyKeys("terrain", "<pass>");
        assertThat(pass.warnings()).isEmpty();
    }

    @Test
    void aSweepThatDroppedFramesCutShortCountsOnlyForItsOwnFrames() {
        // A sweep has 16 frames. The frames are dropped from the middle of the second to near the end of the third.
        List<Draw> water = draws("water", 255, 10_000);
        pass.run(1 + 16 + 8, draws("terrain", 255, 10_000));
        pass.drop(8 + 12, water);
        pass.run(4 + 48 + 1, water);
        assertThat(pass.percent().get("terrain")).isCloseTo(100.0 * 25 / (25 + 52), within(1.0));
    }

    @Test
    void aRecordingThatIsKeptFromTheMiddleOfASweepOnIsReported() {
        pass.run(1 + 16 + 8, draws("menu", 255, 10_000));
        pass.forget();
        pass.runKept(200, draws("water", 4, 1_000_000));
        assertThat(pass.percent().get("water")).isCloseTo(99.9, within(0.1));
    }

    @Test
    void aPassThatHasStoppedDrawingDoesNotGiveItsTimeToItsOldDraws() {
        pass.run(10, draws("menu", 1, 996_000));
        pass.run(2_500, List.of());
        assertThat(pass.percent().get("menu")).isCloseTo(49.8, within(0.5));
    }

    @Test
    void aRunThatEndsInTheMiddleOfASweepGivesNoDrawsTimeToThePass() {
        pass.run(35, join(draws("terrain", 500, 12_000), draws("water", 1, 8_000_000), draws("trees", 500, 12_000)));
        pass.exit();
        assertThat(pass.percent().get("water")).isCloseTo(40, within(0.1));
        assertThat(pass.percent().get("<pass>")).isLessThan(0.1);
    }

    @Test
    void aDrawThatBecameSlowAfterTheLastSweepIsNotBlamedOnTheOthers() {
        // A sweep has 16 frames, and counts once the next has begun.
        pass.run(1 + 16, join(draws("terrain", 250, 20_000), draws("water", 1, 20_000), List.of()));
        pass.run(8, join(draws("terrain", 250, 20_000), draws("water", 1, 20_000_000), List.of()));
        Map<String, Double> percent = pass.percent();
        assertThat(percent.get("terrain")).isCloseTo(100.0 * 25 * 5 / (25 * 5 + 8 * 20), within(0.5));
        assertThat(percent.get("<not sampled>")).isCloseTo(100.0 * 8 * 20 / (25 * 5 + 8 * 20), within(0.5));
    }

    @Test
    void aStallInOneSampleDoesNotStandForItsWholeSweep() {
        List<Draw> draws = join(draws("terrain", 2_000, 11), draws("water", 40, 1_350), draws("foliage", 400, 50));
        pass.run(1_000, draws);
        pass.stallInNextSample(2_000_000);
        pass.run(1_000, draws);
        Map<String, Double> percent = pass.percent();
        assertThat(percent.get("terrain")).isCloseTo(22, within(2.5));
        assertThat(percent.get("water")).isCloseTo(54, within(2.5));
    }

    @Test
    void stallsThatNoSampleCaughtDoNotGoToTheTinyDraws() {
        List<Draw> tiny = draws("terrain", 2_000, 11);
        pass.run(2_000, frame -> join(tiny, draws("water", 1, frame % 400 == 399 ? 8_074_000 : 74_000), List.of()));
        assertThat(pass.percent().get("terrain")).isCloseTo(100.0 * 22 / 120, within(2.0));
        assertThat(pass.percent().get("<pass>")).isLessThan(5);
    }

    @Test
    void aDrawThatIsSlowNowAndThenGetsItsTime() {
        List<Draw> rest = draws("terrain", 63, 10_000);
        pass.run(20_000, frame -> join(rest, draws("water", 1, frame % 25 == 0 ? 15_850_000 : 0), List.of()));
        // About 200 of its slow frames are sampled, which leaves a standard deviation of 3.5 points.
        assertThat(pass.percent().get("water")).isCloseTo(50, within(10.0));
        assertThat(pass.percent().get("terrain")).isCloseTo(49.7, within(0.5));
    }

    @Test
    void aPassThatRunsNowAndThenDoesNotKeepTheTimeOfDrawsThatMissedTheirTurn() {
        pass.sitOut(1);
        int missed = 0;
        for (int trial = 0; trial < 30; trial++) {
            pass.forget();
            for (int run = 0; run < 6; run++) {
                pass.run(1, draws("terrain", 100, 10_000));
                pass.sitOut(9);
            }
            assertThat(pass.percent().getOrDefault("<pass>", 0.0)).isLessThanOrEqualTo(5);
            missed += pass.percent().containsKey("<not sampled>") ? 1 : 0;
        }
        assertThat(missed).isPositive();
    }

    @Test
    void aDrawThatBecameSlowAfterItsTurnIsNotBlamedOnThePass() {
        List<Draw> terrain = draws("terrain", 250, 20_000);
        for (int trial = 0; trial < 20; trial++) {
            SimulatedPass fresh = new SimulatedPass(trial);
            fresh.run(1 + 16 + 12, join(terrain, draws("water", 1, 20_000), List.of()));
            fresh.run(4 + 1, join(terrain, draws("water", 1, 20_000_000), List.of()));
            assertThat(fresh.percent().getOrDefault("<pass>", 0.0)).isLessThan(1);
        }
    }

    @ParameterizedTest
    @CsvSource({"99, 1", "1, 1", "1, 3"})
    void aPassThatSitsFramesOutKeepsItsLoadAndStoreFromItsTinyDraws(int runs, int rests) {
        pass.loadAndStoreTake(100_000);
        for (int frame = 0; frame < 3_000; frame += runs + rests) {
            pass.run(runs, draws("terrain", 1_000, 22));
            pass.sitOut(rests, 1_000);
        }
        assertThat(pass.percent().get("terrain")).isCloseTo(18, within(3.0));
        assertThat(pass.percent().get("<pass>")).isCloseTo(82, within(5.0));
    }

    @Test
    void theLoadOfAPassThatSitsFramesOutCanGrow() {
        // The second round lets the agent notice, and the third is judged.
        for (long ownNs : new long[] {4_000, 100_000, 100_000}) {
            pass.loadAndStoreTake(ownNs);
            pass.forget();
            for (int run = 0; run < 1_000; run++) {
                pass.run(1, draws("terrain", 1_000, 22));
                pass.sitOut(1, 1_000);
            }
        }
        assertThat(pass.percent().get("terrain")).isCloseTo(18, within(5.0));
    }

    @Test
    void aRarePassWithoutAnySampleIsNotTakenForOneThatOnlyClears() {
        int unsampled = 0;
        for (int trial = 0; trial < 10; trial++) {
            SimulatedPass rare = new SimulatedPass(trial);
            for (int run = 0; run < 3; run++) {
                rare.sitOut(50, 500);
                rare.run(1, draws("bake", 4, 1_000_000));
            }
            rare.sitOut(100, 500);
            assertThat(rare.profile().stacks())
                    .noneMatch(stack ->
                            stack.path().equals(new DrawPath(List.of(), List.of(), "", false, "")) && stack.ns() > 100);
            unsampled += rare.profile().collapsed().contains("<not sampled>") ? 1 : 0;
        }
        assertThat(unsampled).isPositive();
    }

    @Test
    void aPassThatOnlyClearsKeepsItsTimeHoweverThatVaries() {
        for (int frame = 0; frame < 100; frame++) {
            pass.loadAndStoreTake(frame % 10 == 0 ? 1_000_000 : 4_000);
            pass.run(1, List.of());
            pass.sitOut(frame % 2);
        }
        assertThat(pass.profile().collapsed()).matches("main \\d+\n");
    }

    private static List<Draw> draws(String pipeline, int count, long ns) {
        return Collections.nCopies(count, new Draw(pipeline, ns));
    }

    private static List<Draw> join(List<Draw> first, List<Draw> second, List<Draw> third) {
        return List.of(first, second, third).stream().flatMap(List::stream).toList();
    }
}
