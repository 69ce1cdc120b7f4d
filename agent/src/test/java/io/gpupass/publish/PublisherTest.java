package io.gpupass.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.publish.state.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublisherTest {
    private static final String LINE = " frames=60 span=1.00ms/frame occupancy=1.00ms/frame | L0 1.00ms x1.0";

    private record Run(String out, List<String> log) {}

    @TempDir
    Path folder;

    private Run run(String scenario, String... jvmOptions) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(jvmOptions));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Scenarios.class.getName(), scenario));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = builder.start();
        boolean exited = process.waitFor(2, TimeUnit.MINUTES);
        process.destroyForcibly();
        assertThat(exited && process.exitValue() == 0).as(Files.readString(err)).isTrue();
        return new Run(Files.readString(out).strip(), Files.readAllLines(err));
    }

    @Test
    void withoutVulkanItSaysSoAndLeavesTheHostsLoggingAndMBeanServerAlone() throws Exception {
        Run run = run("noDevice", "-verbose:class");
        assertThat(run.log).containsExactly("[GPU-PASS] " + State.NO_DEVICE);
        assertThat(run.out)
                .contains("ch.qos.logback.classic.LoggerContext ")
                .doesNotContain("java.util.logging.LogManager ", "JmxMBeanServer ", "org.slf4j.LoggerFactory ");
    }

    @Test
    void exitLogsTheLastLinesAndTheTable() throws Exception {
        List<String> log = run("exitWithALiveDevice").log;
        assertThat(log)
                .hasSize(6)
                .startsWith("[GPU-PASS f#60]" + LINE, "[GPU-PASS f#120]" + LINE, "[GPU-PASS f#180]" + LINE);
        assertThat(log.get(3)).startsWith("[GPU-PASS] Whole run on fake: frames=185 ");
    }

    @Test
    void javaBaseIsEnoughForTheLines() throws Exception {
        assertThat(run("closedDevice", "--limit-modules=java.base").log)
                .contains("[GPU-PASS f#60]" + LINE)
                .filteredOn(line -> line.contains("JMX"))
                .singleElement()
                .asString()
                .contains("no java.management");
    }

    @Test
    void aFaultStopsTimingWithOneMessageAndNeverReachesTheHost() throws Exception {
        Run run = run("fault");
        assertThat(run.out).contains("Timing has stopped", "StackOverflowError: line one line two");
        assertThat(run.log).containsExactly("[GPU-PASS] " + run.out);
    }

    @Test
    void aThreadThatDiesStopsTimingAndTheDevicesAreLetGo() throws Exception {
        Run run = run("faultWithALiveDevice", "-Doptions=memory");
        assertThat(run.out).contains("Timing has stopped", "uncaught");
        assertThat(run.log).contains("[GPU-PASS] " + run.out);
        assertThat(run.log).as("memory whose release goes unseen").noneMatch(line -> line.contains("GPU memory"));
    }

    @Test
    void aDeviceInTheHostsOwnShutdownHookIsReported() throws Exception {
        assertThat(run("deviceInTheHostsHook").log)
                .contains("[GPU-PASS f#60]" + LINE)
                .anyMatch(line -> line.contains("Whole run on fake: frames=60 "));
    }

    @Test
    void aClosedDeviceIsLetGoAndItsNumbersStay() throws Exception {
        assertThat(run("closedDevice").out).isEqualTo("60");
    }

    @Test
    void thousandsOfLabelsFitASmallHeap() throws Exception {
        Run run = run("thousandsOfLabels", "-Xmx48m");
        assertThat(run.out).isEqualTo("4200");
        assertThat(run.log).noneMatch(line -> line.contains("dropped") || line.contains("stopped"));
    }

    @Test
    void theBeanSaysWhenWorkCannotBeTimedAndWhenTimingHasStopped() throws Exception {
        assertThat(run("declinedAndThenStopped").out)
                .isEqualTo("flushed=true flushed=false complete=false stopped=false stopped=true");
    }
}
