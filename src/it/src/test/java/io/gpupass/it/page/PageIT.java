package io.gpupass.it.page;

import static io.gpupass.it.page.FormatEvents.commit;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.cli.Recorded;
import io.gpupass.it.harness.Fork;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The report of a real run, in headless Chromium. */
class PageIT {
    @RegisterExtension
    static final Browser browser = new Browser();

    @TempDir
    static Path folder;

    @BeforeAll
    static void record() {
        Fork.host(Recorded.class, "200", "stall", "100")
                .options("record=run.jfr")
                .in(folder)
                .run();
        Fork.cli("report", "run.jfr").in(folder).run();
    }

    @BeforeEach
    void load() {
        browser.open(folder.resolve("run.html"), "");
    }

    @Test
    void aLabelStaysText() {
        assertThat(browser.texts("#passes tr.pass td:first-child"))
                .containsExactlyInAnyOrder("shadow", Recorded.ODD_LABEL);
        assertThat(browser.texts("#legend .name")).contains(Recorded.ODD_LABEL);
        assertThat(browser.driver().findElements(By.tagName("b"))).isEmpty();
    }

    @Test
    void aClickShowsThatFramesPasses() {
        WebElement plot = browser.one(".u-over");
        browser.act().moveToElement(plot, -plot.getRect().width / 4, 0).click().perform();

        int clicked = browser.shownFrame();
        assertThat(clicked).isBetween(73, 78);
        assertThat(browser.texts("#timeline .pass .name")).containsExactly("shadow", Recorded.ODD_LABEL);
        assertThat(browser.texts("#timeline .slice")).hasSize(3);
        assertThat(browser.one("#tip").getText()).contains("Frame " + clicked, Recorded.ODD_LABEL);
        browser.act().sendKeys(Keys.ARROW_RIGHT).perform();
        assertThat(browser.shownFrame()).isEqualTo(clicked + 1);
    }

    @Test
    void aDragZooms() {
        WebElement plot = browser.one(".u-over");
        browser.act()
                .moveToElement(plot)
                .clickAndHold()
                .moveByOffset(20, 0)
                .moveByOffset(plot.getRect().width / 4 - 20, 0)
                .release()
                .perform();
        assertThat(browser.one("#range").getText()).containsPattern("^Frames 1[45]\\d to 22\\d\\.");

        browser.act().moveToElement(plot).click().perform();
        assertThat(browser.shownFrame()).isBetween(185, 191);
        browser.one("#reset").click();
        assertThat(browser.one("#range").getText()).startsWith("Frames 1 to 300.");
    }

    @Test
    void aHitchIsListedWithItsCause() {
        browser.one("#next").click();
        assertThat(browser.text("[data-key='hitch 201'] .name")).isEqualTo("cpu");
        browser.click("[data-key='hitch 201']");

        assertThat(browser.shownFrame()).isEqualTo(201);
        assertThat(browser.one("#frame-hitch").getText()).startsWith("Hitch: cpu ");
    }

