package io.gpupass.it.cli;

import static io.gpupass.it.cli.Recordings.assertWhole;
import static io.gpupass.it.cli.Recordings.summary;
import static io.gpupass.it.cli.Recordings.tool;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RecordIT {
    private static final String SECRET = "hunter2-secret";
    private static final String STARTED = "Recording to ";

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void chooseFile() {
        file = folder.resolve("a run.jfr");
    }

    private Fork host(String... words) {
        return Fork.host(Recorded.class, words)
                .env("TOKEN", SECRET)
                .jvm("-Dtoken=" + SECRET, "-Djava.io.tmpdir=" + folder);
    }

    private Fork recording(String... words) {
        return host(words).options("record=" + file);
    }

    @ParameterizedTest
    @CsvSource({"CURRENT, calibrated", "JAVA25, estimated"})
    void holdsEveryFrameOnTheJvmsClockAndNoSecret(Java java, String clock) throws IOException {
        Files.writeString(file, "an earlier run");
        Output output;
        try (Running host = recording("40", "stdin")
                .on(java)
                .jvm("-Dplain=" + clock.equals("estimated"))
                .start()) {
            host.await(STARTED);
            host.send("stall\ngc\nstall\n45");
            output = host.finish();
        }

        assertThat(output.messages("^Wrote")).containsExactly("Wrote " + file + ".");
        assertThat(output.stdout()).isEqualTo("drawn 40.\ndrawn 85.\n");
        assertWhole(summary(file), 85);
        assertWhole(summary(file, Java.JAVA25), 85);
        assertThat(Files.readString(file, ISO_8859_1)).doesNotContain(SECRET, folder.toString());
        Map<String, List<RecordedEvent>> events = Recordings.events(file);
        assertThat(events.keySet()).allMatch(type -> type.matches("gpupass\\..*|jdk\\.(GC|Garbage).*"));
        assertThat(events.get("gpupass.Pass")).hasSize(3 * 85);
        assertThat(events.get("gpupass.Device"))
                .allMatch(device -> device.getString("clock").equals(clock));
        RecordedEvent gc = events.get("jdk.GarbageCollection").stream()
                .filter(event -> event.getString("cause").equals("System.gc()"))
                .findFirst()
                .orElseThrow();
        Instant pause = gc.getStartTime().plus(gc.getDuration().dividedBy(2));
        assertThat(events.get("gpupass.Pass"))
                .allMatch(pass -> pass.getStartTime().isBefore(pause) == (pass.getLong("frame") <= 40));
    }

    @Test
    void isWholeAfterASignal() {
        try (Running host = recording("stdin").start()) {
            host.await(STARTED);
            host.send("70");
            host.await("drawn 70.");
            tool(
                    "jcmd",
                    Long.toString(host.pid()),
                    "JFR.dump",
                    "name=gpupass",
                    "filename=" + folder.resolve("now.jfr"));
            assertThat(host.terminate().stdout()).isEqualTo("drawn 70.\n");
        }
        assertWhole(summary(file), 70);
        assertThat(folder.resolve("now.jfr")).isNotEmptyFile();
    }

    @Test
    void isWholeWhenTheProgramEndsAtOnce() {
        recording("1").withoutValidation().run();
        assertWhole(summary(file), 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"CURRENT", "JAVA25"})
    void afterAKillTheOldFileStandsAndTheFramesAreWhereTheLogSaid(Java java) throws IOException {
        Files.writeString(file, "an earlier run");
        Path remains;
        try (Running host = recording("50", "stdin").on(java).start()) {
            remains = Path.of(host.await(STARTED).messages(STARTED).get(0).replaceAll(".* is in (.*)\\.$", "$1"));
            host.await(ignored -> Fork.cli("summary", remains.toString())
                    .allowAnyExit()
                    .run()
                    .stdout()
                    .contains("50 frames"));
            host.kill();
        }

        assertThat(file).hasContent("an earlier run");
        assertWhole(summary(remains), 50);
        Path assembled = folder.resolve("assembled.jfr");
        tool("jfr", "assemble", remains.toString(), assembled.toString());
        assertThat(Fork.cli("summary", assembled.toString()).run().stdout()).contains("50 frames", "never finished");
    }

    @Test
    void aRunWithoutFramesLeavesTheOldFileAndTheHostsLogging() throws IOException {
        Files.writeString(file, "an earlier run");
        try (Running host = recording("logging").start()) {
            host.await(STARTED);
            Output output = host.finish();
            assertThat(output.fact("logManager")).isEqualTo("OwnLogManager");
            assertThat(output.messages("left as it was")).hasSize(1);
        }
        assertThat(file).hasContent("an earlier run");
    }

    @ParameterizedTest
    @EnumSource(names = {"CURRENT", "JAVA25"})
    void theUsersOwnRecordingHasTheEventsAndItsSecretsStayOutOfOurs(Java java) throws IOException {
        Path own = folder.resolve("own.jfr");
        try (Running host = recording("stdin")
                .on(java)
                .jvm("-XX:StartFlightRecording=filename=" + own)
                .start()) {
            host.await(STARTED);
            host.send("spawn\n30");
            host.await("drawn 30.");
            // A dump begins a new chunk.
            tool(
                    "jcmd",
                    Long.toString(host.pid()),
                    "JFR.dump",
                    "name=gpupass",
                    "filename=" + folder.resolve("now.jfr"));
            host.send("spawn\n35\nexit");
            host.finish();
        }

        assertWhole(summary(own), 65);
        assertWhole(summary(file), 65);
        assertThat(Files.readString(own, ISO_8859_1)).contains("--password=" + SECRET);
        Map<String, List<RecordedEvent>> events = Recordings.events(file);
        assertThat(events.keySet())
                .allMatch(type -> type.matches("gpupass\\..*|jdk\\.(GCPhasePause|GCHeapSummary|GarbageCollection)"));
        assertThat(events.get("gpupass.Pass"))
                .extracting(pass -> pass.getString("label"))
                .containsOnly("shadow", Recorded.ODD_LABEL);
        assertThat(Files.readString(file, ISO_8859_1).contains(SECRET)).isFalse();
        assertThat(tool("jfr", "print", "--events", "gpupass.Pass", file.toString()))
                .contains("label = \"shadow\"");
    }

    @Test
    void aRecordingStartedAtLaunchNeedsNoOption() {
        host("65").jvm("-XX:StartFlightRecording=filename=" + file).run();
        assertWhole(summary(file), 65);
    }

    @Test
    void flightRecorderSleepsUntilJcmdAndEachLateRecordingKnowsTheNames() {
        Path second = folder.resolve("second.jfr");
        try (Running host = host("60", "stdin").start()) {
            String pid = Long.toString(host.pid());
            host.await("f#60]");
            assertThat(tool("jcmd", pid, "Thread.print"))
                    .contains("gpupass-timing")
                    .doesNotContain("JFR", "gpupass-record");
            tool("jcmd", pid, "JFR.start", "name=first");
            host.send("60");
            host.await("f#120]");
            tool("jcmd", pid, "JFR.stop", "name=first");
            tool("jcmd", pid, "JFR.start", "filename=" + second);
            host.send("30");
            host.finish();
        }
        assertWhole(summary(second), 30);
    }

    @Test
    void aPathThatCannotBeWrittenIsOneWarning() {
        Output output =
                host("60").options("record=" + folder.resolve("no/run.jfr")).run();

        assertThat(output.messages("record"))
                .singleElement()
                .asString()
                .contains("no/run.jfr", "folder does not exist");
        assertThat(output.passLines()).hasSize(1);
    }

    @Test
    void aRuntimeWithoutFlightRecorderIsOneWarning() {
        String modules = "--limit-modules=java.base,java.instrument,jdk.management,jdk.unsupported";
        Output output = recording("60").jvm(modules).run();

        assertThat(output.messages("record")).singleElement().asString().contains("no Flight Recorder");
        assertThat(output.passLines()).hasSize(1);
        assertThat(file).doesNotExist();
    }
}
