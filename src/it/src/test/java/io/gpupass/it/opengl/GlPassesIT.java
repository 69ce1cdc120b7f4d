package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.probe.Jmx;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@Alone
class GlPassesIT {
    private static Output output;

    @BeforeAll
    static void run() {
        output = GlForks.host(GlPassesHost.class).run();
    }

    private static Report totals(String scenario) {
        GlForks.assertClean(output, scenario);
        return output.totals(scenario);
    }

    @Test
    void aPassLastsUntilTheDrawFramebufferChanges() {
        Report report = totals("sites")
                .assertExactly(
                        FRAMES,
                        Map.of(
                                "GlPassesHost.simulate",
                                1,
                                "GlPassesHost.shadow",
                                1,
                                "GlPassesHost.mipmaps",
                                1,
                                "GlPassesHost.scene",
                                1));

        assertThat(report.text("api")).isEqualTo("opengl");
        assertThat(report.text("device")).startsWith("llvmpipe");
        assertThat(report.entry("GlPassesHost.scene").text("kind")).isEqualTo("render");
        assertThat(report.entry("GlPassesHost.mipmaps").text("kind")).isEqualTo("transfer");
        assertThat(report.entry("GlPassesHost.simulate").text("kind")).isEqualTo("compute");
        assertThat(report.entry("GlPassesHost.simulate").number("workgroups")).isEqualTo(10 * FRAMES);
    }

    @Test
    void dispatchesThatFindNoRoomAreCountedAsIfTheyWereTimed() {
        long passes = totals("dispatches").entries().stream()
                .mapToLong(Report.Entry::passes)
                .sum();
        Report full = GlForks.host(GlPassesHost.class, "dispatches")
                .options("queries=2")
                .run()
                .totals("dispatches");

        assertThat(passes).isGreaterThan(2 * FRAMES);
        assertThat(full.passes().values()).containsExactly((long) FRAMES);
        assertThat(full.droppedPasses()).isEqualTo(passes - FRAMES);
    }

    @Test
    void eachCallCountsOnceByWhicheverClassItEnters() {
        Report report = totals("aliases").assertExactly(FRAMES, Map.of("render", 6, "compute", 1, "transfer", 3));

        assertThat(report.entry("compute").number("workgroups")).isEqualTo(3 * FRAMES);
    }

    @Test
    void groupsNamePassesAndTheirParts() {
        Report report = totals("groups")
                .assertExactly(FRAMES, Map.of("frame/sky", 1, "frame/main", 1, "frame/lone", 1, "frame/bloom", 1));

        assertThat(report.entry("frame/main").parts())
                .extracting(Report.Entry::label, Report.Entry::passes)
                .containsExactlyInAnyOrder(tuple("opaque", (long) FRAMES), tuple("glass/inner", (long) FRAMES));
        assertThat(report.entry("frame/lone").parts()).isEmpty();
    }

    @Test
    void objectLabelsNamePasses() {
        totals("objects").assertExactly(FRAMES, Map.of("gbuffer", 1, "shadow map", 1, "cull", 1));
    }

    @Test
    void equalStacksAreToldApartByViewportAndOrder() {
        totals("graph").assertExactly(FRAMES, Map.of("Paint.draw 8x8", 1, "Paint.draw 4x4", 1, "Paint.draw 4x4 #2", 1));
    }

    @Test
    void theSizeIsTheViewportOfTheFirstDraw() {
        totals("clearsFirst")
                .assertExactly(FRAMES, Map.of("GlPassesHost.clearsFirst 8x8", 1, "GlPassesHost.clearsFirst 4x4", 1));
    }

    @Test
    void theSecondWindowOfAContextIsInTheSameFrame() {
        // The second window's last pass belongs to a frame that never ends.
        assertThat(totals("twoSurfaces").passes()).containsOnlyKeys("Paint.draw");
    }

    @Test
    void whatTheProgramDoesAfterAWaitIsNoPassesTime() {
        Report report = totals("waits");

        for (String wait : List.of("render", "finish", "fence", "read", "map", "range")) {
            assertThat(report.entry(wait).number("p50Ms")).as(wait).isLessThan(GlPassesHost.PAUSE_MS);
        }
        report.assertExactly(
                FRAMES, Map.of("finish", 2, "fence", 2, "read", 3, "map", 2, "range", 2, "write", 1, "render", 1));
    }

    @Test
    void aContextThatOnlyUploadsIsNoDevice() {
        assertThat(output.beans("uploading")).containsOnlyKeys(Jmx.BEAN);
        totals("uploader").assertExactly(FRAMES, Map.of("Paint.draw", 1));
    }

    @Test
    void theContextThatDrawsOutlastsThoseThatDoNot() {
        totals("manyContexts").assertExactly(2 * FRAMES, Map.of("Paint.draw", 1));
    }

    @Test
    void pausedFramesCountNowhere() {
        totals("paused").assertExactly(FRAMES, Map.of("resumed", 1));
    }

    @Test
    void aJobThatNeverSwapsDoesNotFillTheHeap() {
        GlForks.assertClean(output, "longJob");
        assertThat(output.fact("allocatedForEachStep")).isEqualTo("0");
    }

    @Test
    void aScreenThatFollowsAnotherHasItsOwnName() {
        long frames = GlPassesHost.SCREEN_FRAMES;
        assertThat(totals("screens").passes())
                .isEqualTo(Map.of("GlPassesHost.menu", frames, "GlPassesHost.scene", frames));
    }

    @Test
    void passesWithGroupsOrObjectLabelsAllocateNothing() {
        totals("steady").assertExactly(2 * GlPassesHost.STEADY_FRAMES, Map.of("shadow", 1, "mipmaps", 1, "scene", 1));
        assertThat(output.fact("allocated")).isEqualTo("0");
    }
}
