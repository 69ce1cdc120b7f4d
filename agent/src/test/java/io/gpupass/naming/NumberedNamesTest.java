package io.gpupass.naming;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.gpupass.naming.sites.Target;
import io.gpupass.support.Numbers;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class NumberedNamesTest {
    private final LabelledQueue queue = new LabelledQueue();
    private final Rig rig = queue.rig;

    private void frames(int count, IntConsumer body) {
        for (int frame = 0; frame < count; frame++) {
            queue.nextFrame();
            body.accept(frame);
        }
    }

    @Property(seed = "4", tries = 300)
    void nativeAndJavaTextsAgreeOnWhatANumberIs(
            @ForAll @Chars({'a', '1', '2', '.', ','}) String text, @ForAll int mask) {
        assertThat(rig.memory.hash(rig.memory.put(text), Memory.TO_ZERO, mask)).isEqualTo(Numbers.hash(text, mask));
        assertThat(rig.memory.hash(rig.memory.put(text + "7"), text.length(), mask))
                .isEqualTo(Numbers.hash(text, mask));
    }

    @Test
    void onlyTheNumbersThatKeepChangingAreFolded() {
        Random random = new Random(4);
        frames(3_000, frame -> {
            for (int cascade = 0; cascade < 2; cascade++) {
                queue.pass("Frame " + frame + " cascade " + cascade + " t=" + frame / 8.0);
            }
            queue.pass("particles (" + random.nextInt(1_000) + ")");
        });
        assertThat(queue.totals())
                .isEqualTo(
                        Map.of("Frame # cascade 0 t=#", 3_000, "Frame # cascade 1 t=#", 3_000, "particles (#)", 3_000));
    }

    @Test
    void numbersThatComeBackStayApart() {
        frames(960, frame -> queue.pass("layer " + frame % 32));
        frames(100, frame -> {
            for (int light = 0; light <= frame; light++) {
                queue.pass("light " + light);
            }
        });
        assertThat(queue.totals()).hasSize(132).containsEntry("layer 31", 30).containsEntry("light 0", 100);
    }

    @Test
    void aLongerCycleIsFoldedForGoodAndLosesNoPass() {
        frames(960, frame -> queue.pass("layer " + frame % 96));

        assertThat(queue.totals()).isEqualTo(Map.of("layer #", 960));
    }

    @Test
    void aFrameNumberIsFoldedWhileEarlierFramesAreStillInFlight() {
        frames(40, frame -> {
            queue.pass("Frame " + frame);
            queue.pass("Frame " + Math.max(0, frame - 3));
        });

        assertThat(queue.totals()).isEqualTo(Map.of("Frame #", 80));
    }

    @Test
    void aFoldedNumberGivesBackTheNamesThatItTook() {
        frames(100, frame -> {
            for (int item = 0; item < 200; item++) {
                queue.pass("Frame " + frame, "item " + item);
            }
        });
        frames(1, frame -> {
            for (int tile = 0; tile < Names.MAX_NAMES - 200; tile++) {
                queue.pass("tile " + tile);
            }
        });
        assertThat(queue.totals()).hasSize(Names.MAX_NAMES).containsEntry("Frame #/item 199", 100);
        assertThat(rig.fullReports).isZero();
    }

    @Test
    void aFoldedNumberAllocatesNothing() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Target target = rig.target(rig.view(8));
        long allocated = 0;
        for (int frame = 0; frame < 600; frame++) {
            long text = rig.memory.put("Frame " + frame);
            long before = threads.getCurrentThreadAllocatedBytes();
            rig.names.ofPass(
                    rig.labels.child(rig.labels.root(), rig.labels.at(rig.memory, text, Memory.TO_ZERO)),
                    target,
                    null,
                    frame);
            allocated += frame < 300 ? 0 : threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isZero();
    }

    @Test
    void aFrameNumberThatRanWhileNothingWasTimedLeavesRoom() {
        for (int frame = 0; frame < 20_000; frame++) {
            rig.labels.child(rig.labels.root(), rig.labels.of("Frame " + frame));
        }
        frames(40, frame -> queue.pass("Frame " + (20_000 + frame)));

        assertThat(queue.totals()).isEqualTo(Map.of("Frame #", 40));
    }

    @Test
    void aFrameNumberInAnObjectNameIsFolded() {
        frames(300, frame -> queue.pass(queue.namedTarget("gbuffer of frame " + frame)));

        assertThat(queue.totals()).isEqualTo(Map.of("gbuffer of frame #", 300));
    }

    @Test
    void objectsThatOnePassUsesByTurnsAreOneEntry() {
        long[] history = named("history", 2);
        long[] cascades = named("cascade", 2);
        long[] faces = named("face", 6);
        List<String> names = List.of();
        for (int frame = 0; frame < 24; frame++) {
            names = rig.frame(
                    pass(1, history[frame % 2]), pass(2, cascades[0]), pass(2, cascades[1]), pass(3, faces[frame % 6]));
        }
        assertThat(names).containsExactly("history#", "cascade0", "cascade1", "face5");
    }

    @Test
    void objectsThatAJobUsesInASubmitEachStayApart() {
        long[] views = named("cascade", 4);
        long scene = rig.view(8);
        for (int job = 0; job < 10; job++) {
            for (int i = 0; i < views.length; i++) {
                assertThat(rig.frame(pass(1, views[i]))).containsExactly("cascade" + i);
            }
            rig.frame(pass(2, scene));
        }
    }

    private long[] named(String stem, int count) {
        return LongStream.range(0, count)
                .map(i -> {
                    long view = rig.view(8);
                    rig.name(view, stem + i);
                    return view;
                })
                .toArray();
    }

    private static Rig.Pass pass(int line, long view) {
        return new Rig.Pass("Renderer.record:" + line, view);
    }
}
