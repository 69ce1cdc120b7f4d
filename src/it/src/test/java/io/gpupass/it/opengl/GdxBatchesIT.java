package io.gpupass.it.opengl;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Alone;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** libGDX draws a sprite only when a later one has another texture. The code that queued it is blamed all the same. */
@Alone
class GdxBatchesIT {
    @TempDir
    static Path folder;

    private static Output mixed;

    @BeforeAll
    static void fork() {
        // The run has several sweeps even if they are spread out, so that its first frame weighs little.
        mixed = run("mixed", 150, "interval=30");
    }

    @Test
    void fullScreenQuadsAreNotBlamedOnThePixelAfterThem() {
        Map<String, Double> entries = entries("GdxBatches.drawWorld");

        assertThat(entries).containsKeys("GdxBatches.fullScreen", "GdxBatches.onePixel");
        assertThat(entries.get("GdxBatches.fullScreen")).isGreaterThan(entries.get("GdxBatches.onePixel"));
    }

    @Test
    void aDrawThatTwoMethodsFilledBelongsToTheirCaller() {
        // Only the first frame does not know yet that the 21st sprite is the last.
        assertThat(flame("mixed", "--of", "draws"))
                .filteredOn(line -> line.matches(".*;GdxBatches.drawWorld;program [^;]+"))
                .singleElement()
                .asString()
                .containsPattern(" 0\\.9\\d+$");
    }

    @Test
    void anActorIsChargedUnderItsName() {
        Map<String, Double> entries = entries("GdxBatches.drawHud");

        assertThat(entries).containsKeys("vignette", "cursor", "GdxBatches.onePixel");
        assertThat(entries.get("vignette")).isGreaterThan(entries.get("cursor"));
    }

    @Test
    void manyNumberedActorsAreOneEntry() {
        // An actor that a stall has hit is listed apart, so the count may be less than 20.
        assertThat(entries("GdxBatches.drawMeadow").keySet())
                .anyMatch(name -> name.matches("grass# \\((1\\d|20) tags\\)"))
                .contains("lod0", "lod1");
    }

    @Test
    void aProgramIsNamedAfterTheCodeThatCreatedIt() {
        assertThat(flame("mixed"))
                .anyMatch(line -> line.matches(".*;vignette;program \\d+ from GdxBatches.createHud \\d+"))
                .anyMatch(line -> line.matches(".*;lod0;program \\d+ from GdxBatches.createGrass \\d+"));
    }

    @Test
    void texturesThatAlternateLeadToTheMethodAndItsDrawsWithin120Frames() {
        Output output = run("bullets", 125, "interval=60");

        assertThat(output.lines("[GPU-DRAW f#120] pass=GdxBatches.render"))
                .singleElement()
                .asString()
                .contains("| Bullets.draw ");

        assertThat(output.lines("[GPU-BATCH f#120]"))
                .singleElement()
                .asString()
                .matches(
                        ".* pass=GdxBatches.render \\| Bullets.draw 3000 draws of 2 triangles, each after a texture change");
        // The first frames have too few stack walks for all of their draws.
        assertThat(flame("bullets", "--of", "draws", "--lines"))
                .anyMatch(line -> line.matches(".*;Bullets.draw:\\d+;program [^;]+ (2\\d{3}|3000)(\\.\\d+)?"));
    }

    private static Output run(String scene, int frames, String options) {
        Fork fork = Fork.java(
                "-cp",
                GlForks.classPath("engines", "*.jar"),
                "io.gpupass.it.opengl.engines.GdxBatches",
                scene,
                Integer.toString(frames));
        return GlForks.onLlvmpipe(fork)
                .withDisplay()
                .options("draws=on,record=" + folder.resolve(scene + ".jfr") + "," + options)
                .run();
    }

    private static Map<String, Double> entries(String pass) {
        List<String> lines = mixed.lines("[GPU-DRAW f#30] pass=" + pass + " |");
        assertThat(lines).as("%s", mixed).hasSize(1);
        Map<String, Double> entries = new LinkedHashMap<>();
        for (String item : lines.get(0).split(" \\| ", -1)) {
            int space = item.lastIndexOf(' ');
            if (item.endsWith("ms")) {
                entries.put(
                        item.substring(0, space),
                        Double.valueOf(item.substring(space + 1).replace("ms", "")));
            }
        }
        return entries;
    }

    private static List<String> flame(String scene, String... options) {
        List<String> arguments = new ArrayList<>(
                List.of("flame", folder.resolve(scene + ".jfr").toString(), "--format", "collapsed", "-o", "-"));
        arguments.addAll(List.of(options));
        return Fork.cli(arguments.toArray(String[]::new)).run().stdout().lines().toList();
    }
}
