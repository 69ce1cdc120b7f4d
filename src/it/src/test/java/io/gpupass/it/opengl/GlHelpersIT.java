package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The work of a context that draws and never swaps is timed or counted, and holds up nothing else. */
class GlHelpersIT {
    @TempDir
    static Path folder;

    private static Output output;

    @BeforeAll
    static void run() {
        output = GlForks.host(GlHelpers.class)
                .options("record=run.jfr")
                .in(folder)
                .run();
    }

    @Test
    void workThatIsFinishedWhenItsContextIsLeftIsMeasured() {
        assertThat(output.fact("finished"))
                .isEqualTo("complete [frames=1 dropped=0 {bake=1}, frames=1 dropped=0 {main=1}]");
    }

    @Test
    void theUnreadPassOfADestroyedContextIsCounted() {
        assertThat(output.fact("destroyed")).isEqualTo("complete [frames=0 dropped=1 {}, frames=1 dropped=0 {main=1}]");
    }

    @Test
    void aPassThatWasLeftOpenSpoilsOnlyItsOwnMeasurement() {
        assertThat(output.fact("leftOpen")).startsWith("incomplete");
        assertThat(output.fact("later")).isEqualTo("complete [frames=1 dropped=0 {main=1}]");
    }

    @Test
    void compareSaysThatItLeavesThemOut() {
        Output compared = Fork.cli("compare")
                .args("run.jfr", "run.jfr", "--by", "work")
                .in(folder)
                .run();

        assertThat(compared.stderr()).contains("that is in no frame, and so is not compared");
    }
}
