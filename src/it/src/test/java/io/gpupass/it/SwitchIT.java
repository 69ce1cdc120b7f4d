package io.gpupass.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.hosts.Bystander;
import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.hosts.Steady;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Off is really off, and on is all but invisible to the host. */
class SwitchIT {
    private static Output bare;

    @BeforeAll
    static void forkWithoutTheAgent() {
        bare = Fork.host(Bystander.class).withoutAgent().run();
    }

    @ParameterizedTest
    @CsvSource(
            value = {"unset, nonsense", "' \"OFF\" ', on"},
            nullValues = "unset")
    void offLoadsNothingButTheSwitch(String value, String option, @TempDir Path directory) throws IOException {
        Output output = Fork.host(Bystander.class)
                .in(directory)
                .jvm("-Xlog:class+load:file=loaded.txt:none")
                .options("record=run.jfr," + option)
                .env("GPU_PASS_TIMING", value)
                .run();

        assertThat(output.stdout()).isEqualTo(bare.stdout());
        assertThat(output.stderr()).isEqualTo(bare.stderr()).isEmpty();
        assertThat(output.beans("end")).isEmpty();
        assertThat(directory.toFile().list()).containsExactly("loaded.txt");
        assertThat(Files.readAllLines(directory.resolve("loaded.txt")).stream().map(line -> line.split(" ", 2)[0]))
                .filteredOn(name -> name.matches("(io\\.gpupass\\.(?!it\\.)|net\\.bytebuddy).*"))
                .containsExactly("io.gpupass.boot.Agent", "io.gpupass.boot.Switch");
    }

    @Test
    void anUnknownValueIsOffWithOneWarning() {
        Output output =
                Fork.host(Bystander.class).env("GPU_PASS_TIMING", "maybe").run();

        assertThat(output.stderr().lines())
                .singleElement()
                .asString()
                .startsWith("[GPU-PASS] ")
                .contains("GPU_PASS_TIMING=maybe");
        assertThat(output.stdout()).isEqualTo(bare.stdout());
    }

    @Test
    void onChangesNothingThatTheHostSeesButDaemonThreads() {
        Output output =
                Fork.host(Bystander.class).env("GPU_PASS_TIMING", " 'Yes' ").run();

        output.totals("end").assertExactly(Scenarios.FRAMES, Map.of("main", 1));
        for (String fact : List.of("pixels", "user threads", "visible", "java.lang open", "attach open")) {
            assertThat(output.fact(fact)).as(fact).isEqualTo(bare.fact(fact));
        }
        assertThat(output.fact("properties")).doesNotContainIgnoringCase("slf4j", "logback", "bytebuddy");
        assertThat(output.fact("threads").replaceAll("gpupass-[^,]+, ", "")).isEqualTo(bare.fact("threads"));
    }

    @ParameterizedTest
    @CsvSource({"record=off, 0", "record=run.jfr draws=on, 1"})
    void whatIsNoPathGivesNoFile(String option, int warnings, @TempDir Path directory) {
        Output output = Fork.host(Steady.class, "60")
                .in(directory)
                .env("GPU_PASS_TIMING", null)
                .env("GPU_PASS_RECORD", "variable.jfr")
                .options(option + ",on")
                .run();

        assertThat(output.passLines()).hasSize(1);
        assertThat(output.messages("record")).hasSize(warnings).allMatch(it -> it.contains("a comma between options"));
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aBadOptionIsAWarningThatNamesIt() {
        Output output = Fork.host(Steady.class, "60")
                .options("colour=blue,slots=0,interval=soon")
                .env("GPU_PASS_QUERIES", "-1")
                .run();

        for (String option : List.of("colour", "slots=0", "interval=soon", "queries=-1")) {
            assertThat(output.messages(option)).as(option).hasSize(1);
        }
        assertThat(output.passLines()).singleElement().returns(60, PassLine::frames);
    }
}
