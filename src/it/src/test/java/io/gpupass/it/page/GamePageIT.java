package io.gpupass.it.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The findings, the render thread, the counts, memory and the flame graph, on the report of {@link GameRun}. */
class GamePageIT {
    @RegisterExtension
    static final Browser browser = new Browser();

    @TempDir
    static Path folder;

    @BeforeAll
    static void writePage() throws IOException {
        GameRun.write(folder.resolve("run.jfr"), false);
        GameRun.write(folder.resolve("base.jfr"), true);
        Fork.cli("report", "run.jfr", "--base", "base.jfr").in(folder).run();
    }

    private static void open(String state) {
        browser.open(folder.resolve("run.html"), state);
    }

    /** Returns the value of an expression in the flame graph's own page. */
    private static Object inFlame(String expression) {
        browser.await("document.getElementById('flame').style.height");
        browser.driver().switchTo().frame(browser.one("#flame"));
        Object value = browser.script("return " + expression);
        browser.driver().switchTo().defaultContent();
        return value;
    }

    @Test
    void aFindingLeadsToItsEvidence() {
        open("");
        assertThat(browser.text("#found-list p")).contains("Bullets.move(Bullets.java:41)");
        browser.click("#found-list li:first-child a[href*='flame=cpu']");
        assertThat(inFlame("matchval")).isEqualTo("6.000 ms a frame, 60.0%, +4.000 ms in these boxes");
        assertThat(browser.isOnScreen("#flame")).isTrue();

        browser.click("#found-list a[href*='flame=memory']");
        assertThat(inFlame("matchval")).isEqualTo("60.000 MB live, 37.5%");
        assertThat(browser.text("#flame-note")).startsWith("The base has no").contains("memory=on");
        browser.driver().navigate().back();
        browser.await("document.querySelector('#flame-kinds [aria-pressed=true]').textContent === 'cpu'");
    }

    @Test
    void showsTheRenderThreadAndMemory() {
        open("flame=hitches");
        assertThat(browser.texts("#cpu-facts dd")).containsExactly("6.00 ms", "3.00 ms", "1.00 ms");
        assertThat(browser.texts("#cpu-entries summary"))
                .containsExactly("Bullets.move", "Mesh.draw>glDrawElements", "Window.swap>glfwSwapBuffers");
        assertThat(browser.texts("#memory-facts dd")).containsExactly("160.0 MB", "160.0 MB", "1,204");
        assertThat(browser.texts("#memory-sites summary"))
                .containsExactly("Label.make(Label.java:41): " + GameRun.ODD_NAME, "Level.load(Level.java:12)");
        assertThat(browser.texts("#memory-sites tbody tr:first-child td"))
                .endsWith("60.0 MB", "1,200", "texture", "+50 KB a frame");
        browser.click("#memory-chart .u-over");
        browser.await("document.querySelector('#memory-chart .u-legend').textContent.includes('Live130.')");
        assertThat(browser.text("#flame-note")).contains("no hitches");
    }

    @Test
    void theCountsFollowTheZoomAndTheFrame() {
        open("frame=700");
        assertThat(browser.texts("#calls dd")).containsExactly("301", "0", "2", "30", "3", "240 KB", "0.01");
        assertThat(browser.texts("#frame-calls dd")).containsExactly("401", "0", "2", "30", "3", "240 KB", "1");
        assertThat(browser.texts("#passes tbody tr:first-child td")).endsWith("300", "1280\u00d7720");

        open("frame=700&from=1&to=50&find=scene");
        assertThat(browser.text("#calls dd")).isEqualTo("201");
        assertThat(browser.texts("#passes tbody tr:first-child td")).endsWith("200", "1280\u00d7720");
        assertThat(browser.text("#frame-note"))
                .isEqualTo("This frame is outside the zoom. The timeline is filtered by the search \"scene\".");
    }

    @Test
    void aDifferenceGivesTheTotalChangeAndTheWork() {
        open("");
        assertThat(browser.text("#base-words")).contains("scene has 300 draws instead of 150 (+100.0%");
        assertThat(inFlame("levels.flat().filter(box => /scene|Pillars/.test(box.title)).map(box => box.details)"))
                .isEqualTo(List.of(
                        ", -1.000 ms in all, +0.500 ms of its own", ", +1.000 ms in all, +1.000 ms of its own"));
        assertThat(inFlame("levels.flat().filter(box => /scene|Pillars/.test(box.title)).map(box => box.color)"))
                .as("blue and red")
                .isEqualTo(List.of("rgb(96,96,255)", "rgb(255,96,96)"));
    }

    @Test
    void theFlameSearchTakesPlainTextAndAResizeKeepsTheZoom() {
        open("");
        inFlame("render(levels[1].find(box => box.title === 'scene'))");
        browser.driver().switchTo().frame("flame");
        browser.one("#find").sendKeys("DRAWpillars(", Keys.ENTER);
        assertThat(browser.text("#matchval")).isEqualTo("2.000 ms a frame, 50.0%, +1.000 ms in these boxes");
        browser.one("#find").clear();
        browser.one("#find").sendKeys("[.*");
        assertThat(browser.text("#matchval")).isEqualTo("nothing");
        browser.driver().switchTo().defaultContent();

        browser.resize(900);
        browser.await("document.getElementById('flame').contentDocument.getElementById('canvas').width < 900");
        assertThat(inFlame("root.title")).isEqualTo("scene");
    }

    @Test
    void theChartKeepsTheSpikeOfAPickedOrFoundPass() {
        for (String state : List.of("pass=hud", "find=hud")) {
            open(state);
            assertThat(browser.script("""
                    const { makeColumns, topMsOf } = await import("#page/columns.js"), columns = makeColumns();
                    return [topMsOf(columns) > 5.1, ...columns.filter(one => one.peakMs > 1).flatMap(one => [one.row.number, one.bands[0].ms])];""")).as(state).isEqualTo(List.of(true, GameRun.SPIKE, 5.1));
        }
    }
}
