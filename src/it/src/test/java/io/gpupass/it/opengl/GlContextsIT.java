package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Output;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One program on one GPU is one device. */
class GlContextsIT {
    private static final long ALL = FRAMES;
    private static Output output;

    @BeforeAll
    static void run() {
        output = GlForks.host(GlContexts.class).run();
    }

    @Test
    void aGameBehindALauncherIsInTheSameTotals() {
        assertThat(output.totals("launcher").passes()).isEqualTo(Map.of("splash", ALL, "game", ALL));
    }

    @Test
    void menusJoinTheGamesFrames() {
        assertThat(output.totals("menus").frames()).isEqualTo(2 * FRAMES);
        assertThat(output.totals("menus").passes()).isEqualTo(Map.of("game", 2 * ALL, "menu", (long) GlContexts.MENUS));
    }

    @Test
    void aLoadersContextIsSetAsideAndHoldsUpNothing() {
        assertThat(output.fact("loader")).isEqualTo("flushed frames=12 dropped=0 {game=12}");
        assertThat(output.messages("render +load$")).hasSize(1);
    }

    @Test
    void windowsThatAreDrawnBeforeEitherIsSwappedBothCount() {
        output.totals("swapBoth").assertExactly(FRAMES, Map.of("left", 1, "right", 1));
    }

    @Test
    void theUnreadPassOfAContextThatWasLeftIsCounted() {
        assertThat(output.fact("leftForGood")).isEqualTo("flushed frames=12 dropped=1 {game=12}");
        assertThat(output.messages("only while their context is current")).hasSize(1);
    }

    @Test
    void theBeanLeavesAContextThatWasTerminated() {
        assertThat(output.fact("terminated")).isEqualTo("flushed frames=12 dropped=0 {game=12}");
    }

    @Test
    void eachProgramHasOneTableNoSecondDeviceAndNoFalseAdvice() {
        assertThat(output.messages("^Whole run")).hasSize(8);
        assertThat(output.stderr()).doesNotContain("device: 2", "No frame end");
    }
}
