package io.gpupass.it.page;

import static io.gpupass.it.page.EngineRun.CASCADE;
import static io.gpupass.it.page.EngineRun.GRADING;
import static io.gpupass.it.page.EngineRun.OPAQUE;
import static io.gpupass.it.page.EngineRun.VIEW;
import static io.gpupass.it.page.EngineRun.WATER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.gpupass.it.harness.Fork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The everyday tasks, on the report of {@link EngineRun} against a base in which one pass is faster. */
class EnginePageIT {
    @RegisterExtension
    static final Browser browser = new Browser();

    @TempDir
    static Path folder;

    @BeforeAll
    static void writePage() throws IOException {
        EngineRun.write(folder.resolve("run.jfr"), 1.5);
        EngineRun.write(folder.resolve("base.jfr"), 1);
        Fork.cli("report", "run.jfr", "--base", "base.jfr").in(folder).run();
    }

    private static void open(String state) {
        browser.open(folder.resolve("run.html"), state);
    }

    private static String key(String key) {
        return "[data-key='" + key + "']";
    }

    private static String cell(String node, String column) {
        return "#passes tr:has(" + key("table pick " + node) + ") td:nth-child("
                + (1 + browser.texts("#passes th").indexOf(column)) + ")";
    }

    private static String figure(String term) {
        List<String> terms = browser.texts("#figures dt");
        return browser.texts("#figures dd")
                .get(terms.indexOf(terms.stream()
                        .filter(one -> one.matches(term))
                        .findFirst()
                        .orElseThrow()));
    }

    private static Object controls() {
        return browser.script("return ['frame', 'from', 'to'].map(id => document.getElementById(id).value).join(' ')");
    }

    @Test
    void namesDifferAndFormATreeWithSubtotals() {
        open("frame=20");
        String cascades = VIEW + "Shadows/CascadedShadowMap/*";
        assertThat(browser.texts("#timeline h3")).containsExactly("Queue 0", "Queue 1");
        assertThat(browser.texts("#timeline .pass .name")).hasSize(40).startsWith("Cascade0", "Cascade1");
        assertThat(browser.texts("#legend .name")).doesNotHaveDuplicates().contains("…CascadedShadowMap/");
        assertThat(
                        browser.script(
                                "return [...document.querySelectorAll('.name')].filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"))
                .isEqualTo(List.of());
        assertThat(Double.valueOf(browser.text(cell(cascades, "Mean"))))
                .isCloseTo(0.15 + 0.22 + 0.29 + 0.36, within(0.011));

        assertThat(browser.text(cell(EngineRun.STARRED, "Passes"))).isEqualTo("1.0");

        browser.click(key("table fold " + cascades));
        assertThat(browser.texts("#passes .pass")).hasSize(36);
        assertThat(browser.texts("#timeline .row:has(" + key("queue 0 pick " + cascades) + ") .slice"))
                .hasSize(4);
        browser.click("#flat");
        assertThat(browser.texts("#passes .pass .name"))
                .hasSize(40)
                .doesNotHaveDuplicates()
                .startsWith("…GBuffer/OpaqueStaticGeometry");
    }

    @Test
    void aPassIsFoundAndMarkedEverywhere() {
        open("frame=20");
        String picture = "return document.querySelector('#chart canvas').toDataURL()";
        Object unmarked = browser.script(picture);
        browser.press("/", "CASCADE -map/cascade0");
        assertThat(browser.text("#found")).isEqualTo("3 of 41");
        assertThat(browser.texts("#timeline .pass .name")).containsExactly("Cascade1", "Cascade2", "Cascade3");

        browser.press(Keys.ENTER);
        assertThat(browser.texts("#timeline .picked .name, #passes .picked .name"))
                .containsExactly("Cascade3", "Cascade3");
        assertThat(browser.one("#legend [aria-pressed=true] .name").getDomProperty("title"))
                .isEqualTo(CASCADE + 3);
        assertThat(browser.script(picture)).isNotEqualTo(unmarked);

        String emitter = "DeferredRenderer/AsyncCompute/ParticleSimulation/Emitter4";
        browser.click(key("table pick " + emitter));
        assertThat(browser.isInView("#timeline .picked", "#timeline")).isTrue();
        browser.press(Keys.ESCAPE);
        assertThat(browser.script(picture)).isEqualTo(unmarked);
        browser.press("/", "mip", Keys.ESCAPE, "g", "77", Keys.ESCAPE);
        assertThat(browser.driver().getCurrentUrl()).endsWith("#frame=20");
        assertThat(browser.texts("#passes .pass")).hasSize(40);
    }

