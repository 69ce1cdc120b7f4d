package io.gpupass.naming;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.naming.Rig.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Passes with equal stacks. */
class RenderGraphTest {
    private final Rig rig = new Rig();

    private static Pass[] loop(long... views) {
        return LongStream.of(views)
                .mapToObj(view -> new Pass("Renderer.record:3", view))
                .toArray(Pass[]::new);
    }

    private long[] views(int... sizes) {
        return IntStream.of(sizes).mapToLong(rig::view).toArray();
    }

    @Test
    void theyGoBySizeThenFormatThenOrder() {
        List<Integer> ids = rig.run(List.of(loop(rig.view(32), rig.view(64, Rig.DEPTH), rig.view(64), rig.view(64))));

        assertThat(rig.texts(ids))
                .containsExactly(
                        "Gpu.begin 32x32",
                        "Gpu.begin 64x64 D32_SFLOAT",
                        "Gpu.begin 64x64 R8G8B8A8_UNORM",
                        "Gpu.begin 64x64 R8G8B8A8_UNORM #2");
        assertThat(ids)
                .extracting(id -> rig.names.label(id).nameSource())
                .containsExactly("target", "target", "target", "order");
    }

    @Test
    void swapchainImagesAndTheirSuccessorsAreOnePass() {
        for (int size : new int[] {64, 80, 48}) {
            long[] images = views(size, size, size);
            for (int frame = 0; frame < 9; frame++) {
                assertThat(rig.frame(loop(images[frame % 3]))).containsExactly("Gpu.begin");
            }
            rig.destroy(images);
        }
    }

    @Test
    void halvingTheWindowDoesNotShiftAMipChain() {
        long[] chain = views(64, 32, 16);
        List<String> names = rig.settle(loop(chain));
        rig.destroy(chain);

        assertThat(rig.settle(loop(views(32, 16, 8)))).isEqualTo(names);
    }

    @Test
    void aWindowThatReachesTheSizeOfAFixedTargetKeepsItsName() {
        long scene = rig.view(48);
        long shadow = rig.view(64);
        List<String> names = rig.settle(loop(scene, shadow));
        rig.destroy(scene);

        assertThat(rig.settle(loop(rig.view(64), shadow))).isEqualTo(names);
    }

    @Test
    void aPassThatHasLeftDoesNotPassItsNameOnAtAResize() {
        long[] before = views(16, 64, 32);
        rig.settle(loop(before));
        List<String> names = rig.settle(loop(before[1], before[2]));
        rig.destroy(before);

        assertThat(rig.settle(loop(views(80, 40)))).isEqualTo(names);
    }

    @Test
    void targetsMadeForOneFrameGoByTheirSize() {
        for (int[] sizes : new int[][] {{64, 32, 16}, {64, 32, 16}, {32, 16}, {16, 64}, {64, 32, 16}}) {
            long[] views = views(sizes);
            assertThat(rig.frame(loop(views)))
                    .isEqualTo(IntStream.of(sizes)
                            .mapToObj(size -> "Gpu.begin " + size + "x" + size)
                            .toList());
            rig.destroy(views);
        }
    }

    @Test
    void draggingAWindowUsesUpNoNames() {
        int highest = 0;
        for (int size = 100; size < 2_000; size++) {
            long[] views = views(size, size / 2, size / 4);
            List<Integer> ids = rig.run(List.of(loop(views)));
            highest = size == 100 ? ids.get(2) : highest;
            assertThat(ids).containsExactly(highest - 2, highest - 1, highest);
            rig.destroy(views);
        }
    }

