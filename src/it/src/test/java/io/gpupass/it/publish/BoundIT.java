package io.gpupass.it.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.List;
import org.junit.jupiter.api.Test;

@Alone
class BoundIT {
    private static final List<String> PROGRAMS =
            List.of("gpu", "cpu", "limiter", "present", "unknown", "presentAwaitsGpu");
    private static final List<String> VERDICTS = List.of("gpu", "cpu", "unknown", "present", "unknown", "unknown");

    @Test
    void theThreadThatSubmitsIsJudgedAndNotTheOneThatPresents() {
        // The system's validation layer hangs on a timeline semaphore that one host thread signals for another.
        Output output = Fork.host(Limited.class, "presenter")
                .withoutValidation()
                .withDisplay()
                .run();

        Report totals = output.totals("presenter");
        assertThat(totals.text("bound")).as("%s", output).isEqualTo("cpu");
        assertThat(totals.number("blockedMs")).isLessThan(totals.number("frameMs") / 4);
    }

    @Test
    void eachProgramGetsTheVerdictThatItWasBuiltFor() {
        Output output = Fork.host(Limited.class)
                .options("detail=on,interval=" + Limited.FRAMES)
                .withDisplay()
                .run();
        assertThat(output.lines("[GPU-FRAME f#"))
                .as("%s", output)
                .map(line -> line.replaceFirst(".* frame=\\S+ms busy=\\S+ms idle=\\S+ms blocked=\\S+ms bound=", ""))
                .isEqualTo(VERDICTS);
        assertThat(PROGRAMS)
                .map(program -> output.totals(program).text("bound"))
                .isEqualTo(VERDICTS);
        Report cpu = output.totals("cpu");
        assertThat(cpu.number("frameMs")).isGreaterThanOrEqualTo((Limited.FRAMES - 1.0) * Limited.PACE_MS);
    }
}
