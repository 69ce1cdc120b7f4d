package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A pass is what the user would call one. */
class GlTargetsIT {
    private static Output output;

    @BeforeAll
    static void run() {
        output = GlForks.host(GlTargets.class).run();
    }

    private static Report totals(String scenario) {
        GlForks.assertClean(output, scenario);
        return output.totals(scenario);
    }

    @ParameterizedTest
    @ValueSource(strings = {"attachments", "levels", "drawBuffer", "drawBuffers", "namedDrawBuffers", "pingPong"})
    void codeThatChoosesAnotherTargetBeginsAPass(String scenario) {
        totals(scenario)
                .assertExactly(FRAMES, Map.of("GlTargets.shadows", 1, "GlTargets.lighting", 1, "GlTargets.bloom", 1));
    }

    @Test
    void drawsBetweenReadBacksAreOneEntry() {
        totals("reads")
                .assertExactly(
                        FRAMES,
                        Map.of(
                                "GlTargets.drawAndRead",
                                GlTargets.READS,
                                "GlTargets.drawAndRead (transfer)",
                                GlTargets.READS));
    }

    @Test
    void aSceneThatWidgetsInterruptIsOneEntry() {
        totals("widgets").assertExactly(FRAMES, Map.of("GlTargets.world", 5, "GlTargets.widget", 4));
    }

    @ParameterizedTest
    @CsvSource({"nestedGroups, GlTargets.afterClear", "rootGroup, game"})
    void nestedGroupsHaveTheirTimes(String scenario, String pass) {
        assertThat(totals(scenario)
                        .assertExactly(FRAMES, Map.of(pass, 1))
                        .entry(pass)
                        .parts())
                .allMatch(part -> part.passes() == FRAMES && part.totalMs() > 0)
                .extracting(Report.Entry::label)
                .containsExactlyInAnyOrder("world/terrain", "world/water", "hud");
    }

    @Test
    void theExtensionsCopiesAndReadsAreTransfers() {
        Report totals = totals("extCopies").assertExactly(FRAMES, Map.of("scene", 1, "copy", 1, "read", 1));

        assertThat(totals.entry("copy").text("kind")).isEqualTo("transfer");
        assertThat(totals.entry("read").text("kind")).isEqualTo("transfer");
    }

    @Test
    void pathsAreDraws() {
        totals("paths").assertExactly(FRAMES, Map.of("fill", 1, "stroke", 1));
    }

    @Test
    void aPassInAMultiviewFramebufferIsDroppedAndTheCauseIsSaid() {
        Report totals = totals("multiview");

        assertThat(totals.droppedPasses()).isEqualTo(FRAMES);
        assertThat(totals.entry("mirror").number("passes")).isEqualTo(FRAMES);
        assertThat(output.lines("[GPU-PASS] Passes were dropped"))
                .singleElement()
                .asString()
                .contains("several views");
    }

    @Test
    void anUploadSplitsNoPassAndTheClearOfABufferIsATransfer() {
        Report totals = totals("bufferClears").assertExactly(FRAMES, Map.of("scene", 1, "zero", 1));

        assertThat(totals.entry("zero").text("kind")).isEqualTo("transfer");
    }
}
