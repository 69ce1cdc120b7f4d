package io.gpupass.naming;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.NameInfo;
import io.gpupass.naming.Rig.Pass;
import io.gpupass.naming.labels.LabelPath;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CallSitesTest {
    private static final String UNNAMED = "<unlabeled pass>";

    private final Rig rig = new Rig();
    private final long screen = rig.view(64);

    private static Pass stage(String name, long view) {
        return new Pass("Stage." + name + ":5 Renderer.record:" + (name.hashCode() & 63), view);
    }

    @Test
    void aScreenThatTakesAnothersPlaceHasItsOwnNameAtOnce() {
        rig.settle(stage("menu", screen));
        assertThat(rig.frame(stage("level", screen))).containsExactly("Stage.level");
        assertThat(rig.frame(stage("menu", screen))).containsExactly("Stage.menu");
    }

    @Test
    void aNamedObjectNeedsOneWalk() {
        rig.name(screen, "gbuffer");
        rig.frame(stage("sky", screen));
        int walks = rig.walks;
        assertThat(rig.settle(stage("sky", screen))).containsExactly("gbuffer");
        assertThat(rig.walks).isEqualTo(walks);
    }

    @Test
    void aLabelThatComesAtTheSubmitEndsTheWalksUntilItFailsToCome() {
        Pass shadow = stage("shadow", rig.view(32));
        LabelPath queue = rig.labels.child(rig.labels.root(), rig.labels.of("queue"));
        rig.atSubmit = queue;
        for (int i = 0; i < 3; i++) {
            rig.settle(shadow, stage("menu", screen));
        }
        int walks = rig.walks;
        assertThat(rig.settle(shadow, stage("menu", screen))).containsExactly("queue", "queue");
        assertThat(rig.walks).isEqualTo(walks);

        rig.atSubmit = rig.labels.root();
        assertThat(rig.frame(stage("level", screen))).containsExactly(UNNAMED);
        rig.atSubmit = queue;
        for (int i = 0; i < 4; i++) {
            rig.settle(stage("menu", screen));
        }
        rig.atSubmit = rig.labels.root();
        assertThat(rig.frame(stage("level", screen))).containsExactly("Stage.level");
    }

    @Test
    void aFrameThatACallbackDrawsNowAndThenKeepsItsNames() {
        Pass[] passes = {stage("shadow", rig.view(32)), stage("sky", screen)};
        for (int frame = 0; frame < 40; frame++) {
            rig.caller = frame % 2 == 0 ? "Game.loop:1" : "Game.onRefresh:9 Game.loop:2";
            assertThat(rig.frame(passes)).containsExactly("Stage.shadow", "Stage.sky");
        }
    }

    private static Pass measured(Pass pass, String test) {
        return new Pass(pass.stack() + " Test.lambda$" + test + "$0:3", pass.view());
    }

    @Test
    void aMeasuredFrameHasTheNamesOfAnyOther() {
        Pass shadow = stage("shadow", rig.view(32));
        Pass sky = stage("sky", screen);
        for (int round = 0; round < 5; round++) {
            assertThat(rig.calledFrom("Test.one:1", true, measured(shadow, "one"), measured(sky, "one")))
                    .containsExactly("Stage.shadow", "Stage.sky");
            assertThat(rig.calledFrom("Game.loop:1", false, shadow, sky)).containsExactly("Stage.shadow", "Stage.sky");
            Pass freshShadow = measured(stage("shadow", rig.view(32)), "two");
            assertThat(rig.calledFrom("Test.two:1", true, freshShadow, measured(sky, "two")))
                    .containsExactly("Stage.shadow", "Stage.sky");
        }
    }

    @Test
    void aMeasuredHelperIsNotTakenForOneOfItsOtherCallers() {
        Pass[] passes = {stage("shadow", rig.view(32)), stage("sky", screen)};
        rig.calledFrom("Game.loop:1", false, passes);
        assertThat(rig.calledFrom("Test.one:1", true, new Pass("Test.lambda$one$0:3", rig.view(16))))
                .doesNotContain("Stage.shadow", "Stage.sky");
        assertThat(rig.calledFrom("Game.loop:1", false, passes)).containsExactly("Stage.shadow", "Stage.sky");
    }

    @Test
    void stagesThatSubmitToOneTargetByTurnsAreToldApartWithTheirHistory() {
        List<Integer> ids = new ArrayList<>();
        for (int frame = 0; frame < 6; frame++) {
            rig.caller = "Stage.s" + frame % 2 + ":7 Game.loop:1";
            ids.addAll(rig.run(List.of(new Pass("Renderer.record:3", screen))));
        }
        assertThat(rig.texts(ids))
                .containsExactly("Stage.s0", "Stage.s1", "Stage.s0", "Stage.s1", "Stage.s0", "Stage.s1");
    }

    @Test
    void historyMovesWhenASecondPassShowsTheFirstFrameToBeAHelper() {
        Pass shadow = stage("shadow", screen);
        List<Integer> ids = rig.run(List.of(shadow));
        assertThat(rig.texts(ids)).containsExactly("Gpu.begin");
        int version = rig.names.version();

        rig.frame(shadow, stage("bloom", rig.view(64)));

        assertThat(rig.names.version()).isNotEqualTo(version);
        assertThat(rig.names.label(ids.get(0)))
                .isEqualTo(new NameInfo("Stage.shadow", "callSite", "game.Stage.shadow(Stage.java:5)"));
    }

    @Test
    void aReusedHandleDoesNotInheritTheCallSite() {
        Pass shadow = stage("shadow", rig.view(32));
        rig.settle(shadow, stage("menu", screen));
        rig.destroy(screen);
        rig.objects.createdView(screen, screen, Rig.RGBA8);

        assertThat(rig.frame(shadow, stage("world", screen))).containsExactly("Stage.shadow", "Stage.world");
    }

    @Test
    void stagesThatShareARecordingHelperStayApartThoughTheirTargetsAreShortLived() {
        // Each is first taken for the other, reached by a new way after a resize.
        Pass sky = stage("sky", screen);
        List<Integer> ids = new ArrayList<>();
        for (int frame = 0; frame < 6; frame++) {
            ids.clear();
            rig.inOneFrame(() -> {
                rig.run(List.of(sky));
                for (String name : List.of("shadow", "bloom")) {
                    long view = rig.view(32);
                    rig.caller = "Stage." + name + ":7 Game.loop:1";
                    ids.addAll(rig.run(List.of(new Pass("Renderer.record:3", view))));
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
        return rig.frame(new Pass("Renderer.record:3", view));
    }

    @Test
    void thousandsOfPassesInALoopHaveTheSameNamesFromTheFirstFrame() {
        List<Pass> loop = Collections.nCopies(2_560, stage("tile", screen));
        List<Integer> first = rig.run(loop);

        assertThat(rig.run(loop)).isEqualTo(first);
        assertThat(rig.fullReports).isZero();
    }

    @Property(seed = "4", tries = 60)
    void passesThatComeGoAndChangePlacesNeverTradeNames(@ForAll long seed) {
        Random random = new Random(seed);
        Rig own = new Rig();
        List<Pass> all = new ArrayList<>();
        for (int target = 0; target < 3; target++) {
            long view = own.view(64);
            for (int i = 0; i < 3; i++) {
                all.add(stage("s" + all.size(), view));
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

    @Test
    void aTaskThatAWorkerOrItsCallerMayRunStaysOnePass() {
        Rig pool = new Rig();
        Rig.Pass pass = new Rig.Pass("Tiles.draw:5", pool.view(64));

        for (int frame = 0; frame < 100; frame++) {
            pool.caller = frame % 3 == 0 ? "Game.task:7 Game.frame:3 Game.loop:1" : "Game.task:7";
            assertThat(pool.frame(pass)).containsExactly("Gpu.begin");
        }
    }
}
