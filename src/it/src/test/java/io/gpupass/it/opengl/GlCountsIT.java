package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The counts of OpenGL's calls, from the hooks to {@code compare}. */
class GlCountsIT {
    private static final String MEANS =
            "draws=100 dispatches=2 pipelines=2 textures=101 uploads=8 uploaded=0.0015MB readbacks=1";

    @TempDir
    static Path folder;

    private static Output apart;

    @BeforeAll
    static void fork() {
        GlForks.host(GlCounted.class, "1")
                .in(folder)
                .options("stats=on,record=batched.jfr")
                .run();
        apart = GlForks.host(GlCounted.class, "100")
                .in(folder)
                .options("cpu=on,record=apart.jfr,interval=" + FRAMES)
                .run();
    }

    @Test
    void everyCallIsCountedOnce() {
        GlForks.assertClean(apart, "counted");
        Report totals =
                apart.totals("counted").assertCalls(100, 2, 2, 101, 8, 1_024 + 40 + 12 + 256 + 96 + 64 + 48 + 8, 1);
        assertThat(totals.entry("sprites").number("draws")).isEqualTo(100 * FRAMES);
        assertThat(totals.entry("sprites").number("width")).isEqualTo(16);
        assertThat(totals.entry("sprites").number("height")).isEqualTo(8);
        assertThat(totals.entry("cull").number("dispatches")).isEqualTo(2 * FRAMES);
        assertThat(apart.lines("[GPU-CALLS")).containsExactly("[GPU-CALLS f#12] " + MEANS);
    }

    @Test
    void theSummaryOfTheRecordingHasThem() {
        assertThat(Fork.cli("summary", "apart.jfr").in(folder).run().stdout())
                .contains("calls a frame: " + MEANS)
                .containsPattern("100 +0 +16x8  sprites");
    }

    @Test
    void compareByWorkFailsTheSamePictureInMoreDraws() {
        Output output = Fork.cli("compare", "batched.jfr", "apart.jfr", "--by", "work")
                .in(folder)
                .allowAnyExit()
                .run();
        assertThat(output.exit()).as("%s", output).isEqualTo(1);
        assertThat(output.stdout())
                .contains("Regression: sprites has 100 draws instead of 1 ", "has 101 texture binds instead of 2 ")
                .doesNotContain("dispatches");
    }
}
