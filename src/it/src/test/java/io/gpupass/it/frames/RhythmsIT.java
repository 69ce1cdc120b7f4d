package io.gpupass.it.frames;

import static io.gpupass.it.frames.Rhythms.FRAMES;
import static io.gpupass.it.frames.Rhythms.HIDDEN;
import static io.gpupass.it.frames.Rhythms.JOBS;
import static io.gpupass.it.frames.Rhythms.STEPS;
import static io.gpupass.it.frames.Rhythms.UPLOADS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each program gets its true frames, and every pass that it submits is timed or set aside. */
@Alone
class RhythmsIT {
    private static final Map<String, Integer> SCENE = Map.of("shadow", 1, "gbuffer", 1, "bloom", 1);
    private static final String ONLY_SCENE = "[[shadow, gbuffer, bloom]]";

    private static Output output;
    private static Path recording;

    @BeforeAll
    static void fork(@TempDir Path directory) {
        recording = directory.resolve("run.jfr");
        output = Fork.host(Rhythms.class)
                .options("record=" + recording)
                .withDisplay()
                .run();
    }

    @Test
    void aJobOfManySubmitsLosesNoneAndGetsOneSuggestion() {
        Report totals = output.totals("chain");
        assertThat(totals.passes()).isEqualTo(Map.of("gbuffer", (long) JOBS * STEPS, "heavy", (long) JOBS));
        assertThat(totals.frames()).isEqualTo(JOBS * (STEPS + 1));
        assertThat(output.messages("set frame=Class.method")).hasSize(1);
        assertThat(output.bean("chain").status()).contains("frame=Class.method");
    }

    @Test
    void aThreadThatOnlyPresentsEndsOneFrameEachTime() {
        output.totals("presenter").assertExactly(FRAMES, SCENE);
        assertThat(output.fact("presenter")).isEqualTo(ONLY_SCENE);
    }

    @Test
    void aPresentsSemaphoreSaysWhereItsFrameEnds() {
        output.totals("semaphores").assertExactly(FRAMES, Map.of("sky", 2, "shadow", 1, "gbuffer", 1, "bloom", 1));
        assertThat(output.fact("semaphores")).isEqualTo("[[sky, shadow, gbuffer, bloom, sky]]");
    }

    @Test
    void theSwapchainThatPresentsMostEndsTheFramesAndIsNamed() {
        output.totals("windows").assertExactly(FRAMES, SCENE);
        assertThat(output.fact("windows")).isEqualTo(ONLY_SCENE);
        assertThat(output.messages("swapchains")).singleElement().asString().contains("number 2 in the order");
    }

    @Test
    void whatAMinimisedWindowDrawsIsCountedAndSetAside() {
        output.totals("minimised").assertExactly(2 * FRAMES, SCENE);
        int hidden = SCENE.size() * (HIDDEN + 1);
        assertThat(output.messages("Set aside.*: " + hidden + ", of which " + hidden + " were not timed"))
                .hasSize(1);
        assertThat(output.fact("minimised")).isEqualTo(ONLY_SCENE);
        assertThat(output.messages("Presents have stopped")).hasSize(1);
        assertThat(output.fact("hidden status")).contains("Presents have stopped");
    }

    @Test
    void nothingIsDropped() {
        assertThat(output.messages("dropped|queries=|slots=|skewed")).isEmpty();
    }

    @Test
    void theTotalsKeepAOneOffPassAndLeaveOutWhatIsSetAside() {
        long frames = FRAMES;
        assertThat(output.totals("loading").passes())
                .isEqualTo(Map.of("prefilter", 1L, "shadow", frames, "gbuffer", frames, "bloom", frames));
    }

    @Test
    void theTableAtExitListsBothApartWithTheirTime() {
        assertListedApart(output.messages());
    }

    @Test
    void soDoesTheSummary() {
        assertListedApart(
                Fork.cli("summary", recording.toString()).run().stdout().lines().toList());
    }

    @Test
    void theCsvGivesThemColumnsOfTheirOwn() {
        List<String> rows = Fork.cli("summary", recording.toString(), "--format", "csv")
                .run()
                .stdout()
                .lines()
                .toList();

        assertThat(rows.get(0)).endsWith(",oneOff,setAsidePasses,setAsideMs,draws,dispatches,width,height");
        assertThat(rows)
                .anyMatch(row -> row.matches("prefilter,render," + FRAMES + ",1,.*,1,,,,,\\d+,\\d+"))
                .anyMatch(row -> row.matches("upload,transfer,,,.*," + UPLOADS + ",[\\d.]+,,,,"));
    }

    private static void assertListedApart(List<String> lines) {
        String time = " *(?=[\\d.]*[1-9])\\d+\\.\\d+ +";
        assertThat(lines).filteredOn(line -> line.endsWith("prefilter")).hasSize(1);
        assertThat(String.join("\n", lines))
                .containsPattern("One-off passes.*\n.*ms in all.*\n" + time + "1 +render +prefilter\n+Set aside.*: "
                        + (UPLOADS + 1) + "\\.\n")
                .containsPattern("\n" + time + UPLOADS + " +transfer +upload\\b")
                .containsPattern("\n" + time + "1 +render +screenshot\\b");
    }
}
