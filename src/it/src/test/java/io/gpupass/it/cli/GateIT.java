package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Regressions that {@code compare} must not let through. Every game here begins with a long splash screen. */
class GateIT {
    @TempDir
    static Path folder;

    @BeforeAll
    static void recordBase() {
        record("base");
    }

    private static String record(String... changes) {
        String file = String.join("-", changes) + ".jfr";
        Fork.host(Gated.class, changes)
                .options("stats=on,record=" + file)
                .in(folder)
                .withoutValidation()
                .run();
        return file;
    }

    private static Output compare(int exit, String... words) {
        Output output =
                Fork.cli("compare").args(words).in(folder).allowAnyExit().run();
        assertThat(output.exit()).as(output.toString()).isEqualTo(exit);
        return output;
    }

    @Test
    void aPassThatGrewAndChangedItsNameFails() {
        assertThat(compare(1, "base.jfr", record("extra")).stdout())
                .containsPattern("SLOWER  \\(GPU busy, while main runs\\)")
                .contains("New passes: shadow 2048.", "Passes that are gone: shadow 512.");
    }

    @Test
    void aSlowerPassFailsByTimeAndItsUnchangedWorkPasses() {
        String slower = record("slower");

        assertThat(compare(1, "base.jfr", slower).stdout()).contains("Regression: main is ");
        assertThat(compare(0, "base.jfr", slower, "--by", "work", "--threshold", "0")
                        .stdout())
                .contains("All 17 counts are unchanged.")
                .doesNotContain("not judged", "Only passes");
    }

    @Test
    void aGameBehindALauncherThatLosesFrameRateFailsByFrame() {
        String base = record("launcher");
        String late = record("launcher", "late");

        assertThat(compare(1, base, late, "--by", "frame").stdout())
                .containsSubsequence("Device 1:", "Device 2:", "new pace: ", "Regression: frames a second went from ");
        assertThat(compare(0, late, late, "--by", "frame").stdout()).doesNotContain("WORSE");
        assertThat(compare(0, base, late, "--by", "work", "--device", "2").stdout())
                .contains("125 frames")
                .doesNotContain("Device");
    }

    @Test
    void twoPercentMoreFragmentsFailAtAThresholdOfOne() {
        assertThat(compare(1, "base.jfr", record("more"), "--by", "work", "--threshold", "1")
                        .stdout()
                        .lines()
                        .filter(line -> line.startsWith("Regression")))
                .hasSize(3)
                .allMatch(line -> line.matches("Regression: main has .*\\(\\+2.0%, threshold 1%\\)."))
                .anyMatch(line -> line.contains("fragment invocations"));
    }

    @Test
    void aTransferHasNothingToCountAndAPassWithoutStatisticsIsNamed() {
        Output output = compare(1, record("mixed", "fill"), record("mixed", "twice"), "--by", "work");

        assertThat(output.stdout())
                .containsPattern("\\+100\\.0% +MORE +fragment invocations  bloom")
                .contains("Invocations were not judged where a run has no statistics: world.");
        assertThat(output.stderr()).doesNotContain("estimates");
    }

    @Test
    void aJobWithMoreSubmitsCannotBeCompared() {
        assertThat(compare(2, record("job"), record("job", "longer")).stderr())
                .hasLineCount(1)
                .contains("frame=Class.method", "result is in 20.0%", "5.9%");
    }

    @Test
    void aVerdictThatCannotBeWrittenIsNoSuccess() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Java.CURRENT.home().resolve("bin/java").toString(),
                        "-jar",
                        Built.AGENT_JAR.toString(),
                        "compare",
                        "base.jfr",
                        "base.jfr")
                .directory(folder.toFile())
                .redirectOutput(new File("/dev/full"))
                .start();

        assertThat(process.errorReader().lines()).containsExactly("gpupass: standard output cannot be written");
        assertThat(process.waitFor()).isEqualTo(2);
    }
}
