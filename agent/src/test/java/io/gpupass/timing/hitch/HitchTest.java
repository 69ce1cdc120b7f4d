package io.gpupass.timing.hitch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.timing.Raw;
import io.gpupass.timing.Rig;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuShare;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HitchTest {
    private static final long MS = 1_000_000;

    /** A usual frame: 3 ms of work, 5 ms blocked, and two passes that overlap. */
    private static final class Script {
        long workMs = 3;
        long waitMs = 4;
        long presentMs = 1;
        long pipelineMs;
        long otherPipelineMs;
        long bloomMs = 1;
        long rareMs;
        int droppedPasses;

        /** This many more passes, each with a name of its own, take 10 ms each. */
        int others;
    }

    private final Rig rig = new Rig();
    private long number;
    private long nanos;

    private void frame(Consumer<Script> change) {
        Script script = new Script();
        change.accept(script);
        long tick = ++number * 1_000 * MS;
        long bloomEnd = tick + script.bloomMs * MS;
        Raw raw = Raw.read(number).pass(0, tick, bloomEnd).pass(1, tick + 1, bloomEnd + 5 * MS);
        if (script.rareMs > 0) {
            raw.pass(2, bloomEnd + 5 * MS, bloomEnd + (5 + script.rareMs) * MS);
        }
        for (int other = 0; other < script.others; other++) {
            long begin = bloomEnd + (5 + script.rareMs + 10L * other) * MS;
            raw.pass(3 + other, begin, begin + 10 * MS);
        }
        raw.frame.wallNs = (script.workMs + script.waitMs + script.presentMs + script.pipelineMs) * MS;
        raw.submit.droppedPasses = script.droppedPasses;
        raw.frame.waitNs = script.waitMs * MS;
        raw.frame.presentNs = script.presentMs * MS;
        raw.frame.pipelineNs = script.pipelineMs * MS;
        raw.frame.otherPipelineNs = script.otherPipelineMs * MS;
        nanos += raw.frame.wallNs;
        raw.frame.endNanos = nanos;
        rig.labels.name(0, "bloom");
        rig.add(raw);
    }

    private void usual(int frames) {
        for (int i = 0; i < frames; i++) {
            frame(script -> {});
        }
    }

    /** Samples the next frame at these instants, in a method of the game and a call that it makes. */
    private void sample(String method, String call, long... atMs) {
        Activity activity = new Activity(new JavaStack(List.of(new JavaFrame("a.Game", method, "Game.java", 7))), call);
        for (long at : atMs) {
            rig.detector.stacks.add(nanos, nanos + at * MS, new CpuShare(activity, MS, 1));
        }
    }

    private void assertOnly(long frame, HitchCause cause, String label, long causeMs) {
        usual(20);
        assertThat(rig.hitches)
                .extracting(Hitch::frame, Hitch::usualNs, Hitch::cause, Hitch::label, Hitch::causeNs)
                .containsExactly(tuple(frame, 8 * MS, cause, label, causeMs * MS));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void aSlowPassIsOneHitchWhenEverTheHostWaitsForIt(int lag) {
        usual(50);
        for (int i = 0; i <= lag; i++) {
            int at = i;
            frame(script -> {
                script.bloomMs += at == 0 ? 40 : 0;
                script.presentMs += at == lag ? 40 : 0;
            });
        }
        assertOnly(51, HitchCause.PASS, "bloom", 41);
    }

    @Test
    void aPassThatMakesAHitchOnlyWithTheHostsTimeIsBlamedWhenTheHostWaits() {
        usual(50);
        frame(script -> script.bloomMs += 11);
        frame(script -> script.waitMs += 11);
        assertOnly(51, HitchCause.PASS, "bloom", 12);
    }

    @Test
    void noFrameHasTwoHitches() {
        usual(99);
        frame(script -> {
            script.workMs = 200;
            script.bloomMs = 41;
        });
        frame(script -> script.waitMs = 44);
        usual(20);

        assertThat(rig.hitches)
                .extracting(Hitch::frame, Hitch::cause)
                .containsExactly(tuple(100L, HitchCause.CPU), tuple(101L, HitchCause.PASS));
    }

    @Test
    void aPassThatSeldomRunsIsBlamedEachTime() {
        for (int round = 0; round < 3; round++) {
            usual(99);
            frame(script -> script.rareMs = 30);
        }
        assertThat(rig.hitches).extracting(Hitch::label).containsExactly("L2", "L2", "L2");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void noPassIsBlamedThatExplainsLessThanHalf(int lag) {
        usual(50);
        for (int i = 0; i <= lag; i++) {
            int at = i;
            frame(script -> {
                script.others = at == 0 ? 7 : 0;
                script.waitMs += at == lag ? 70 : 0;
            });
        }
        assertOnly(51, HitchCause.GPU, "", 76);
    }

    @Test
    void ofThreeEqualCausesNoneIsNamed() {
        usual(50);
        frame(script -> {
            script.workMs += 20;
            script.pipelineMs = 20;
            script.presentMs += 20;
        });
        assertOnly(51, HitchCause.UNKNOWN, "", 60);
    }

    @ParameterizedTest
    @CsvSource({"20, a.Game.save(Game.java:7)", "45, ", "2, "})
    void aStackCountsOnlyIfTheSlowCodeWasSurelyStillRunning(long sampledAtMs, String expected) {
        usual(50);
        sample("save", "", sampledAtMs);
        frame(script -> script.workMs += 40);
        assertThat(rig.hitches.get(0).stack()).isEqualTo(expected == null ? List.of() : List.of(expected));
    }

    @ParameterizedTest
    @CsvSource({"vkWaitForFences, save", "vkAcquireNextImageKHR, save", "wait, begin", "SDL_Delay, begin"})
    void aWaitForTheGpuIsNotTheSlowCode(String call, String expected) {
        usual(50);
        sample("begin", call, 8, 9, 10);
        sample("save", "", 13);
        frame(script -> {
            script.waitMs += 5;
            script.workMs += 14;
        });

        assertThat(rig.hitches)
                .extracting(Hitch::cause, Hitch::stack)
                .containsExactly(tuple(HitchCause.CPU, List.of("a.Game." + expected + "(Game.java:7)")));
    }

    @Test
    void aFrameIsLateOnlyBeyondWhatIsUsual() {
        assertThat(rig.detector.lateAfterNs()).isEqualTo(Long.MAX_VALUE);
        usual(40);
        assertThat(rig.detector.lateAfterNs()).isEqualTo(10 * MS);
        for (int i = 0; i < 120; i++) {
            frame(script -> script.workMs = number % 5 == 0 ? 100 : 11);
        }
        assertThat(rig.detector.lateAfterNs()).isEqualTo(20 * MS);
    }

    @ParameterizedTest
    @CsvSource({"glfwWaitEvents, 60, 0", "wait, 1200, 0", "sleep, 1200, 0", "wait, 200, 1", "'', 1200, 1"})
    void aWaitForInputIsNoHitch(String call, long waitMs, int hitches) {
        usual(50);
        sample("idle", call, 10, waitMs - 20);
        frame(script -> script.workMs += waitMs);
        assertThat(rig.hitches).hasSize(hitches);
    }

    @Test
    void slowCodeAfterAPauseIsAHitchWithItsOwnTimeAndStack() {
        usual(50);
        sample("idle", "glfwWaitEvents", 10, 2990);
        sample("load", "", 3000, 3100, 3200);
        frame(script -> script.workMs += 3300);
        assertThat(rig.hitches)
                .extracting(Hitch::frameNs, Hitch::cause, Hitch::stack)
                .containsExactly(tuple(308 * MS, HitchCause.CPU, List.of("a.Game.load(Game.java:7)")));
    }

    @ParameterizedTest
    @CsvSource({"glReadPixels, 0, UNKNOWN, 1", "vkQueueWaitIdle, 40, PASS, 1", "vkWaitForFences, 40, PASS, 0"})
    void aReadBackOrAnIdleWaitHasAStack(String call, long grownMs, HitchCause cause, int depth) {
        usual(50);
        sample("pick", call, 20);
        frame(script -> {
            script.bloomMs += grownMs;
            script.waitMs += 40;
        });
        assertThat(rig.hitches)
                .extracting(Hitch::cause, hitch -> hitch.stack().size())
                .containsExactly(tuple(cause, depth));
    }

    @Test
    void aWaitAfterDroppedPassesIsNotPutDownToThePresent() {
        usual(50);
        frame(script -> script.droppedPasses = 1);
        frame(script -> script.presentMs += 40);
        assertOnly(52, HitchCause.UNKNOWN, "", 40);
    }

    @Test
    void aPauseIsBlamedEvenWhenItFellInAWait() {
        usual(50);
        long pausedAt = nanos + MS;
        rig.pauses = (from, to) -> from <= pausedAt && pausedAt < to ? 38 * MS : 0;
        frame(script -> script.presentMs += 40);
        assertOnly(51, HitchCause.GC, "", 38);
    }

    @Test
    void aPipelineIsBlamed() {
        usual(50);
        frame(script -> script.pipelineMs = 70);
        assertOnly(51, HitchCause.PIPELINE, "", 70);
    }

    @Test
    void aPipelineOnAnotherThreadIsBlamedOnlyIfTheHostStoodStillAsLong() {
        usual(50);
        frame(script -> script.otherPipelineMs = 70);
        frame(script -> {
            script.otherPipelineMs = 70;
            script.workMs += 70;
        });
        assertOnly(52, HitchCause.PIPELINE, "", 70);
    }

    @Test
    void thePresentIsBlamed() {
        usual(50);
        frame(script -> script.presentMs = 50);
        assertOnly(51, HitchCause.PRESENT, "", 50);
    }

    @Test
    void otherWorkIsBlamedAlsoBesideASmallPauseAndAPassThatGrewLess() {
        usual(50);
        rig.pauses = (from, to) -> 2 * MS;
        frame(script -> {
            script.workMs = 100;
            script.bloomMs = 15;
        });
        assertOnly(51, HitchCause.CPU, "", 98);
    }

    @Test
    void startUpAndFramesThatAreLongOnlyInProportionAreNoHitches() {
        frame(script -> script.workMs = 900);
        usual(20);
        frame(script -> script.pipelineMs = 300);
        usual(30);
        frame(script -> script.workMs += 9);
        assertThat(rig.hitches).isEmpty();
    }

    @Test
    void aLastingChangeSoonBecomesTheUsual() {
        usual(200);
        for (int i = 0; i < 200; i++) {
            frame(script -> script.workMs = 40);
        }
        assertThat(rig.hitches).isNotEmpty().allMatch(hitch -> hitch.frame() < 210);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5, 15})
    void aStutterThatRepeatsStaysAStutter(int every) {
        usual(120);
        for (int i = 0; i < 360; i++) {
            frame(script -> script.workMs += number % every == 0 ? 100 : 0);
        }
        assertThat(rig.hitches).hasSize(360 / every);
    }

    @Test
    void aStutterOfTheStartCountsOnceItComesAgain() {
        usual(14);
        sample("load", "", 50);
        frame(script -> script.workMs += 100);
        usual(4);
        frame(script -> script.pipelineMs = 100);
        frame(script -> script.workMs += 400);
        usual(8);
        assertThat(rig.hitches).isEmpty();

        frame(script -> script.workMs += 90);
        usual(14);
        frame(script -> script.workMs += 90);
        usual(120);
        frame(script -> script.workMs += 400);

        assertThat(rig.hitches).extracting(Hitch::frame).containsExactly(15L, 30L, 45L, 166L);
        assertThat(rig.hitches.get(0).stack()).containsExactly("a.Game.load(Game.java:7)");
        assertThat(rig.worstHitches).extracting(Hitch::frame).containsExactly(30L);
    }

    @Property(seed = "6", tries = 20)
    void noiseBelowTwiceTheUsualIsNoHitch(@ForAll long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 300; i++) {
            frame(script -> script.workMs = 15L + random.nextInt(20));
        }
        assertThat(rig.hitches).isEmpty();
    }

    @Test
    void eachWindowLogsItsWorstAndSoDoesOneCutShort() {
        usual(40);
        frame(script -> script.workMs = 50);
        frame(script -> script.workMs = 200);
        frame(script -> script.workMs = 90);
        usual(30);
        frame(script -> script.workMs = 400);
        rig.timeline.finish();
        assertThat(rig.hitches).hasSize(4);
        assertThat(rig.worstHitches).extracting(Hitch::frame).containsExactly(42L, 74L);
    }
}
