package io.gpupass.it.frames;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How long a program stands still changes nothing about what its frames hold. */
class PausesIT {
    @Test
    void equalWorkIsEqualHoweverLongLoadingTakes(@TempDir Path folder) {
        String quick = load(folder, "0");
        String slow = load(folder, "1500");

        assertThat(Fork.cli("compare", slow, quick, "--by", "work").run().exit())
                .isZero();
    }

    @Test
    void aJobOfElevenSecondsIsOneFrame() {
        Output output = Fork.host(Pauses.class, "job", "11000")
                .options("frame=Pauses.job")
                .run();

        Report totals = output.totals("job").assertExactly(1, Map.of("first", 1, "second", 1));
        assertThat(totals.number("spanMs")).isGreaterThan(11_000);
    }

    private static String load(Path folder, String pauseMs) {
        String file = folder.resolve(pauseMs + ".jfr").toString();
        Output output = Fork.host(Pauses.class, "load", pauseMs)
                .options("stats=on,record=" + file)
                .run();
        assertThat(output.totals("load").passes()).containsOnlyKeys("scene");
        assertThat(output.messages("Set aside.*: 20\\.")).hasSize(1);
        return file;
    }
}