    @Property(seed = "4", tries = 100)
    void noResizeChangesANameWhateverCallsTheRecording(@ForAll long seed) {
        Random random = new Random(seed);
        Rig own = new Rig();
        long shadow = own.view(256);
        List<String> first = null;
        for (int resize = 0; resize < 8; resize++) {
            int size = resize == 0 ? 128 : (random.nextBoolean() ? 64 : 48) << random.nextInt(4);
            long[] views = {own.view(size), own.view(size / 2), own.view(size / 2), own.view(size, Rig.DEPTH)};
            own.caller = resize == 0 ? "Game.init:1" : "Game.resize:" + random.nextInt(3) + " Game.loop:2";
            Pass[] passes = loop(shadow, views[0], views[1], views[2], views[3]);
            own.frame(passes);
            List<String> names = random.nextBoolean() ? own.settle(passes) : own.frame(passes);
            first = first == null ? names : first;
            assertThat(names).isEqualTo(first).doesNotHaveDuplicates();
            own.destroy(views);
        }
    }

    /** Runs frames whose targets are made for that frame and destroyed two frames later. Returns each frame's names. */
    private List<List<String>> transients(int[]... frames) {
        List<long[]> made = new ArrayList<>();
        List<List<Integer>> ids = new ArrayList<>();
        for (int[] sizes : frames) {
            made.add(views(sizes));
            ids.add(rig.run(List.of(loop(made.get(made.size() - 1)))));
            if (made.size() > 2) {
                rig.destroy(made.remove(0));
            }
        }
        return ids.stream().map(rig::texts).toList();
    }

    @Property(seed = "4", tries = 60)
    void dynamicResolutionChangesNoName(@ForAll long seed) {
        Random random = new Random(seed);
        int shadowAt = random.nextInt(4);
        int[][] frames = new int[80][];
        for (int frame = 0; frame < frames.length; frame++) {
            int size = frame == 0 ? 128 : frame == 1 ? 120 : 80 + 8 * random.nextInt(7);
            List<Integer> sizes = new ArrayList<>(List.of(size, size, size / 2));
            sizes.add(shadowAt, 128);
            frames[frame] = sizes.stream().mapToInt(it -> it).toArray();
        }
        List<List<String>> names = new RenderGraphTest().transients(frames);

        assertThat(names).containsOnly(names.get(0));
        assertThat(names.get(0)).doesNotHaveDuplicates();
    }

    @Test
    void aScaledPassMaySkipFramesAndOthersMayJoin() {
        List<List<String>> names = transients(
                new int[] {256, 100, 50},
                new int[] {256, 90, 45},
                new int[] {256, 80},
                new int[] {256, 70, 35, 16},
                new int[] {256, 100, 50, 16});

        assertThat(names.get(4))
                .containsExactly("Gpu.begin 256x256", "Gpu.begin 100x100", "Gpu.begin 50x50", "Gpu.begin 16x16")
                .isEqualTo(names.get(3))
                .startsWith(names.get(2).toArray(String[]::new));
    }

    @Test
    void aNewPassOfASimilarSizeGetsItsOwnName() {
        long[] views = views(256, 80, 100);
        rig.settle(loop(views[0], views[2]));

        assertThat(rig.frame(loop(views))).endsWith("Gpu.begin 100x100");
        assertThat(rig.frame(loop(views))).containsExactly("Gpu.begin 256x256", "Gpu.begin 80x80", "Gpu.begin 100x100");
    }

    @Test
    void passesOfSimilarSizesThatAlternateStayApart() {
        long[] views = views(100, 80);
        for (int frame = 0; frame < 4; frame++) {
            rig.frame(loop(views[frame % 2]));
        }
        assertThat(List.of(rig.frame(loop(views[0])), rig.frame(loop(views[1]))))
                .containsExactly(List.of("Gpu.begin 100x100"), List.of("Gpu.begin 80x80"));
    }

    @Test
    void stacksPastTheLimitAreOther() {
        for (int i = 0; i < Names.MAX_NAMES; i++) {
            rig.run(List.of(new Pass("Stage.s" + i + ":1 Renderer.record:1", rig.view(8))));
        }
        assertThat(rig.frame(new Pass("Stage.last:1 Renderer.record:1", rig.view(8))))
                .containsExactly("<other>");
        assertThat(rig.fullReports).isPositive();
    }
}
