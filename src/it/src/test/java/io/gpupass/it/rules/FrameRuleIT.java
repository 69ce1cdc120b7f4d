package io.gpupass.it.rules;

import static io.gpupass.it.rules.Jobs.JOBS;
import static io.gpupass.it.rules.Jobs.STEPS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Java;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameRuleIT {
    /** The method calls an overload of its own, and throws once. Its class and the native one's were loaded earlier. */
    @Test
    void aJobIsAFrameEvenAfterALateAttach() {
        Output output;
        try (Running host = Fork.host(Jobs.class, "late").withoutAgent().start()) {
            host.await("waiting");
            Fork.cli("attach", Long.toString(host.pid()), "frame=Jobs.job,name=Jobs.heavy;LibCLocale.nsetlocale")
                    .run();
            output = host.finish();
        }

        output.totals("end").assertExactly(JOBS, Map.of("gbuffer", STEPS, "Jobs.heavy", 1));
        assertThat(output.totals("end").entry("Jobs.heavy").text("nameSource")).isEqualTo("rule");
        assertThat(output.fact("failed")).isEqualTo("1");
        assertThat(output.bean("running").status()).contains("Jobs.job").doesNotContain("no frame");
        assertThat(output.messages("nsetlocale")).singleElement().asString().contains("native", "-javaagent");
    }

    @Test
    void aNativeMethodEndsFrames() {
        Output output = Fork.host(Jobs.class)
                .on(Java.JAVA25)
                .options("frame=LibCLocale.nsetlocale,name=Jobs.heavy")
                .run();

        output.totals("end").assertExactly(JOBS / 2, Map.of("gbuffer", 2 * STEPS, "Jobs.heavy", 2));
    }

    @ParameterizedTest
    @CsvSource({"Jobs.jbo,no method jbo", "Jobs.unused,has not been called"})
    void aMethodThatEndsNoFrameIsNamed(String method, String cause) {
        Output output = Fork.host(Jobs.class).options("frame=" + method).run();

        assertThat(output.bean("running").status()).contains("frame=" + method, cause);
        assertThat(output.messages("frame=" + method))
                .singleElement()
                .asString()
                .contains(cause);
        assertThat(output.totals("running").frames()).isZero();
    }
}
