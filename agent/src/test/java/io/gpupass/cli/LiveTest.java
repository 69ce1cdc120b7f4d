package io.gpupass.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gpupass.options.Options;
import io.gpupass.recording.RecordPath;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveTest {
    @TempDir
    Path folder;

    @Test
    void aLineThatIsTooWideIsCutWhereItShows() {
        assertThat(LiveScreen.cutTo(10, "blocked=86.2ms")).isEqualTo("blocked=8\u2026");
        assertThat(LiveScreen.cutTo(5, "\u5f71\u5f71\u5f71")).isEqualTo("\u5f71\u5f71\u2026");
        assertThat(LiveScreen.cutTo(3, "\033[1mgpu\033[0m")).isEqualTo("\033[1mgpu\033[0m");
    }

    @Test
    void attachPassesOnItsOwnFolderAndVariables() throws IOException {
        Files.createFile(folder.resolve("log.xml"));
        AttachOptions options = AttachOptions.of(
                List.of("Record=my run.jfr,slots=8", "stats"),
                Map.of("GPU_PASS_LOGBACK", "log.xml", "GPU_PASS_SLOTS", "2", "GPU_PASS_DETAIL", "on"),
                folder,
                12);

        Options arrived = Options.parse(options.text(), Map.of());
        assertThat(arrived.record()).isEqualTo(folder.resolve("my run.jfr"));
        assertThat(arrived.logback()).isEqualTo(folder.resolve("log.xml"));
        assertThat(arrived.slots()).isEqualTo(8);
        assertThat(arrived.stats() && arrived.detail()).isTrue();
        assertThat(arrived.warnings()).isEmpty();
    }

    @Test
    void attachFillsInThatProcessAndLeavesItsOwnFolderAlone() throws IOException {
        Path odd = Files.createDirectory(folder.resolve("100%p"));
        AttachOptions options = AttachOptions.of(List.of("record=%p-%%p.jfr"), Map.of(), odd, 12);

        assertThat(options.record()).isEqualTo(odd.resolve("12-%p.jfr"));
        assertThat(RecordPath.expand(Options.parse(options.text(), Map.of()).record(), 34, Instant.EPOCH))
                .isEqualTo(options.record());
    }

    @Test
    void attachRefusesAMistakeInsteadOfDefaulting() {
        Map.of(
                        "slots=many", "slots=many is not understood",
                        "intervl=2s", "intervl=2s is unknown",
                        "record=no/run.jfr", "folder does not exist",
                        "logback=none.xml", "no such file")
                .forEach(
                        (word, cause) -> assertThatThrownBy(() -> AttachOptions.of(List.of(word), Map.of(), folder, 12))
                                .hasMessageContaining(cause)
                                .hasMessageEndingWith("Nothing was attached.")
                                .hasMessageNotContaining("Using"));
    }

    @Test
    void attachNeverReadsTwoWordsAsOneNumber() {
        assertThatThrownBy(() -> AttachOptions.of(List.of("interval=10", "500"), Map.of(), folder, 12))
                .hasMessageContaining("500 is unknown");
    }

    @Test
    void topTakesTheOneJvmOrListsThem() throws IOException {
        StringWriter out = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(out), stream -> false);

        assertThat(TopCommand.theOne(Map.of(12L, "game.jar"), terminal)).isEqualTo(12);
        assertThatThrownBy(() -> TopCommand.theOne(Map.of(), terminal)).hasMessageContaining("no JVM");
        assertThatThrownBy(() -> TopCommand.theOne(Map.of(12L, "game.jar", 34L, "tool.jar"), terminal))
                .hasMessageContaining("2 JVMs");
        assertThat(out.toString().lines()).containsExactlyInAnyOrder("12 game.jar", "34 tool.jar");
    }
}
