package io.gpupass.it.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.hosts.Steady;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoggingIT {
    @TempDir
    Path folder;

    /** The repository's file with its rolling appender in use, as its comments tell users to. */
    private static String rolling() throws IOException {
        return Files.readString(Built.ROOT.resolve("logback.xml"))
                .replaceAll("(?s)<!-- To roll[^\n]*\n(.*?)-->", "$1")
                .replace("ref=\"console\"", "ref=\"file\"");
    }

    private Path writingTo(Path file) throws IOException {
        return Files.writeString(folder.resolve("log.xml"), """
                <configuration>
                  <appender name="file" class="ch.qos.logback.core.FileAppender">
                    <file>FILE</file>
                    <encoder><pattern>%msg%n</pattern></encoder>
                  </appender>
                  <root level="INFO"><appender-ref ref="file"/></root>
                </configuration>
                """.replace("FILE", file.toString()));
    }

    @Test
    void badOptionsAreWarningsAndTheGoodOnesApply() {
        Output output = Fork.host(Steady.class, "30")
                .options("INTERVAL=10,queries=7,colour=red,logback=missing.xml")
                .env("GPU_PASS_INTERVAL", "5")
                .env("GPU_PASS_DETAIL", " \"On\" ")
                .env("GPU_PASS_SLOTS", "many")
                .run();
        for (String bad : List.of("queries=7", "colour=red", "logback=missing.xml", "GPU_PASS_SLOTS=many")) {
            assertThat(output.messages(bad)).as("%s in %s", bad, output).hasSize(1);
        }
        assertThat(output.passLines()).map(PassLine::frame).containsExactly(10L, 20L, 30L);
        assertThat(output.lines("[GPU-FRAME")).hasSize(3);
    }

    @Test
    void aTimedIntervalReportsEveryFrameButThoseOfTheLastWindow() {
        Output output = Fork.host(Steady.class, "300").options("interval=10ms").run();
        assertThat(output.passLines()).hasSizeGreaterThan(1);
        assertThat(output.passLines().stream().mapToLong(PassLine::frames).sum())
                .isEqualTo(output.passLines().get(output.passLines().size() - 1).frame());
    }

    @Test
    void aUsersFileRollsEveryLineToDisk() throws IOException {
        Path file =
                Files.writeString(folder.resolve("my log, a=b.xml"), rolling().replace("10MB", "4KB"));
        Output output = Fork.host(Steady.class, "200")
                .options("interval=1")
                .env("GPU_PASS_LOGBACK", file.toString())
                .in(folder)
                .run();
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> logs = files.filter(it -> it.toString().endsWith(".log")).toList();
            assertThat(logs).as("%s", output).hasSizeGreaterThan(1);
            for (Path log : logs) {
                lines.addAll(Files.readAllLines(log));
            }
        }
        assertThat(lines).filteredOn(line -> line.contains("[GPU-PASS f#")).hasSize(200);
        assertThat(lines).anyMatch(line -> line.contains("Whole run"));
        assertThat(output.stdout() + output.stderr()).doesNotContain("[GPU-");
    }

    @Test
    void anAppenderThatHangsStopsNeitherHostNorTimingNorJmxNorTheExit() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        try (RandomAccessFile neverRead = new RandomAccessFile(pipe.toFile(), "rw")) {
            Output output = Fork.host(Flood.class, "count")
                    .options("interval=1,logback=" + writingTo(pipe))
                    .run();
            assertThat(output.totals("end").frames()).isEqualTo(Flood.FRAMES);
            assertThat(output.fact("heard")).isEqualTo(Integer.toString(Flood.FRAMES));
            assertThat(output.bean("end").status()).containsPattern("\\d+ log lines were lost");
            assertThat(output.messages()).singleElement().asString().containsPattern("\\d+ lines were not written");
            assertThat(neverRead.readLine()).startsWith("[GPU-PASS");
        }
    }

    @Test
    void aFullDiskIsSaidOnce() throws IOException {
        Output output = Fork.host(Steady.class, "30")
                .options("interval=1,logback=" + writingTo(Path.of("/dev/full")))
                .run();
        assertThat(output.messages()).singleElement().asString().contains("No space left");
        assertThat(output.totals("idle").frames()).isEqualTo(30);
    }

    @Test
    void aListenerThatHangsStopsNeitherHostNorTimingNorTheLogNorTheExit() {
        Output output = Fork.host(Flood.class, "hang").options("interval=1").run();
        assertThat(output.fact("heard")).isEqualTo("1");
        assertThat(output.passLines()).hasSize(Flood.FRAMES);
        assertThat(output.messages("listener is too slow")).hasSize(1);
        assertThat(output.bean("end").status()).containsPattern("\\d+ notifications were lost");
    }

    @Test
    void withoutTheXmlModuleAUsersFileIsOneWarningAndJmxStillWorks() {
        Output output = Fork.host(Steady.class, "60")
                .options("logback=" + Built.ROOT.resolve("logback.xml"))
                .jvm("--limit-modules=java.instrument,java.management,jdk.unsupported")
                .run();
        assertThat(output.messages("logback=.*java.xml")).hasSize(1);
        assertThat(output.passLines()).hasSize(1);
        assertThat(output.totals("idle").frames()).isEqualTo(60);
    }
}
