package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static io.gpupass.cli.Made.pass;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompareTest {
    @TempDir
    static Path folder;

    private static String base;
    private static String slower;

    @BeforeAll
    static void record() throws IOException {
        base = run("base.jfr", 300, 2 * MS, 2 * MS);
        slower = run("slower.jfr", 300, 2 * MS, 2 * MS * 112 / 100);
    }

    private static String run(String name, int frames, long warmUpNs, long shadowNs) throws IOException {
        return Made.write(folder.resolve(name), made -> {
            made.labels.name(0, "shadow").name(1, "main");
            for (int i = 0; i < frames; i++) {
                made.frameOf(i < 60 ? warmUpNs : shadowNs, 3 * MS);
            }
        });
    }

    @Test
    void namesTheSlowerPassAlone() {
        Ran ran = Ran.command("compare", base, slower);

        assertThat(ran.exit()).isEqualTo(1);
        assertThat(ran.out()).containsPattern("2.000 +2.240 +\\+12.0% +\u00b10.0% +SLOWER  shadow");
        assertThat(ran.out().lines().filter(line -> line.startsWith("Regression")))
                .containsExactly("Regression: shadow is 12.0% slower (noise \u00b10.0%, threshold 5%).");
        assertThat(ran.err()).isEmpty();
    }

    @Test
    void aFasterPassIsFine() {
        assertThat(Ran.command("compare", slower, base).fine()).contains("faster  shadow");
    }

    @Test
    void leavesOutTheWarmUpAndTakes120FramesButNot119() throws IOException {
        Ran.command("compare", base, run("cold.jfr", 120, 90 * MS, 2 * MS)).fine();
        Ran.command("compare", base, run("short.jfr", 119, MS, MS)).refused("short.jfr", "119 frames", "120");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "5|1",
                "5%|1",
                "11,9|1",
                "11.9 %|1",
                "0|1",
                ".5|1",
                "12,1|0",
                "+15|0",
                "' 15% '|0",
                "15\u00a0%|0",
                "\uff11\uff15\uff05|0"
            })
    void takesAThresholdAsPeopleTypeIt(String threshold, int exit) {
        assertThat(Ran.command("compare", base, slower, "--threshold", threshold)
                        .exit())
                .isEqualTo(exit);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-5", "five", "NaN", "1e9", "1,000", "", "5%%"})
    void refusesAnythingElse(String threshold) {
        Ran.command("compare", base, slower, "--threshold=" + threshold).refused("--threshold", "not a percentage");
    }

    @Test
    void listsPassesThatCameOrWentAndWarnsOfAnotherDeviceAndOfDrops() throws IOException {
        String other = Made.write(folder.resolve("other.jfr"), made -> {
            made.nextDevice("Other GPU");
            made.labels.name(0, "main").name(1, "bloom");
            for (int i = 0; i < 300; i++) {
                made.frame(i == 200 ? 1 : 0, pass(0, 0, 3 * MS), pass(1, 3 * MS, 9 * MS));
            }
        });

        Ran ran = Ran.command("compare", base, other);
        assertThat(ran.exit()).isEqualTo(1);
        assertThat(ran.out())
                .containsPattern("- +9.000 +new  bloom")
                .containsPattern("2.000 +- +gone  shadow")
                .contains("Regression: the GPU is busy for 140.0% longer", "New passes: bloom.", "gone: shadow.");
        assertThat(ran.err()).contains("devices differ", "Made GPU", "Other GPU", "1 dropped pass");
    }

    @Test
    void judgesOnlyTheBusyTimeWithoutAPassInCommon() throws IOException {
        String other = Made.write(folder.resolve("unrelated.jfr"), made -> {
            made.labels.name(0, "bloom");
            for (int i = 0; i < 300; i++) {
                made.frameOf(MS);
            }
        });

        Ran ran = Ran.command("compare", base, other);
        assertThat(ran.fine()).contains("faster  (GPU busy, all passes)").doesNotContain("No pass is slower");
        assertThat(ran.err()).contains("no pass runs steadily in both");
        assertThat(Ran.command("compare", other, base).exit()).isEqualTo(1);
    }
}
