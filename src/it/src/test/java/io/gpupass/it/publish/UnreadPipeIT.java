package io.gpupass.it.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.cli.Recorded;
import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import io.gpupass.it.hosts.Steady;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Launchers that do not read the program's standard error, read it late, or append it to a file. */
class UnreadPipeIT {
    private static final int HELD_FROM_BYTES = 16 << 10;

    @TempDir
    Path folder;

    @Test
    void aPipeThatIsNeverReadKeepsRoomForTheHostAndTheLostLinesAreCounted() throws Exception {
        try (RandomAccessFile pipe = pipe()) {
            Output output =
                    launch(Fork.host(Chatty.class)).options("interval=1").run();
            String text = drain(pipe);

            assertThat(output.fact("written")).isEqualTo("true");
            assertThat(output.totals("end").frames()).isEqualTo(Flood.FRAMES);
            assertThat(output.bean("end").status()).containsPattern("\\d+ log lines were lost .* an unread pipe");
            assertThat(text).contains(Chatty.LINE);
            Matcher last = Pattern.compile("Standard error is not being read: (\\d+) lines")
                    .matcher(text);
            assertThat(last.find()).isTrue();
            assertThat(Long.parseLong(last.group(1)) + text.lines().count()).isGreaterThan(Flood.FRAMES);
        }
    }

    @Test
    void aLateReaderGetsEveryLineAlsoWithALogbackFile() throws Exception {
        StringBuilder text = new StringBuilder();
        try (RandomAccessFile pipe = pipe();
                Running host = launch(Fork.host(Recorded.class, "600", "stdin"))
                        .options("interval=1,logback=" + Built.ROOT.resolve("logback.xml"))
                        .start()) {
            host.await(output -> output.stdout().contains("drawn") && unread(pipe) >= HELD_FROM_BYTES);
            assertThat(unread(pipe)).isLessThan(HELD_FROM_BYTES + 1_024);
            host.await(any -> text.append(drain(pipe)).indexOf("[GPU-PASS f#590]") >= 0);
            host.finish();
            text.append(drain(pipe));
        }
        assertThat(passLines(text.toString())).isEqualTo(600);
    }

    @Test
    void aLongFileThatIsAppendedToLosesNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("stderr"), "earlier\n".repeat(HELD_FROM_BYTES));

        launch(Fork.host(Steady.class, "300")).options("interval=1").run();

        assertThat(passLines(Files.readString(file))).isEqualTo(300);
    }

    private static long passLines(String text) {
        return text.lines().filter(line -> line.startsWith("[GPU-PASS f#")).count();
    }

    private Fork launch(Fork fork) throws IOException {
        Path launcher = Files.createDirectory(folder.resolve("bin")).resolve("java");
        Files.writeString(
                launcher,
                "#!/bin/sh\nexec '%s/bin/java' \"$@\" 2>>'%s/stderr'\n".formatted(Java.CURRENT.home(), folder));
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
        return fork.javaHome(folder);
    }

    private RandomAccessFile pipe() throws IOException, InterruptedException {
        String path = folder.resolve("stderr").toString();
        assertThat(new ProcessBuilder("mkfifo", path).start().waitFor()).isZero();
        return new RandomAccessFile(path, "rw");
    }

    private static int unread(RandomAccessFile pipe) {
        try {
            return new FileInputStream(pipe.getFD()).available();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String drain(RandomAccessFile pipe) {
        byte[] bytes = new byte[unread(pipe)];
        try {
            pipe.readFully(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new String(bytes, UTF_8);
    }
}
