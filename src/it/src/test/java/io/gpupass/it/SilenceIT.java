package io.gpupass.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Running;
import io.gpupass.it.hosts.Silent;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each reason for silence has a sentence in {@code Status} and one message. */
class SilenceIT {
    @Test
    void aJvmWithoutLwjglStartsNeitherTheWeaverNorFlightRecorder(@TempDir Path folder) {
        Output output = Fork.java("-Xlog:class+load", "-m", "jdk.compiler/com.sun.tools.javac.Main", "-version")
                .options("record=run.jfr")
                .in(folder)
                .run();

        assertThat(output.stdout())
                .contains("io.gpupass.Wiring")
                .doesNotContain("jdk.jfr.")
                .doesNotContain("io.gpupass.naming.rules.WovenRule ")
                .doesNotContain("net.bytebuddy.asm.Advice");
        assertThat(output.stderr()).containsOnlyOnce("run.jfr, because this JVM never loaded LWJGL");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "no-passes, auto, No passes seen",
        "no-frame-end, present, No frame end seen",
        "no-timestamps, auto, has no timestamps",
        "no-device, auto, No Vulkan device yet"
    })
    void theAgentSaysWhy(String host, String frameEnd, String reason) {
        Output output =
                Fork.host(Silent.class, host).options("frame=" + frameEnd).run();

        assertThat(output.bean("silent").status()).contains(reason);
        assertThat(output.messages())
                .filteredOn(message -> message.contains(reason))
                .as("%s", output)
                .hasSize(1);
        assertThat(output.passLines()).isEmpty();
        output.bean("silent").report("Report").assertExactly(0, Map.of());
    }

    @Test
    void theMessageComesWhileTheProgramStillRuns() {
        try (Running host = Fork.host(Silent.class, "long-without-end")
                .options("frame=present")
                .start()) {
            host.await("No frame end seen");

            assertThat(host.finish().messages("No frame end seen"))
                    .singleElement()
                    .asString()
                    .contains("frame=submit");
        }
    }
}
