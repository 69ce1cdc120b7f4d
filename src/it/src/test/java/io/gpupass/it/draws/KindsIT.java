package io.gpupass.it.draws;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Driver;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.hosts.Scenarios;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.management.openmbean.CompositeData;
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
                .options("draws=on,stats=on,batch=Sprites.add,record=" + folder.resolve("run.jfr"))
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
        Sampled.assertCostlier(output, "dispatches", "solve.comp", "blur.comp");
    }

    @Test
    void twoDrawsOfOneMethodAreToldApartByTheirLines() {
        String few = "Lines.twoDraws:" + output.fact("line of few");
        String many = "Lines.twoDraws:" + output.fact("line of many");

        assertThat(Sampled.entries(output, "lines")).containsKeys(few, many);
        assertThat(flame("6", "--lines")).anyMatch(line -> line.matches(".*;" + many + ";[^;]+ \\d+"));
        assertThat(flame("6"))
                .filteredOn(line -> line.contains("twoDraws"))
                .singleElement()
                .asString()
                .doesNotContain(":");
        assertThat(flame("6", "--of", "draws", "--lines"))
                .map(line -> line.replaceAll(".*;(Lines.twoDraws:\\d+);[^;]+ ", "$1 "))
                .containsExactlyInAnyOrder(few + " 1", many + " 5");
    }

    @Test
    void anEntryKnowsItsDrawsAndTheirSize() {
        CompositeData entry = Sampled.entry(output, "lines", "Lines.twoDraws:" + output.fact("line of many"));

        assertThat(entry.getAll(new String[] {"draws", "vertices", "triangles", "afterPipeline"}))
                .containsExactly(5L * Scenarios.FRAMES, 5L * 3 * 4 * Scenarios.FRAMES, 0L, 0L);
    }

    @Test
    void aPipelineIsNamedAfterTheCodeThatTellsItFromTheOthers() {
        assertThat(Sampled.entries(output, "creators").keySet())
                .filteredOn(name -> !name.startsWith("<"))
                .map(name -> name.replaceAll("\\b[0-9a-f]{6}\\b", "HASH"))
                .containsExactlyInAnyOrder(
                        "HASH from Creators.sky",
                        "shader.glsl from Creators.water",
                        "shader.glsl HASH from Creators.trees",
                        "shader.glsl HASH from Creators.trees");
    }

    @Test
    void theDrawOfABatchBelongsToTheCodeThatFilledIt() {
        assertThat(Sampled.entry(output, "batch", "Sprites.many").get("vertices"))
                .isEqualTo(10L * 3 * Scenarios.FRAMES);
        assertThat(Sampled.entry(output, "batch", "Sprites.one").get("vertices"))
                .isEqualTo(3L * Scenarios.FRAMES);
        assertThat(Sampled.flame(output, "batch")).noneMatch(line -> line.matches(".*Sprites.(add|flush).*"));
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
        assertThat(flame("2")).containsExactlyElementsOf(Sampled.flame(output, "dispatches"));
    }

    private static List<String> flame(String device, String... options) {
        List<String> arguments = new ArrayList<>(List.of(
                "flame", folder.resolve("run.jfr").toString(), "--format", "collapsed", "--device", device, "-o", "-"));
        arguments.addAll(List.of(options));
        return Fork.cli(arguments.toArray(String[]::new)).run().stdout().lines().toList();
    }
}
