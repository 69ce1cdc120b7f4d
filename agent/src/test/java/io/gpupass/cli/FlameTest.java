package io.gpupass.cli;

import static io.gpupass.cli.Made.MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawShare;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlameTest {
    @TempDir
    Path folder;

    private String run(String file, int frames, String second, long secondNs) throws IOException {
        return Made.write(folder.resolve(file), made -> {
            made.labels.name(0, "</script>;x").name(1, second);
            for (int i = 0; i < frames; i++) {
                made.frameOf(MS, secondNs);
            }
        });
    }

    @Test
    void theFixtureGivesItsPassesAndAHint() throws URISyntaxException {
        String fixture = Path.of(getClass().getResource("format-1.jfr").toURI()).toString();
        Ran ran = Ran.command("flame", fixture, "--format", "collapsed", "-o", "-");

        assertThat(ran.out().lines()).hasSize(4).contains("shadow 83856674");
        assertThat(ran.err()).contains("format-1.jfr", "draws=on");
    }

    @Test
    void aBaseGivesBothTimesOfEachStackForOneFrame() throws IOException {
        String base = run("base.jfr", 2, "old", 2 * MS);
        String next = run("new.jfr", 5, "new", 3 * MS);
        Path lines = folder.resolve("both.folded");
        Ran.command("flame", next, "--base", base, "-o", lines.toString());

        assertThat(lines).hasContent("</script>:x 1000000 1000000\nnew 0 3000000\nold 2000000 0\n");
    }

    private static String collapsed(String run, String base) {
        return Ran.command("flame", run, "--base", base, "--format", "collapsed", "-o", "-")
                .fine();
    }

    @Test
    void wholePassesAreComparedIfOnlyOneRunHasDraws() throws IOException {
        String plain = run("plain.jfr", 1, "water", 2 * MS);
        String drawn = Made.write(folder.resolve("drawn.jfr"), made -> {
            made.labels.name(0, "</script>;x").name(1, "water");
            made.frameOf(MS, 4 * MS);
            made.recorder.drawShares(List.of(
                    new DrawShare(0, 0, MS, MS, 0, 1, DrawCounts.NONE),
                    new DrawShare(1, 0, 4 * MS, MS, 0, 1, DrawCounts.NONE),
                    new DrawShare(1, 1, 3 * MS, 0, 0, 1, DrawCounts.NONE)));
        });

        assertThat(collapsed(drawn, drawn)).endsWith("water 1000000 1000000\nwater;mesh 1 3000000 3000000\n");
        assertThat(collapsed(drawn, plain)).endsWith("\nwater 2000000 4000000\n");
        assertThat(collapsed(plain, drawn)).endsWith("\nwater 4000000 2000000\n");
    }

    @Test
    void thePageMarksWhatGrewAndKeepsNamesAsText() throws IOException {
        String base = run("base.jfr", 2, "water", 2 * MS);
        Ran.command("flame", run("a&b.jfr", 5, "water", 3 * MS), "--base", base);

        assertThat(folder.resolve("a&b-flame.html"))
                .content()
                .contains(
                        "const maxdiff = 1000000;", "\nd=1000000\n", "\\x3c/script>;x", "a&amp;b.jfr against base.jfr")
                .doesNotContain("</script>;x");
    }

    @Test
    void refusesWhatItCannotRead() throws IOException {
        String run = run("run.jfr", 2, "water", MS);

        Ran.command("flame", run, "--device", "3").refused("run.jfr", "device 3");
        Ran.command("flame", run, "--format", "svg").refused("svg", "COLLAPSED");
        Ran.command("flame", run, "--base", folder + "/none.jfr").refused("none.jfr");
        Ran.command("report", run, "--base", run).refused("run.jfr", "needs 120");
        assertThat(folder).isDirectoryNotContaining("glob:**.html");
    }
}
