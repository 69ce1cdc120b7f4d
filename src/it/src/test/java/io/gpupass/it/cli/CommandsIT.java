package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.json.Json;

class CommandsIT {
    @TempDir
    static Path folder;

    @BeforeAll
    static void record() {
        Fork.host(Recorded.class, "300").options("record=base.jfr").in(folder).run();
    }

    private static Fork cli(String... words) {
        return Fork.cli(words).in(folder);
    }

    @Test
    void compareCatchesASlowerPass() {
        Fork.host(Recorded.class, "heavy", "300")
                .options("record=new.jfr")
                .in(folder)
                .run();

        Output output = cli("compare", "base.jfr", "new.jfr").allowAnyExit().run();
        assertThat(output.exit()).as(output.toString()).isEqualTo(1);
        assertThat(output.stdout()).contains("Regression: shadow is ");
        // The other pass is left out, because a busy machine can change its time at will.
        assertThat(cli("compare", "new.jfr", "base.jfr").allowAnyExit().run().stdout())
                .containsPattern("(?m) -\\d\\d\\.\\d% .* shadow$")
                .doesNotContain("Regression: shadow");
        assertThat(cli("compare", "base.jfr", "new.jfr", "--threshold", "99999")
                        .run()
                        .stdout())
                .contains("No pass is slower by more than both 99999%");
    }

    @Test
    void traceHasASliceForEachPass() throws IOException {
        assertThat(cli("trace", "base.jfr").run().stdout()).isEqualTo("Wrote base.json\n");

        Map<String, Object> trace = new Json().toType(Files.readString(folder.resolve("base.json")), Json.MAP_TYPE);
        assertThat((List<?>) trace.get("traceEvents"))
                .filteredOn("cat", "pass")
                .hasSize(900)
                .extracting("name")
                .containsOnly("shadow", Recorded.ODD_LABEL);
    }

    @Test
    void printsUtf8AndDecimalPointsInAnyLocale() {
        for (String format : List.of("table", "csv")) {
            Output output = cli("summary", "base.jfr", "--format", format)
                    .env("LC_ALL", "C")
                    .jvm("-Duser.language=de")
                    .run();
            assertThat(output.stdout()).contains(Recorded.ODD_LABEL).containsPattern("0\\.\\d{3}");
        }
    }

    @Test
    void badInputIsOneLineAndStatus2() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "not a recording");
        Output foreign = cli("summary", "notes.txt").allowAnyExit().run();
        Output bare = cli("summary", "base.jfr")
                .jvm("--limit-modules=java.base,java.instrument")
                .allowAnyExit()
                .run();

        assertThat(List.of(foreign.exit(), bare.exit())).containsOnly(2);
        assertThat(foreign.stderr()).isEqualTo("gpupass: notes.txt: not a Flight Recorder file\n");
        assertThat(bare.stderr()).hasLineCount(1).contains("jdk.jfr");
    }

    @Test
    void answersVersionAndHelp() {
        assertThat(cli("--version").run().stdout()).matches("gpupass \\d+\\.\\d+\\.\\d+\\S*\n");
        assertThat(cli("--help").run().stdout())
                .contains("attach", "top", "summary", "report", "flame", "trace", "compare");
        assertThat(cli("compare", "--help").run().stdout()).contains("--threshold");
    }

    @Test
    void theJarCarriesTheLicencesThatItsNoticeNames() throws IOException {
        try (JarFile jar = new JarFile(Built.AGENT_JAR.toFile())) {
            String notice = new String(
                    jar.getInputStream(jar.getEntry("META-INF/THIRD-PARTY.txt")).readAllBytes(),
                    StandardCharsets.UTF_8);
            List<String> folders = Pattern.compile("(?m)^  (licenses/\\S+)$")
                    .matcher(notice)
                    .results()
                    .map(match -> "META-INF/" + match.group(1) + "/LICENSE")
                    .toList();

            assertThat(folders)
                    .hasSize(7)
                    .allMatch(name ->
                            jar.stream().anyMatch(entry -> entry.getName().startsWith(name)));
            assertThat(notice).contains("Logback", "Eclipse Public License", "JLine", "Redistribution and use");
        }
    }
}
