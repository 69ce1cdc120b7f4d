package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** OpenGL ES, in a program that lacks LWJGL's binding of OpenGL, and drivers that have only elapsed queries. */
class GlEsIT {
    private static final Map<String, Integer> BOTH = Map.of("GlEs.shadows", 1, "GlEs.scene", 1);

    private static Output output;

    @BeforeAll
    static void fork() {
        String path = GlForks.classPath("lib", "lwjgl{,-egl,-natives-*,-opengles*,-vulkan}.jar");
        output = GlForks.onLlvmpipe(Fork.java("-cp", path, GlEs.class.getName()))
                .options("draws=on,cpu=on,memory=on,interval=" + FRAMES)
                .run();
    }

    @Test
    void eachPassIsTimed() {
        output.totals("plain").assertExactly(FRAMES, BOTH);
        assertThat(output.fact("plain.error")).isEqualTo("0");
    }

    @Test
    void elapsedQueriesStandInForTimestamps() {
        Report totals = output.totals("elapsed");

        totals.assertExactly(totals.frames(), BOTH, 0, lostFirstFrame(totals));
        assertThat(output.fact("elapsed.error")).isEqualTo("0");
    }

    @Test
    void theOptionsWork() {
        assertThat(output.lines("[GPU-CALLS f#12]")).first().asString().contains("draws=3 ");
        assertThat(output.lines("[GPU-DRAW f#12] pass=GlEs.scene")).isNotEmpty();
        assertThat(output.lines("[GPU-MEMORY f#12]")).first().asString().contains("objects=");
    }

    @Test
    void aDisjointEventDropsItsFrameAndStillReachesTheProgram() {
        output.totals("disjoint").assertExactly(FRAMES - 1, BOTH, 0, 1);
        assertThat(output.messages("disjoint event")).hasSize(1);
        assertThat(output.fact("disjoint.answers")).isEqualTo("1 0");
    }

    @Test
    void elapsedQueriesGiveWayToTheProgramsOwn() {
        Report totals = output.totals("ownElapsed");

        assertThat(totals.passes()).isEqualTo(Map.of("GlEs.shadows", FRAMES - lostFirstFrame(totals)));
        assertThat(totals.number("droppedPasses")).isGreaterThanOrEqualTo((double) totals.frames());
        assertThat(output.messages("had one of its own")).hasSize(1);
        assertThat(output.fact("ownElapsed.error")).isEqualTo("0");
    }

    /** llvmpipe may give the time since the machine started for a context's first elapsed query, which drops its frame. */
    private static long lostFirstFrame(Report totals) {
        assertThat(totals.frames()).isBetween(FRAMES - 1L, (long) FRAMES);
        return FRAMES - totals.frames();
    }
}
