package io.gpupass.it;

import static io.gpupass.it.hosts.OwnTimestamps.FRAMES;
import static io.gpupass.it.hosts.OwnTimestamps.LABELS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.OwnTimestamps;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;

/**
 * The agent agrees with timestamps that the program writes inside and outside the same passes. A busy machine
 * moves the two pairs apart, but cannot move the agent's time out from between them.
 */
@Alone
class AccuracyIT extends OnBothDrivers {
    private static Output output;

    private record Times(double innerMs, double agentMs, double outerMs) {}

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(OwnTimestamps.class).on(driver).run();
    }

    @Test
    void everyTimeLiesBetweenTheProgramsOwnTwo() {
        for (String label : LABELS) {
            assertThat(times(label))
                    .as(label)
                    .allMatch(frame -> frame.innerMs() <= frame.agentMs() && frame.agentMs() <= frame.outerMs());
        }
    }

    @Test
    void anUndisturbedFrameAgreesWithinHalfAPercent() {
        for (String label : LABELS) {
            assertThat(times(label)).as(label).anyMatch(frame -> frame.agentMs() > 0.995 * frame.outerMs());
        }
    }

    private static List<Times> times(String label) {
        return IntStream.range(0, FRAMES)
                .mapToObj(frame -> new Times(
                        Double.parseDouble(output.fact("inner " + label + " " + frame)),
                        output.totals("frame " + frame).entry(label).totalMs(),
                        Double.parseDouble(output.fact("outer " + label + " " + frame))))
                .toList();
    }
}
