package io.gpupass.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Opens 150 frames of an OpenGL program on llvmpipe, which release 0.1.0 (commit 1eb8314) recorded with
 * {@code draws=on,stats=on}. The expected figures are what that release printed. Never record the file again.
 */
class DrawsFixtureTest {
    private final String file =
            Path.of(getClass().getResource("format-1-draws.jfr").toURI()).toString();

    DrawsFixtureTest() throws URISyntaxException {}

    @Test
    void flameGivesEachDrawItsTime() {
        assertThat(Ran.command("flame", file, "--format", "collapsed", "-o", "-")
                        .fine()
                        .lines())
                .containsExactly(
                        "hud 12735",
                        "hud;<not sampled> 561491",
                        "hud;Scene.main;Scene.text;Paint.draw;flat 1002537",
                        "world 1023108",
                        "world;Scene.main;Scene.terrain;Paint.draw;flat 4763303",
                        "world;Scene.main;Scene.water;Paint.draw;waves 9955038");
        assertThat(Ran.command("flame", file, "--base", file, "-o", "-").fine())
                .contains("<html", "from 168 samples of draws");
    }

    @Test
    void summaryHasEveryFrameAndPass() {
        assertThat(Ran.command("summary", file).fine())
                .contains("150 frames, 0 hitches")
                .containsPattern("15.741 +15.741 +x1.0 .* world")
                .containsPattern("1.577 +1.577 +x1.0 .* hud");
    }

    @Test
    void traceHasEveryPass() {
        List<Map<String, Object>> events =
                Ran.objects(Ran.command("trace", file, "-o", "-").json().get("traceEvents"));
        assertThat(events).filteredOn("cat", "pass").hasSize(300);
    }

    @Test
    void reportHasTheDraws() {
        assertThat(Ran.command("report", file, "-o", "-").fine())
                .contains("from 168 samples of draws", "waves", "flat");
    }

    @Test
    void compareJudgesItsTimeAndItsWork() {
        assertThat(Ran.command("compare", file, file).fine()).containsPattern("14.580 +14.580 .* ok +world");
        assertThat(Ran.command("compare", file, file, "--by", "work").fine())
                .contains("All 9 counts are unchanged.")
                .doesNotContain("no statistics");
        assertThat(Ran.command("summary", file, "--format", "json").fine())
                .containsPattern("\"fragmentInvocations\": *" + 150 * 523_776 + "\\b");
    }
}
