package io.gpupass.naming;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.naming.sites.Target;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LeakedRegionsTest {
    private final LabelledQueue queue = new LabelledQueue();

    private void frames(int count, Runnable body) {
        for (int i = 0; i < count; i++) {
            queue.nextFrame();
            body.run();
        }
    }

    @Test
    void aMissingInnerEndLeavesTheOuterRegionOpen() {
        for (int frame = 0; frame < 60; frame++) {
            queue.nextFrame();
            queue.begin("frame");
            queue.pass("shadow");
            if (frame == 30) {
                queue.begin("sky");
            }
            queue.end();
        }
        assertThat(queue.totals()).isEqualTo(Map.of("frame/shadow", 60));
        assertThat(queue.rig.warnings).singleElement().asString().contains("\"frame\"");
    }

    @Test
    void leaksInEveryFrameDoNotPushOutARegionThatIsMeantToLast() {
        queue.nextFrame();
        queue.begin("level");
        frames(300, () -> {
            queue.pass("shadow");
            queue.begin("sky");
            queue.begin("fog");
        });
        assertThat(queue.totals()).isEqualTo(Map.of("level/shadow", 300));
        assertThat(queue.rig.warnings).hasSize(1);
    }

    @Test
    void aLeakedRegionMayHaveAFrameNumber() {
        for (int frame = 0; frame < 400; frame++) {
            queue.nextFrame();
            queue.begin("Frame " + frame);
            queue.pass("shadow");
        }
        assertThat(queue.totals()).isEqualTo(Map.of("Frame #/shadow", 400));
    }

    @Test
    void aRegionLeftOpenAtStartUpDoesNotMergeThePasses() {
        Target shadow = queue.namedTarget("shadow");
        Target bloom = queue.namedTarget("bloom");
        frames(1, () -> queue.begin("init"));
        frames(120, () -> {
            queue.pass(shadow);
            queue.pass(bloom);
        });
        assertThat(queue.totals()).isEqualTo(Map.of("shadow", 120, "bloom", 120));
        assertThat(queue.rig.warnings).singleElement().asString().contains("\"init\"");
    }

    @Test
    void aLongRegionThatSpoilsNoNameIsKept() {
        for (String level : new String[] {"forest", "cave"}) {
            frames(1, () -> queue.begin(level));
            frames(500, () -> queue.pass("shadow"));
            queue.end();
        }
        assertThat(queue.totals()).isEqualTo(Map.of("forest/shadow", 500, "cave/shadow", 500));
        assertThat(queue.rig.warnings).isEmpty();
    }

    @Test
    void aRegionThatIsClosedAfterAllNamesItsPassesAndIsTrustedNextTime() {
        frames(1, () -> queue.pass("step"));
        frames(1, () -> queue.begin("job"));
        frames(50, () -> queue.pass("step"));
        assertThat(queue.totals()).isEqualTo(Map.of("step", 51));
        int version = queue.rig.names.version();

        queue.end();
        frames(1, () -> queue.begin("job"));
        frames(90, () -> queue.pass("step"));

        assertThat(queue.rig.names.version()).isNotEqualTo(version);
        assertThat(queue.totals()).isEqualTo(Map.of("step", 1, "job/step", 140));
    }
}
