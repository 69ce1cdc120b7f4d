package io.gpupass.naming;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.NameInfo;
import io.gpupass.naming.Rig.Pass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SiteCacheTest {
    private static final String UNNAMED = "<unlabeled pass>";

    private final Rig rig = new Rig();
    private final long screen = rig.view(64);

    private static Pass stage(String name, long view, long pipeline) {
        return new Pass("Stage." + name + ":5 Renderer.record:" + (name.hashCode() & 63), view, pipeline);
    }

    @Test
    void theSteadyStateWalksNoStack() {
        Pass[] passes = {
            stage("shadow", rig.view(32), 1), stage("sky", screen, 2), stage("ui", screen, 3), stage("text", screen, 3)
        };
        List<String> names = rig.settle(passes);
        int walks = rig.walks;

        assertThat(rig.settle(passes))
                .isEqualTo(names)
                .containsExactly("Stage.shadow", "Stage.sky", "Stage.ui", "Stage.text");
        assertThat(rig.walks).isEqualTo(walks);
    }

    @Test
    void historyMovesWhenASecondPassShowsTheFirstFrameToBeAHelper() {
        Pass shadow = stage("shadow", screen, 1);
        List<Integer> ids = rig.run(List.of(shadow));
        assertThat(rig.texts(ids)).containsExactly("Gpu.begin");
        int version = rig.names.version();

        rig.frame(shadow, stage("bloom", rig.view(64), 1));

        assertThat(rig.names.version()).isNotEqualTo(version);
        assertThat(rig.names.label(ids.get(0)))
                .isEqualTo(new NameInfo("Stage.shadow", "callSite", "game.Stage.shadow(Stage.java:5)"));
    }

    @Test
    void aTwinThatJoinsInFrontDoesNotTakeTheOthersName() {
        Pass shadow = stage("shadow", rig.view(32), 1);
        Pass ui = stage("ui", screen, 2);
        Pass debug = stage("debug", screen, 2);
        rig.settle(shadow, ui);

        assertThat(rig.frame(shadow, debug, ui)).containsExactly("Stage.shadow", UNNAMED, "Stage.ui");
        assertThat(rig.frame(shadow, debug, ui)).containsExactly("Stage.shadow", "Stage.debug", "Stage.ui");
    }

    @Test
    void aTwinThatJoinsAsAnotherPassLeavesIsFound() {
        Pass ui = stage("ui", screen, 2);
        rig.settle(stage("sky", screen, 1), ui);

        assertThat(rig.settle(stage("debug", screen, 2), ui)).containsExactly("Stage.debug", "Stage.ui");
    }

    @Test
    void twinsAreWalkedEveryTimeOnceOneHasLeft() {
        Pass debug = stage("debug", screen, 2);
        Pass ui = stage("ui", screen, 2);
        rig.settle(debug, ui);

        assertThat(rig.frame(ui)).containsExactly(UNNAMED);
        assertThat(rig.settle(debug, ui)).containsExactly("Stage.debug", "Stage.ui");
        assertThat(rig.frame(ui, debug)).containsExactly("Stage.ui", "Stage.debug");
    }

    /** The limit that docs/reference.md states. */
    @Test
    void aLateExchangeOfTwinsGoesUnseen() {
        Pass debug = stage("debug", screen, 2);
        Pass ui = stage("ui", screen, 2);
        rig.settle(debug, ui);

        assertThat(rig.frame(ui, debug)).containsExactly("Stage.debug", "Stage.ui");
    }

    @Test
    void aSeldomPassOnASharedTargetIsNamedAndThenCached() {
        Pass sky = stage("sky", screen, 1);
        Pass ui = stage("ui", screen, 2);
        Pass probe = stage("probe", screen, 3);
        for (int i = 0; i < 2; i++) {
            rig.settle(sky, ui);
            assertThat(rig.frame(probe, ui)).containsExactly("Stage.probe", "Stage.ui");
        }
        int walks = rig.walks;

        rig.settle(sky, ui);
        rig.frame(probe, ui);

        assertThat(rig.walks).isEqualTo(walks);
    }

    @Test
    void aPassWhoseFirstPipelineVariesKeepsOneName() {
        Pass shadow = stage("shadow", rig.view(32), 9);
        for (long pipeline = 1; pipeline < 5; pipeline++) {
            assertThat(rig.settle(shadow, stage("scene", screen, pipeline)))
                    .containsExactly("Stage.shadow", "Stage.scene");
            assertThat(rig.frame(shadow, stage("scene", screen, pipeline + 1)))
                    .containsExactly("Stage.shadow", "Stage.scene");
        }
    }

    @Test
    void aReusedHandleDoesNotInheritTheCallSite() {
        Pass shadow = stage("shadow", rig.view(32), 1);
        rig.settle(shadow, stage("menu", screen, 2));
        rig.destroy(screen);
        rig.objects.createdView(screen, screen, Rig.RGBA8);

        assertThat(rig.frame(shadow, stage("world", screen, 2))).containsExactly("Stage.shadow", "Stage.world");
    }

    @Test
    void stagesThatShareARecordingHelperStayApartThoughTheirTargetsAreShortLived() {
        // Each is first taken for the other, reached by a new way after a resize.
        Pass sky = stage("sky", screen, 9);
        List<Integer> ids = new ArrayList<>();
        for (int frame = 0; frame < 6; frame++) {
            ids.clear();
            rig.inOneFrame(() -> {
                rig.run(List.of(sky));
                for (String name : List.of("shadow", "bloom")) {
                    long view = rig.view(32);
                    rig.caller = "Stage." + name + ":7 Game.loop:1";
                    ids.addAll(rig.run(List.of(new Pass("Renderer.record:3", view, 1))));
                    rig.destroy(view);
                }
                rig.caller = "Game.loop:1";
            });
        }
        assertThat(rig.texts(ids)).containsExactly("Stage.shadow", "Stage.bloom");
    }

    @Test
    void withOneSubmitForEachPassANewStageIsNotTakenForOneThatHasLeft() {
        long shadow = rig.view(32);
        submit("shadow", "loop", shadow);
        submit("menu", "loop", screen);
        rig.destroy(screen);
        long world = rig.view(64);
        assertThat(submit("world", "loop", world)).containsExactly("Stage.world");

        rig.destroy(world);
        assertThat(submit("world", "resize", rig.view(80))).containsExactly("Stage.world");
    }

    private List<String> submit(String stage, String caller, long view) {
        rig.caller = "Stage." + stage + ":7 Game." + caller + ":1";
        return rig.frame(new Pass("Renderer.record:3", view, 1));
    }

    @Test
    void thousandsOfPassesInALoopHaveTheSameNamesFromTheFirstFrame() {
        List<Pass> loop = Collections.nCopies(2_560, stage("tile", screen, 1));
        List<Integer> first = rig.run(loop);

        assertThat(rig.walks).isLessThan(600);
        assertThat(rig.run(loop)).isEqualTo(first);
        assertThat(rig.fullReports).isZero();
    }

    @Property(seed = "4", tries = 60)
    void passesThatDifferInTargetOrPipelineNeverTradeNames(@ForAll long seed) {
        Random random = new Random(seed);
        Rig own = new Rig();
        List<Pass> all = new ArrayList<>();
        for (int target = 0; target < 3; target++) {
            long view = own.view(64);
            for (int pipeline = 1; pipeline <= 3; pipeline++) {
                all.add(stage("s" + all.size(), view, pipeline));
            }
        }
        List<Pass> ran = new ArrayList<>();
        List<Integer> ids = new ArrayList<>();
        for (int phase = 0; phase < 25; phase++) {
            Collections.shuffle(all, random);
            List<Pass> passes = all.subList(0, 2 + random.nextInt(all.size() - 1));
            for (int frames = random.nextBoolean() ? 1 : 1 + random.nextInt(20); frames > 0; frames--) {
                ran.addAll(passes);
                ids.addAll(own.run(passes));
            }
        }
        assertThat(own.texts(ids))
                .isEqualTo(ran.stream()
                        .map(pass -> pass.stack().substring(0, pass.stack().indexOf(':')))
                        .toList());
    }

    @Property(seed = "4", tries = 60)
    void twinsThatComeAndGoAreNamedRightlyOrNotAtAll(@ForAll long seed) {
        Random random = new Random(seed);
        Rig own = new Rig();
        long view = own.view(64);
        Pass shadow = stage("shadow", own.view(32), 1);
        List<Pass> twins = new ArrayList<>(List.of(stage("a", view, 1), stage("b", view, 1), stage("c", view, 1)));
        int count = 0;
        for (int phase = 0; phase < 12; phase++) {
            // An exchange that keeps the count is the stated limit.
            count = 1 + (count + random.nextInt(2)) % 3;
            Collections.shuffle(twins, random);
            List<Pass> passes = new ArrayList<>(twins.subList(0, count));
            passes.add(shadow);
            for (int frames = 2 + random.nextInt(20); frames > 0; frames--) {
                List<String> names = own.texts(own.run(passes));
                for (int i = 0; i < count; i++) {
                    assertThat(names.get(i)).isIn(UNNAMED, passes.get(i).stack().substring(0, "Stage.a".length()));
                }
                assertThat(frames > 1 || !names.contains(UNNAMED)).isTrue();
            }
        }
    }

    @Test
    void aTaskThatAWorkerOrItsCallerMayRunStaysOnePassAndSettles() {
        Rig pool = new Rig();
        Rig.Pass pass = new Rig.Pass("Tiles.draw:5", pool.view(64), 0);
        int settledWalks = 0;
        for (int frame = 0; frame < 100; frame++) {
            pool.caller = frame % 3 == 0 ? "Game.task:7 Game.frame:3 Game.loop:1" : "Game.task:7";
            assertThat(pool.frame(pass)).containsExactly("Gpu.begin");
            settledWalks = frame == 50 ? pool.walks : settledWalks;
        }
        assertThat(pool.walks).isEqualTo(settledWalks);
    }
}