    @Test
    void theFiguresAndTheTableFollowTheZoom() {
        open("");
        assertThat(List.of(figure("Frames"), figure("0.1% low"), figure("Hitches"), figure("Costliest.*")))
                .containsExactly("297", "6.4", "12", "…GBuffer/OpaqueStaticGeometry");
        assertThat(browser.text("#notes")).contains("3 frames, and 20 passes");
        assertThat(browser.script("""
                const { run } = await import("#page/run.js"), { rows } = await import("#page/frames.js");
                const { feltTimes, tally } = await import("#page/tally.js");
                const items = (one, path) => typeof one === "object"
                  ? Object.entries(one).flatMap(([key, value]) => items(value, `${path}/${value.label ?? key}`)) : [[path, one]];
                const java = new Map(items(run.report, "")), page = items(tally(rows, feltTimes(rows)), "").filter(([path]) => java.has(path));
                // Java's percentiles come from a histogram of two digits.
                const differs = ([path, value]) => value !== java.get(path) && !(Math.abs(value / java.get(path) - 1) < (/p\\d\\dMs/.test(path) ? 0.01 : 1e-9));
                return [page.length > 600, ...page.filter(differs).map(String)];"""))
                .as("what the page adds up from Java's rows, against the summary")
                .isEqualTo(List.of(true));

        open("from=200&to=240&flat=true");
        assertThat(List.of(figure("Frames in zoom"), figure("Hitches"), figure("Costliest.*")))
                .containsExactly("41", "2", "…WaterSurfaceRefraction");
        assertThat(browser.text("#passes .pass .name")).isEqualTo("…WaterSurfaceRefraction");
        assertThat(Double.valueOf(browser.text(cell(WATER, "p50")))).isCloseTo(3, within(0.1));
        assertThat(
                        browser.script(
                                "return [...document.getElementById('histogram').children].reduce((sum, bin) => sum + parseInt(bin.title), 0)"))
                .isEqualTo(41L);
    }

    @Test
    void loadingWorkIsListedApartUntilAZoomAsksForIt() {
        open("");
        assertThat(browser.texts("#one-off-passes td")).startsWith(EngineRun.ONE_OFF, "556.00", "1", "compute");
        assertThat(browser.texts("#loading-passes td")).containsExactly("Textures.upload", "80.00", "12", "transfer");
        assertThat(browser.text("#untimed")).isEqualTo("Not timed: 3.");
        assertThat(browser.texts("#figures .name, #legend .name, #passes .name"))
                .doesNotContain(EngineRun.ONE_OFF);

        browser.press(Keys.HOME, "+");
        assertThat(figure("Costliest.*")).isEqualTo(EngineRun.ONE_OFF);
    }

