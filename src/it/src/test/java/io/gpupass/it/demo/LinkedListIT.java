package io.gpupass.it.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Built;
import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Alone
class LinkedListIT {
    private static final int ITERATIONS = 20;
    private static final double INSERTS = 65_536.0 * 100;

    private record Rate(double insertsPerSecond, int iterations, double totalMs) {}

    @ParameterizedTest
    @CsvSource({"SYSTEM, --jmx", "CONDA, --no-labels"})
    void theAgentsRateAgreesWithTheDemosOwnTimestamps(Driver driver, String flag) {
        Output output = benchmark().args(flag).on(driver).run();
        Rate agent = rate(output, "gpupass");

        assertThat(agent.iterations()).isEqualTo(ITERATIONS);
        assertThat(agent.insertsPerSecond())
                .isCloseTo(rate(output, "own timestamps").insertsPerSecond(), withinPercentage(5));
    }

    @Test
    void droppedIterationsCountInNeitherTheInsertsNorTheTime() {
        Output output =
                benchmark().options("slots=1,queries=4,interval=" + ITERATIONS).run();
        PassLine line = output.passLines().get(0);
        Rate agent = rate(output, "gpupass");

        assertThat(line.droppedFrames()).isPositive();
        assertThat(agent.iterations()).isEqualTo(line.frames());
        assertThat(agent.insertsPerSecond()).isCloseTo(1000 * INSERTS / line.occupancyMs(), withinPercentage(0.1));
    }

    @Test
    void withoutTheAgentItStillChecksAndMeasures() {
        Output output = benchmark().withoutAgent().run();

        assertThat(output.stdout()).contains("gpupass: no rate, since the agent is not on");
        assertThat(rate(output, "own timestamps").iterations()).isEqualTo(ITERATIONS);
    }

    private static Fork benchmark() {
        return Fork.jar(Built.DEMO_JAR, "--scene", "linkedlist", "--iterations", Integer.toString(ITERATIONS));
    }

    private static Rate rate(Output output, String source) {
        assertThat(output.stdout()).contains("checked: each of 6553600 nodes is in its list once");
        Matcher line = Pattern.compile(source + ": (\\d+) inserts/s \\((\\d+) iterations in ([\\d.]+) ms\\)")
                .matcher(output.stdout());
        assertThat(line.find()).as("a rate by %s in %s", source, output).isTrue();
        Rate rate = new Rate(
                Double.parseDouble(line.group(1)), Integer.parseInt(line.group(2)), Double.parseDouble(line.group(3)));
        assertThat(rate.insertsPerSecond())
                .isCloseTo(1000 * INSERTS * rate.iterations() / rate.totalMs(), withinPercentage(0.01));
        return rate;
    }
}
