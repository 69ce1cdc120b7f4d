package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.json.Json;

/** Every command that reads recordings opens the one that release 0.1.0 made: 100 frames of the demo. */
class FixtureIT {
    private static final String FILE = Built.ROOT
            .resolve("agent/src/test/resources/io/gpupass/cli/format-1.jfr")
            .toString();

    private static Output run(String command, String... options) {
        return Fork.cli(command, FILE).args(options).run();
    }

    @Test
    void summaryHasEveryPass() {
        assertThat(Recordings.passes(Recordings.summary(Path.of(FILE))))
                .isEqualTo(Map.of("shadow", 300L, "bloom", 500L, "geometry", 100L, "composite", 100L));
    }

    @Test
    void reportHasTheTotals() {
        assertThat(run("report", "-o", "-").stdout()).contains("\"totalMs\":8385.667393", "Renderer.shadowStage");
    }

    @Test
    void traceHasEveryPass() {
        Map<String, Object> trace = new Json().toType(run("trace", "-o", "-").stdout(), Json.MAP_TYPE);

        assertThat((List<?>) trace.get("traceEvents")).filteredOn("cat", "pass").hasSize(1_000);
    }

    @Test
    void flameShowsThePassesAndAHint() {
        Output collapsed = run("flame", "--format", "collapsed", "-o", "-");

        assertThat(collapsed.stdout().lines())
                .containsExactly("bloom 49291135", "composite 2820065", "geometry 23552587", "shadow 83856674");
        assertThat(collapsed.stderr()).contains("draws=on");
        assertThat(run("flame", "--base", FILE, "-o", "-").stdout()).contains("<html", "geometry");
    }

    @Test
    void compareJudgesItsWorkAndFindsItTooShortForTime() {
        assertThat(run("compare", FILE, "--by", "work", "--threshold", "0").stdout())
                .contains("All 15 counts are unchanged.", "Draws and other calls were not judged");

        Output byTime = Fork.cli("compare", FILE, FILE).allowAnyExit().run();
        assertThat(byTime.exit()).isEqualTo(2);
        assertThat(byTime.stderr()).contains("only 100 frames");
    }
}