    @Test
    void theAddressHoldsTheState() {
        open("frame=37&from=1&to=50");
        assertThat(controls()).isEqualTo("37 1 50");
        browser.click(key("sort p99"));
        browser.click(key("table pick " + OPAQUE));
        browser.press("g", "#250", Keys.ENTER);
        assertThat(browser.driver().getCurrentUrl())
                .endsWith("#frame=250&from=225&to=274&pass=" + OPAQUE + "&sort=-p99");

        browser.driver().navigate().refresh();
        assertThat(controls()).isEqualTo("250 225 274");
        assertThat(browser.texts("#passes [aria-sort=descending], #passes .picked .name"))
                .containsExactly("p99", "OpaqueStaticGeometry");
        browser.driver().navigate().back();
        browser.await("document.getElementById('frame').value === '37'");
        assertThat(browser.text("#range")).startsWith("Frames 1 to 50.");

        open("frame=61&from=900&to=x&pass=none&sort=none");
        assertThat(controls()).isEqualTo("63 300 300");
        assertThat(browser.text("#frame-note"))
                .isEqualTo("The recording has no frame 61. This frame is outside the zoom.");
    }

    @Test
    void everyHitchIsListedAndLeadsToItsCause() {
        open("");
        assertThat(browser.texts(".hitch :nth-child(2)").stream()
                        .map(text -> Double.valueOf(text.replace(" ms", "")))
                        .toList())
                .hasSize(12)
                .isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(browser.one("#timeline .cause .name").getDomProperty("title"))
                .isEqualTo(GRADING);
        assertThat(browser.isInView("#timeline .cause", "#timeline")).isTrue();
        assertThat(browser.text("#frame-facts")).matches("Wall clock1\\d\\.\\d\\d ms.*GPU span15\\d\\.\\d\\d ms");

        browser.click("#frame-hitch a");
        assertThat(browser.shownFrame()).isEqualTo(152);
        assertThat(browser.text("#frame-hitch")).startsWith("The host waited here for the hitch of frame 150: pass ");
        browser.click("#frame-hitch a");
        browser.click("#next-hitch");
        assertThat(browser.shownFrame()).isEqualTo(88);
        assertThat(browser.texts("#stack li")).hasSize(3).startsWith("game.World.loadChunk(World.java:120)");
        browser.press("p");
        assertThat(browser.texts("#passes .picked .name")).containsExactly("ColourGradingLookupTable");
    }

    @Test
    void theTableKeepsItsNamesAndHeadingInView() {
        open("frame=20&pass=" + OPAQUE);
        assertThat(browser.isInView(cell(OPAQUE, "p99"), "#table")).isTrue();
        assertThat(browser.isInView(cell(OPAQUE, "Call site"), "#table")).isTrue();

        browser.resize(900);
        browser.await("document.documentElement.scrollWidth <= 900");
        browser.click(cell(OPAQUE, "Mean"));
        browser.press(Keys.ARROW_RIGHT);
        browser.await("document.getElementById('table').scrollLeft > 0");
        assertThat(browser.shownFrame()).isEqualTo(20);
        browser.click(cell(OPAQUE, "Call site"));
        assertThat(browser.isInView(cell(OPAQUE, "Call site"), "#table")).isTrue();
        browser.script("document.getElementById('table').scrollTo(9999, 9999)");
        assertThat(browser.isInView("#passes th:last-child", "#table")).isTrue();
        assertThat(browser.isInView("#passes tbody tr:last-child td", "#table")).isTrue();
    }

    @Test
    void aColumnThatTheEdgeCutsShowsNoPartOfAValue() {
        open("frame=20");
        browser.resize(900);
        String site = cell(OPAQUE, "Call site");
        browser.script("""
                const box = document.getElementById("table");
                box.scrollLeft += arguments[0].getBoundingClientRect().right - box.getBoundingClientRect().left - box.clientWidth - 14;""", browser.one(site));
        browser.await("document.querySelector('#passes td.site.cut')");
        assertThat(browser.one(site).getCssValue("color")).isEqualTo("rgba(0, 0, 0, 0)");

        browser.script("document.getElementById('table').scrollLeft += 14");
        browser.await("!document.querySelector('#passes td.site.cut')");
    }