    @Test
    void theTableSortsBothWays() {
        browser.click("[data-key='sort passes']");
        assertThat(browser.texts("#passes tr.pass td:first-child")).containsExactly("shadow", Recorded.ODD_LABEL);
        browser.click("[data-key='sort passes']");
        assertThat(browser.texts("#passes tr.pass td:first-child")).containsExactly(Recorded.ODD_LABEL, "shadow");
        browser.click("[data-key='sort max']");
        assertThat(browser.texts("#passes tr.pass td:nth-child(9)").stream()
                        .map(Double::valueOf)
                        .toList())
                .hasSize(2)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aFlameGraphWithoutDrawsShowsThePassesAndAHint() {
        Fork.cli("flame", "run.jfr").in(folder).run();
        browser.open(folder.resolve("run-flame.html"), "");

        assertThat(browser.script("return levels[1].map(box => box.title)"))
                .isEqualTo(List.of(Recorded.ODD_LABEL, "shadow"));
        assertThat(browser.text("#notes")).contains("draws=on");
        browser.act().moveToElement(browser.one("#canvas"), 0, 8).perform();
        assertThat(browser.text("#status")).matches("all\\s\\([\\d.]+ ms a frame, 100%\\)");
    }

    /** Every second frame is slow, and the page keeps the passes of only those. */
    @Test
    void aZoomIntoALongRunCountsEveryFrame() throws IOException {
        try (Recording recording = new Recording()) {
            recording.start();
            EngineRun.commitDevice();
            for (long number = 1; number <= 100_002; number++) {
                long ns = number % 2 == 0 ? 3_000_000 : 1_000_000;
                long wallNs = 2 * ns;
                ns = number == 5_001 ? 5_000_000 : ns;
                commit("Pass", EngineRun.PASS_FIELDS, number, 0, "", 0, "compute", 0, 0L, ns, ns, 8L);
                commit(
                        "Frame",
                        EngineRun.FRAME_FIELDS,
                        number,
                        number - 1,
                        1,
                        0,
                        0,
                        ns,
                        0L,
                        wallNs,
                        0L,
                        0L,
                        0L,
                        0L,
                        0L);
            }
            recording.dump(folder.resolve("long.jfr"));
        }
        Fork.cli("report", "long.jfr").in(folder).run();
        browser.open(folder.resolve("long.html"), "frame=1001&from=1001&to=2000");

        assertThat(browser.texts("#figures dd"))
                .startsWith("1,000", "250.0", "166.7", "166.7", "4.00 ms", "2.00 ms", "0.00 ms", "cpu");
        assertThat(browser.texts("#passes th"))
                .containsExactly("Pass", "Mean", "Exclusive", "Of busy", "Passes", "Max", "Kind", "Workgroups");
        assertThat(browser.texts("#passes td")).endsWith("2.00", "2.00", "100.0%", "1.0", "3.00", "compute", "8");
        assertThat(browser.shownFrame()).isEqualTo(1002);
        assertThat(browser.text("#frame-note")).startsWith("Of frames 1,001 to 1,002");

        browser.open(folder.resolve("long.html"), "find=label");
        assertThat(browser.script(
                        "return Math.max(...(await import('#page/columns.js')).makeColumns().map(one => one.peakMs))"))
                .as("the spike in frame 5,001, whose passes the page does not hold")
                .isEqualTo(5L);
    }

    /** Ten frames of 10 ms follow each other for each row of times, and a zoom is judged by its frames' totals. */
    @Test
    void aZoomHasTheVerdictOfItsTotals() throws IOException {
        long[][] gpuWaitAndPresentNs = {
            {9_500_000, 0, 0},
            {9_499_999, 0, 0},
            {8_000_000, 9_000_000, 0},
            {1_000_000, 0, 0},
            {1_000_000, 0, 8_000_000}
        };
        try (Recording recording = new Recording()) {
            recording.start();
            EngineRun.commitDevice();
            for (long number = 1; number <= 50; number++) {
                long[] ns = gpuWaitAndPresentNs[(int) (number - 1) / 10];
                commit("Pass", EngineRun.PASS_FIELDS, number, 0, "", 0, "compute", 0, 0L, ns[0], ns[0], 8L);
                commit(
                        "Frame",
                        EngineRun.FRAME_FIELDS,
                        number,
                        number - 1,
                        1,
                        0,
                        0,
                        ns[0],
                        0L,
                        10_000_000L,
                        ns[1],
                        ns[2],
                        0L,
                        0L,
                        0L);
            }
            recording.dump(folder.resolve("bound.jfr"));
        }
        Fork.cli("report", "bound.jfr").in(folder).run();

        assertThat(boundOfZoom(1, 10)).as("the GPU works 95% of the time").isEqualTo("gpu");
        assertThat(boundOfZoom(11, 20)).as("it works a nanosecond less").isEqualTo("cpu");
        assertThat(boundOfZoom(21, 30)).as("the host waits for it").isEqualTo("gpu");
        assertThat(boundOfZoom(41, 50)).isEqualTo("present");
        assertThat(boundOfZoom(24, 33))
                .as("most frames are gpu, but their totals are not")
                .isEqualTo("unknown");
    }

    private static String boundOfZoom(int from, int to) {
        browser.open(folder.resolve("bound.html"), "from=" + from + "&to=" + to);
        return browser.texts("#figures dd").get(browser.texts("#figures dt").indexOf("Bound by"));
    }

    @Test
    void turnsDarkAndStaysSoAfterAReload() {
        String light = browser.one("body").getCssValue("background-color");
        browser.one("#theme").click();
        browser.driver().navigate().refresh();
        assertThat(browser.one("body").getCssValue("background-color")).isNotEqualTo(light);
    }
}
