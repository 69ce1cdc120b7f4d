package io.gpupass.it.publish;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.List;
import org.junit.jupiter.api.Test;

class BoundIT {
    private static final List<String> PROGRAMS =
            List.of("gpu", "cpu", "present", "unknown", "presenter", "presentAwaitsGpu");
    private static final List<String> VERDICTS = List.of("gpu", "cpu", "present", "unknown", "cpu", "unknown");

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
