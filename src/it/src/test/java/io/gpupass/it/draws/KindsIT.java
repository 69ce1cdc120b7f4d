package io.gpupass.it.draws;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.Scenarios;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KindsIT {
    @TempDir
    static Path folder;

    private static Output output;

    @BeforeAll
    static void fork() {
        output = Fork.host(Kinds.class)
                .options("draws=on,stats=on,record=" + folder.resolve("run.jfr"))
                .on(Driver.CONDA)
                .run();
    }

    @Test
    void everyKindOfDrawHasItsBox() {
        assertThat(Sampled.flame(output, "draws").stream()
                        .filter(line -> line.contains(";"))
                        .map(line -> line.replaceAll(".*;(Kinds.\\w+;[^;]+) \\d+", "$1")))
                .containsExactlyInAnyOrder(
                        "Kinds.indexed;flat.frag",
                        "Kinds.indirect;flat.frag",
                        "Kinds.count;flat.frag",
                        "Kinds.multi;flat.frag",
                        "Kinds.mesh;meshlets:</script>");
    }

    @Test
    void mergedDispatchesComeApartByTheirPipelines() {
        output.totals("dispatches").assertExactly(Scenarios.FRAMES, Map.of("main", 1));
        Map<String, Double> entries = Sampled.entries(output, "dispatches");
        assertThat(entries).containsKeys("blur.comp", "solve.comp", "object.comp");
        assertThat(entries.keySet()).anyMatch(name -> name.matches("[0-9a-f]{6} from Compute.create"));
        assertThat(entries.get("solve.comp")).isGreaterThan(entries.get("blur.comp"));
    }

    @Test
    void drawsNeverCrowdOutAPass() {
        output.totals("crowd").assertExactly(Kinds.CROWD_FRAMES, Map.of("main", Kinds.CROWD_PASSES));
        assertThat(Sampled.entries(output, "crowd")).containsKeys("World.terrain", "World.water", "World.sky");
        assertThat(output.messages("Some draws are not told apart")).hasSize(1);
    }

    @Test
    void aResetLeavesOutTheSweepThatItCuts() {
        assertThat(String.join("\n", Sampled.flame(output, "before reset"))).contains("World.water");
        assertThat(String.join("\n", Sampled.flame(output, "reset")))
                .contains("World.sky")
                .doesNotContain("World.water");
    }

    @Test
    void aDestroyedPoolsBuffersAreLetGo() {
        assertThat(output.fact("buffers kept before")).isEqualTo("true");
        assertThat(output.fact("buffers kept after")).isEqualTo("false");
    }

    @Test
    void theRecordingHasTheSameStacksAsTheBean() {
        Output flame = Fork.cli(
                        "flame",
                        folder.resolve("run.jfr").toString(),
                        "--format",
                        "collapsed",
                        "--device",
                        "2",
                        "-o",
                        "-")
                .run();
        assertThat(flame.stdout().lines()).containsExactlyElementsOf(Sampled.flame(output, "dispatches"));
    }
}
