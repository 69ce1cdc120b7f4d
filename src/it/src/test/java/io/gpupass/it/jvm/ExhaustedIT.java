package io.gpupass.it.jvm;

import static io.gpupass.it.jvm.Exhausted.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import io.gpupass.it.harness.Running;
import java.nio.file.Path;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The host is short of heap or of stack. */
class ExhaustedIT {
    @Test
    void timingLogAndRecordingGoOnAfterAHeapThatWasFull(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("run.jfr");
        Output output;
        try (Running host = Fork.host(Exhausted.class, "heap")
                .jvm("-Xmx32m")
                .options("interval=" + FRAMES + ",record=" + file)
                .start()) {
            host.await("Recording to");
            host.await("[GPU-PASS f#" + FRAMES + "]");
            output = host.finish();
        }

        Report totals = output.totals("end");
        assertThat(totals.frames() + totals.droppedFrames()).as("%s", output).isEqualTo(3 * FRAMES);
        assertThat(output.lines("[GPU-PASS f#" + 3 * FRAMES + "] frames=" + FRAMES))
                .hasSize(1);
        assertThat(output.messages("heap was full for a while")).hasSize(1);
        assertThat(output.bean("end").status()).startsWith("Timing ").doesNotContain("stopped");
        assertThat(RecordingFile.readAllEvents(file))
                .anyMatch(event ->
                        event.getEventType().getName().equals("gpupass.Frame") && event.getLong("frame") == 3 * FRAMES);
    }

    @Test
    void aStackOverflowInAHookStopsTimingAndSaysSo() {
        // The layer's native code would itself run out of stack.
        Output output = Fork.host(Exhausted.class, "stack").withoutValidation().run();

        assertThat(output.messages("Timing has stopped.*StackOverflowError"))
                .as("%s", output)
                .hasSize(1);
        assertThat(output.bean("end").status()).startsWith("Timing has stopped");
        assertThat(output.totals("end").frames()).isBetween((long) FRAMES, FRAMES + 1L);
    }

    @Test
    void aHeapThatIsTooSmallIsLeftToTheHostWithOneMessage() {
        Output output = Fork.host(Exhausted.class, "plain").jvm("-Xmx6m").run();

        assertThat(output.fact("finished")).isEqualTo("true");
        assertThat(output.messages()).singleElement().asString().contains("too small", "-Xmx16m");
    }

    @Test
    void manyDevicesFitTheSmallestHeap() {
        Output output = Fork.host(Exhausted.class, "devices")
                .jvm("-Xmx16m", "-XX:+ExitOnOutOfMemoryError")
                .run();

        assertThat(output.messages("Whole run on .* frames=" + FRAMES + " "))
                .as("%s", output)
                .hasSize(Exhausted.DEVICES);
    }
}
