package io.gpupass.it.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.cli.Recorded;
import io.gpupass.it.harness.Fork;
import java.nio.file.Path;
import java.util.Comparator;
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
        assertThat(browser.texts("#passes tr.pass td:nth-child(10)").stream()
                        .map(Double::valueOf)
                        .toList())
                .hasSize(2)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void turnsDark() {
        String light = browser.one("body").getCssValue("background-color");
        browser.one("#theme").click();
        assertThat(browser.one("body").getCssValue("background-color")).isNotEqualTo(light);
    }
}
