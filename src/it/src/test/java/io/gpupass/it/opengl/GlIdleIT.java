package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Time in which the GPU waits is no pass's time. */
@Alone
class GlIdleIT {
    private static Output output;

    @BeforeAll
    static void run() {
        output = GlForks.host(GlIdle.class).run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"between", "beforeSwap", "readBack", "sprites"})
    void theProgramsOwnTimeMakesItCpuBound(String scenario) {
        assertThat(withoutThePause(output, scenario).text("bound")).isEqualTo("cpu");
    }

    @Test
    void itIsNoDrawsTimeEither() {
        Output sampled = GlForks.host(GlIdle.class, "between", "beforeSwap")
                .options("draws=on")
                .run();

        assertThat(withoutThePause(sampled, "between").text("bound")).isEqualTo("cpu");
        assertThat(withoutThePause(sampled, "beforeSwap").text("bound")).isEqualTo("cpu");
    }

    @Test
    void theWorkOfTheDriversOwnThreadIsNoPassesTime() {
        Output threaded = GlForks.host(GlIdle.class, "sprites")
                .env("mesa_glthread", "true")
                .run();

        assertThat(withoutThePause(threaded, "sprites").text("bound")).isEqualTo("cpu");
    }

    @Test
    void timeThatCannotBeSeparatedIsAnUpperBoundAndNeverMakesItGpuBound() {
        Report totals = withoutThePause(output, "eagerGpu");

        assertThat(output.messages("upper bounds")).hasSize(1);
        assertThat(totals.entry("scene").number("maxMs")).isGreaterThanOrEqualTo(GlIdle.SHORT_PAUSE_MS);
        assertThat(totals.number("busyMs")).isLessThan(totals.entry("scene").number("totalMs") / 2);
        assertThat(totals.text("bound")).isIn("cpu", "unknown");
    }

    @ParameterizedTest
    @CsvSource({"mesh, buildMesh", "upload, uploadTexture", "firstDraw, drawExplosion"})
    void aStutterInsideAPassIsNotBlamedOnItAndKeepsItsStack(String scenario, String method) {
        CompositeData hitch = output.bean(scenario).report("LastHitch").data();

        assertThat(hitch.get("cause")).isEqualTo("cpu");
        assertThat((String[]) hitch.get("stack")).anyMatch(frame -> frame.contains(method));
        assertThat(output.totals(scenario).entry("scene").number("maxMs")).isLessThan(GlIdle.STUTTER_MS / 2.0);
    }

    @ParameterizedTest
    @CsvSource({"waitInWindow, present", "waitInBlit, present", "waitInFirst, unknown", "waitInError, unknown"})
    void theWaitForTheDisplayIsNoWorkOfThePassOrTheProgram(String scenario, String bound) {
        assertThat(withoutThePause(output, scenario).text("bound")).isEqualTo(bound);
    }

    private static Report withoutThePause(Output run, String scenario) {
        GlForks.assertClean(run, scenario);
        Report totals = run.totals(scenario);
        assertThat(totals.frames()).isEqualTo(GlIdle.FRAMES);
        assertThat(totals.droppedPasses()).isZero();
        assertThat(totals.number("occupancyMs") / GlIdle.FRAMES).isPositive().isLessThan(GlIdle.PAUSE_MS / 4.0);
        return totals;
    }
}
