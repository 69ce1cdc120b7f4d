package io.gpupass.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.harness.Report;
import io.gpupass.it.hosts.Steady;
import java.util.Comparator;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/** The plain case, with default options: 185 frames, each recorded anew. */
@Alone
class SteadyIT extends OnBothDrivers {
    private static final Map<String, Integer> PASSES = Map.of("shadow", 2, "main", 1);

    private static Output output;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Steady.class, "185").on(driver).run();
    }

    @Test
    void aLineComesEverySixtyFrames() {
        assertThat(output.passLines()).extracting(PassLine::frame).containsExactly(60L, 120L, 180L);
        assertThat(output.passLines()).allSatisfy(line -> {
            assertThat(line.frames()).isEqualTo(60);
            assertThat(line.passes()).isEqualTo(Map.of("shadow", 2.0, "main", 1.0));
            assertThat(line.entries())
                    .isSortedAccordingTo(Comparator.comparing(PassLine.Item::ms).reversed());
        });
        assertThat(output.stderr()).doesNotContain("dropped");
    }

    @Test
    void oneMessageStartsTheRunAndATableEndsIt() {
        assertThat(output.messages("^Timing")).singleElement().asString().contains("llvmpipe", "period 1 ns", "submit");
        assertThat(output.stderr()).containsSubsequence("] Timing", "f#60]", "f#180]", "] Whole run", "frames=185");
        assertThat(output.messages())
                .anyMatch(row -> row.endsWith("2.0  shadow"))
                .anyMatch(row -> row.endsWith("1.0  main"));
        assertThat(output.stderr().lines()).allMatch(line -> line.startsWith("[GPU-"));
    }

    @Test
    void theLastFramesReachJmxWhileTheHostSitsIdle() {
        output.totals("idle").assertExactly(185, PASSES);
        output.bean("idle").report("CurrentReport").assertExactly(5, PASSES);
    }

    @Test
    void reportHasTheNumbersOfTheLastLine() {
        PassLine line = output.passLines().get(2);
        Report report = output.bean("idle").report("Report").assertExactly(60, PASSES);

        assertThat(report.number("frame")).isEqualTo(180);
        assertThat(report.number("spanMs") / 60).isCloseTo(line.spanMs(), within(0.0051));
        assertThat(report.number("occupancyMs") / 60).isCloseTo(line.occupancyMs(), within(0.0051));
        assertThat(line.entries())
                .allSatisfy(item ->
                        assertThat(report.entry(item.label()).totalMs() / 60).isCloseTo(item.ms(), within(0.0051)));
    }
}
