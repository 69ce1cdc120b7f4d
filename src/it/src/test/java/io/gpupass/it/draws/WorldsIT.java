package io.gpupass.it.draws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.Report;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a pass is recorded, its costly draw is found, and the validation layer has nothing to say. */
@Alone
@ParameterizedClass
@EnumSource(Driver.class)
class WorldsIT {
    private static Output output;

    @Parameter
    Driver driver;

    @BeforeParameterizedClassInvocation
    static void fork(Driver driver) {
        output = Fork.host(Worlds.class)
                .options("draws=on,interval=12")
                .on(driver)
                .run();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "inline",
                "multiview",
                "many",
                "once",
                "simultaneous",
                "new buffers",
                "threads",
                "kept secondary",
                "subpasses",
                "suspended"
            })
    void theWaterIsOnTopAndTheFiguresAddUpToThePass(String scenario) {
        Map<String, Double> entries = Sampled.entries(output, scenario);
        assertThat(entries).containsKeys("World.terrain", "World.water", "World.sky");
        Sampled.assertCostlier(output, scenario, "World.water", "World.terrain", "World.sky");
        Report totals = output.totals(scenario);
        double passMs = totals.entry("main").totalMs();
        assertThat(totals.droppedPasses()).isZero();
        assertThat(entries.values().stream().mapToDouble(ms -> ms).sum()).isCloseTo(passMs, within(1e-4));
        assertThat((double) Sampled.flame(output, scenario).stream()
                        .filter(line -> line.matches("main[; ].*"))
                        .mapToLong(Sampled::nanoseconds)
                        .sum())
                .isCloseTo(passMs * 1e6 / totals.frames(), within(10.0));
    }

    @Test
    void aDrawThatIsGoneIsNotBlamedForLaterFrames() {
        assertThat(Sampled.entries(output, "vanishing", "Draws")).containsOnlyKeys("<not sampled>");
        assertThat(Sampled.entries(output, "vanishing")).containsKeys("World.water", "<not sampled>");
    }

    @Test
    void aStackRunsFromThePassToThePipeline() {
        assertThat(Sampled.flame(output, "inline"))
                .anyMatch(line -> line.matches(
                        "main;Worlds.main;.*;World.draw;World.water;Graphics.draw;[0-9a-f]{6} from World.create \\d+"));
    }

    @Test
    void theLogHasALineForAWindowAndATableAtExit() {
        // A slow first frame makes the pass look changed, which adds this one entry.
        assertThat(output.lines("[GPU-DRAW f#12]").get(0).replaceFirst(" \\| <not sampled> \\d+\\.\\d+ms", ""))
                .matches("\\[GPU-DRAW f#12] pass=main( \\| (World\\.\\w+|<pass>) \\d+\\.\\d+ms){4} \\| samples: \\d+");
        assertThat(output.messages("\\d+% +\\d+  main: World.water$")).hasSize(11);
    }

    @Test
    void whatIsLeftOutIsSaidOnce() {
        assertThat(Sampled.entries(output, "shared secondary")).isEmpty();
        assertThat(output.messages("sample[d ](?!>)|told apart"))
                .singleElement()
                .asString()
                .contains("simultaneous use");
    }
}