    @Test
    void whatAKeyChangesOrFocusesComesIntoView() {
        open("");
        browser.script("scrollTo(0, 99999)");
        assertThat(browser.isOnScreen("#frame-title")).isFalse();
        browser.press("n");
        assertThat(browser.isOnScreen("#frame-title")).isTrue();

        browser.script("""
                document.getElementById("next").focus();
                scrollBy(0, document.getElementById("next").getBoundingClientRect().top - 10);""");
        browser.act().keyDown(Keys.SHIFT).sendKeys(Keys.TAB).keyUp(Keys.SHIFT).perform();
        assertThat(browser.isOnScreen("#previous:focus")).isTrue();
    }

    @Test
    void aStutterLeadsToItsWorstFrame() {
        open("frame=5&from=1&to=10");
        browser.driver()
                .findElement(By.xpath("//ol[@id='found-list']/li[contains(p, 'ollect')]//a[starts-with(., 'Frame')]"))
                .click();
        assertThat(browser.text("#frame-hitch")).startsWith("Hitch: gc").contains("took 54.00 ms");
        assertThat(browser.text("#range")).startsWith("Frames 1 to 300.");
        assertThat(browser.isOnScreen("#frame-title")).isTrue();
    }

    @Test
    void aPartThatWasNotRecordedNamesItsOption() {
        open("flame=memory");
        assertThat(browser.texts("#cpu-note, #calls-note")).hasSize(2).allMatch(note -> note.contains("cpu=on"));
        assertThat(browser.texts("#memory-note, #flame-note")).hasSize(2).allMatch(note -> note.contains("memory=on"));
        assertThat(browser.text("#base-words")).contains("work was not judged", "dropped passes");
    }

    @Test
    void keysZoomPanAndJumpAndADoubleClickKeepsTheFrame() {
        open("frame=200");
        browser.press("++");
        assertThat(controls()).isEqualTo("200 163 237");
        browser.act()
                .keyDown(Keys.SHIFT)
                .sendKeys(Keys.ARROW_RIGHT)
                .keyUp(Keys.SHIFT)
                .perform();
        assertThat(controls()).isEqualTo("200 182 256");
        browser.act()
                .keyDown(Keys.SHIFT)
                .sendKeys(Keys.ARROW_RIGHT)
                .keyUp(Keys.SHIFT)
                .sendKeys(Keys.ARROW_LEFT)
                .perform();
        assertThat(controls()).as("a step into the zoom").isEqualTo("201 201 275");
        browser.press(Keys.END, "-");
        assertThat(controls()).isEqualTo("300 151 300");

        browser.script("document.getElementById('chart').scrollIntoView({block: 'center'})");
        browser.act().doubleClick(browser.one(".u-over")).perform();
        assertThat(controls()).isEqualTo("300 1 300");
    }

    @Test
    void showsComparesVerdictsAndTheFlameGraph() {
        open("pass=" + OPAQUE);
        assertThat(browser.texts("#changes tbody tr:first-child td"))
                .containsSubsequence("…GBuffer/OpaqueStaticGeometry", "1.00", "1.50", "+50.0%", "SLOWER");
        assertThat(browser.text(cell(OPAQUE, "Change"))).isEqualTo("+50.0% SLOWER");
        assertThat(browser.text(cell(GRADING, "Change"))).isEqualTo("+0.0% ok");

        browser.await("document.getElementById('flame').style.height");
        Object passes = browser.script("return (await import('#page/run.js')).run.names");
        browser.driver().switchTo().frame("flame");
        assertThat(browser.script("return levels.flat().filter(box => box.color === '#5ff05f').map(box => box.title)"))
                .isEqualTo(List.of("OpaqueStaticGeometry"));
        assertThat(browser.script("""
                const passes = arguments[0].join("\\n");
                return levels.slice(5).flat().map(box => box.title).filter(title => !passes.includes(title));""", passes))
                .isEqualTo(List.of("Scene.draw", "Foliage.draw", "Terrain.draw", EngineRun.ODD_TAG, "terrain.frag"));
        browser.driver().switchTo().defaultContent();
    }
}
