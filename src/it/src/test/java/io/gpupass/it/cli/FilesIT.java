package io.gpupass.it.cli;

import static io.gpupass.it.cli.Recordings.assertWhole;
import static io.gpupass.it.cli.Recordings.summary;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No recording is lost to another process or to a file that cannot be replaced. */
class FilesIT {
    @TempDir
    Path folder;

    private Running start(String record, String frames) {
        return Fork.host(Recorded.class, frames, "stdin")
                .options("record=" + record)
                .in(folder)
                .withoutValidation()
                .start();
    }

    private List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    @Test
    void twoJvmsWithOnePathKeepBothRecordingsWhichCannotBeJoined() throws IOException {
        Path file = Files.writeString(folder.resolve("run.jfr"), "an earlier run");
        Path other;
        try (Running first = start("run.jfr", "3");
                Running second = start("run.jfr", "5")) {
            first.await("Recording to");
            second.await("Recording to");
            other = folder.toRealPath().resolve("run-" + second.pid() + ".jfr");

            assertThat(first.finish().messages("^(Wrote|Kept)")).containsExactly("Wrote run.jfr.");
            assertThat(second.finish().messages("^(Wrote|Kept)"))
                    .singleElement()
                    .asString()
                    .contains(other.toString(), "another process has written");
        }
        assertThat(names()).hasSize(2);
        assertWhole(summary(file), 3);
        assertWhole(summary(other), 5);

        long firstBytes = Files.size(file);
        Files.write(file, Files.readAllBytes(other), StandardOpenOption.APPEND);
        Output joined = Fork.cli("summary", file.toString()).allowAnyExit().run();
        assertThat(joined.exit()).isEqualTo(2);
        assertThat(joined.stderr()).hasLineCount(1).contains("several runs", "byte " + firstBytes);
    }

    @Test
    void placeholdersAreFilledInAndARefusedRenameKeepsTheRecording() throws IOException {
        try (Running host = start("%p_%t_5%%.jfr", "4")) {
            String name =
                    host.await("Recording to").messages("^Recording to").get(0).split("[ ,]", -1)[2];
            assertThat(name).matches(host.pid() + "_20\\d\\d(_\\d\\d){5}_5%\\.jfr");
            // No system renames a file over a folder, and Windows refuses in the same way while the old file is open.
            Files.createDirectory(folder.resolve(name));
            String kept = name.replace(".jfr", "-" + host.pid() + ".jfr");

            assertThat(host.finish().messages("^(Wrote|Kept|Could)"))
                    .singleElement()
                    .asString()
                    .contains("Kept the recording as", kept);
            assertThat(names()).containsExactlyInAnyOrder(name, kept);
            assertWhole(summary(folder.resolve(kept)), 4);
        }
    }

    @Test
    void aFileThatIsWrittenBeforeTheProgramLoadsLwjglIsKeptToo() throws IOException {
        try (Running late = Fork.host(Late.class, "2")
                .options("record=run.jfr")
                .in(folder)
                .withoutValidation()
                .start()) {
            late.await("started");
            Path file = Files.writeString(folder.resolve("run.jfr"), "another run");

            assertThat(late.finish().messages("^(Wrote|Kept)"))
                    .singleElement()
                    .asString()
                    .contains("another process has written");
            assertThat(file).hasContent("another run");
        }
    }
}
