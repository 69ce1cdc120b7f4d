package io.gpupass.naming;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.naming.Rig.Pass;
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
                .mapToObj(view -> new Pass("Renderer.record:3", view, 1))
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
            int size = resize == 0 ? 128 : 64 << random.nextInt(4);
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

    @Test
    void stacksPastTheLimitAreOther() {
        for (int i = 0; i < Names.MAX_NAMES; i++) {
            rig.run(List.of(new Pass("Stage.s" + i + ":1 Renderer.record:1", rig.view(8), 1)));
        }
        assertThat(rig.frame(new Pass("Stage.last:1 Renderer.record:1", rig.view(8), 1)))
                .containsExactly("<other>");
        assertThat(rig.fullReports).isPositive();
    }
}
