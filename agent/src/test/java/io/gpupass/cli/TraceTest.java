package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static io.gpupass.cli.Made.pass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest {
    @TempDir
    Path folder;

    @Test
    void hasASliceForEachPassOnItsQueueAndNoOverlapOnATrack() throws IOException {
        String run = Made.write(folder.resolve("run.jfr"), made -> {
            made.recording.enable("jdk.GCPhasePause");
            System.gc();
            made.labels.name(0, "a\"\\").name(1, "b").name(2, "async");
            made.frame(
                    0,
                    pass(0, 0, 4 * MS),
                    pass(1, MS, 5 * MS),
                    new Pass(2, PassKind.COMPUTE, 1, 2 * MS, 1_234, 1_234, 8, null, List.of(), List.of(), 0, 0, 0));
            made.recorder.hitch(
                    new Hitch(1, made.startNanos + 10 * MS, 10 * MS, MS, HitchCause.PASS, "b", 5 * MS, List.of()),
                    List.of());
        });

        List<Map<String, Object>> events =
                Ran.objects(Ran.command("trace", run, "-o", "-").json().get("traceEvents"));
        Map<Object, Object> tracks = events.stream()
                .filter(event -> event.get("name").equals("thread_name"))
                .collect(Collectors.toMap(
                        event -> event.get("tid"),
                        event -> Ran.object(event.get("args")).get("name")));
        List<Map<String, Object>> slices =
                events.stream().filter(event -> event.get("ph").equals("X")).toList();
        double frameStart = (double) slices.stream()
                .filter(slice -> slice.get("cat").equals("frame"))
                .findFirst()
                .orElseThrow()
                .get("ts");
        assertThat(slices)
                .filteredOn(slice -> !slice.get("cat").equals("gc"))
                .extracting(
                        slice -> tracks.get(slice.get("tid")),
                        slice -> slice.get("name"),
                        slice -> Math.round((double) slice.get("ts") - frameStart),
                        slice -> slice.get("dur"))
                .containsExactly(
                        tuple("Host", "hitch: pass b", 0L, 10_000.0),
                        tuple("Frames", "frame 1", 0L, 6_000.0),
                        tuple("Queue 0", "a\"\\", 0L, 4_000.0),
                        tuple("Queue 0, overlap 1", "b", 1_000L, 5_000.0),
                        tuple("Queue 1", "async", 2_000L, 1.234));
        assertThat(slices)
                .filteredOn("cat", "gc")
                .extracting(slice -> tracks.get(slice.get("tid")))
                .containsOnly("GC pauses");
    }

    @Test
    void anyViewerSeesAPassWhereItRanAndNotWhereItWasWritten() throws IOException {
        Instant[] start = new Instant[1];
        Path file = folder.resolve("run.jfr");
        Made.write(file, made -> {
            start[0] = Instant.now().minusNanos(System.nanoTime() - made.startNanos);
            made.number = 1_000;
            made.frame(0, pass(0, 2 * MS, 3 * MS));
        });

        RecordedEvent pass = RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().equals("gpupass.Pass"))
                .findFirst()
                .orElseThrow();
        assertThat(pass.getDuration().toNanos()).isCloseTo(3 * MS, within(MS / 100));
        assertThat(Duration.between(start[0], pass.getStartTime()).toMillis()).isCloseTo(10_002, within(200L));
    }
}
