package io.gpupass.recording;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.options.Options;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunFolderTest {
    @Test
    void pathsWithACommaReachTheJvmAndItsMessagesComeBack() throws IOException {
        Path record = Path.of("a, b", "run.jfr").toAbsolutePath();
        Path logback = Path.of("my log, a=b.xml");
        try (RunFolder folder = new RunFolder("stats", record, logback, true)) {
            RunMember member = RunMember.join(folder.agentArgument());
            member.message("Careful.", true);

            assertThat(Options.parse(member.options(), member.variables()).record())
                    .isEqualTo(record);
            assertThat(member.logbackOr(logback)).isEqualTo(logback.toAbsolutePath());
            assertThat(folder.traces()).singleElement().extracting("warnings").isEqualTo(List.of("Careful."));
        }
    }

    @Test
    void aLineThatAJvmHasNotFinishedIsLeftOut() throws IOException {
        try (RunFolder folder = new RunFolder("", Path.of("run.jfr"), null, false)) {
            RunMember.join(folder.agentArgument());
            Path settings = Path.of(URI.create(folder.agentArgument().substring(RunFolder.ARGUMENT.length())));
            Files.writeString(
                    settings.resolveSibling(ProcessHandle.current().pid() + RunFolder.MESSAGES), "L\nR file:///ru");

            assertThat(folder.traces()).singleElement().matches(jvm -> jvm.hasLwjgl() && jvm.recording() == null);
        }
    }
}
