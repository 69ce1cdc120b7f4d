package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.openqa.selenium.json.Json;

/** Reads recordings as users do: through the command line, and through the JDK's parser. */
final class Recordings {
    private Recordings() {}

    static Map<String, Object> summary(Path recording) {
        return summary(recording, Java.CURRENT);
    }

    static Map<String, Object> summary(Path recording, Java java) {
        String json = Fork.cli("summary", recording.toString(), "--format", "json")
                .on(java)
                .run()
                .stdout();
        return new Json().toType(json, Json.MAP_TYPE);
    }

    static Map<Object, Object> passes(Map<String, Object> summary) {
        return ((List<?>) summary.get("entries"))
                .stream()
                        .map(entry -> (Map<?, ?>) entry)
                        .collect(Collectors.toMap(entry -> entry.get("label"), entry -> entry.get("passes")));
    }

    /** Exactly this many frames of {@link Recorded}. */
    static void assertWhole(Map<String, Object> summary, long frames) {
        assertThat(summary).containsEntry("frames", frames).containsEntry("droppedFrames", 0L);
        assertThat(summary.get("device").toString()).contains("llvmpipe");
        assertThat(passes(summary)).isEqualTo(Map.of("shadow", 2 * frames, Recorded.ODD_LABEL, frames));
    }

    static Map<String, List<RecordedEvent>> events(Path recording) throws IOException {
        return RecordingFile.readAllEvents(recording).stream()
                .collect(Collectors.groupingBy(event -> event.getEventType().getName()));
    }

    /** Runs one of the JDK's tools, and returns what it printed. */
    static String tool(String name, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Java.CURRENT.home().resolve("bin").resolve(name).toString());
        builder.command().addAll(List.of(arguments));
        try {
            Process process = builder.redirectErrorStream(true).start();
            String printed = process.inputReader().lines().collect(Collectors.joining("\n"));
            assertThat(process.onExit().join().exitValue()).as(printed).isZero();
            return printed;
        } catch (IOException e) {
            throw new AssertionError(name + " did not start", e);
        }
    }
}
