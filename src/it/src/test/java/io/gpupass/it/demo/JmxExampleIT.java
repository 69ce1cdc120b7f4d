package io.gpupass.it.demo;

import static io.gpupass.it.demo.Programs.demo;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.harness.Running;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JmxExampleIT {
    private static final Path SOURCE = Built.ROOT.resolve("demo-app/src/main/java/io/gpupass/demo/jmx/ReadReport.java");

    @Test
    void inProcessItPrintsTheNumbersOfTheLastLine() {
        Output output = demo("--frames", "25", "--jmx").options("interval=10").run();

        assertShowsALineOf(output.stdout(), output);
        assertThat(output.stdout()).contains("10 frames up to frame 20");
    }

    @Test
    void fromAnotherProcessItNeedsOnlyTheJdk() {
        try (Running running = demo().options("interval=10").start()) {
            running.await("[GPU-PASS f#20]");
            Output example = Fork.java(SOURCE.toString(), Long.toString(running.pid()))
                    .withoutAgent()
                    .run();

            assertShowsALineOf(example.stdout(), running.terminate());
        }
    }

    @Test
    void aProcessWithoutTheAgentIsNamed() {
        try (Running running = demo().withoutAgent().start()) {
            running.await("Running on");
            Output example = Fork.java(
                            "-cp",
                            Built.DEMO_JAR.toString(),
                            "io.gpupass.demo.jmx.ReadReport",
                            Long.toString(running.pid()))
                    .withoutAgent()
                    .allowAnyExit()
                    .run();

            assertThat(example.exit()).isEqualTo(2);
            assertThat(example.stderr().strip()).isEqualTo("the agent is not on in process " + running.pid());
        }
    }

    private static void assertShowsALineOf(String printed, Output demo) {
        Matcher heading =
                Pattern.compile("llvmpipe.*: 10 frames up to frame (\\d+)").matcher(printed);
        assertThat(heading.find()).as(printed).isTrue();
        PassLine line = demo.passLines().get(Integer.parseInt(heading.group(1)) / 10 - 1);
        assertThat(line.entries()).hasSize(4).allSatisfy(item -> {
            Matcher row = Pattern.compile("([\\d.]+) ms/frame  " + item.label()).matcher(printed);
            assertThat(row.find()).as("%s in %s", item.label(), printed).isTrue();
            assertThat(Double.parseDouble(row.group(1))).isBetween(item.ms() - 0.006, item.ms() + 0.006);
        });
    }
}
