package io.gpupass.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Fork;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The report of a real run, in headless Chromium. */
class PageIT {
    @TempDir
    static Path folder;

    private static ChromeDriver browser;

    @BeforeAll
    static void openBrowser() {
        Fork.host(Recorded.class, "200", "stall", "100")
                .options("record=run.jfr")
                .in(folder)
                .run();
        Fork.cli("report", "run.jfr").in(folder).run();
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--window-size=1280,1200");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    private static File onPath(String program) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> Path.of(directory, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> new AssertionError(program + " is not on PATH. Run src/scripts/test, which installs it."))
                .toFile();
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    @BeforeEach
    void load() {
        browser.get(folder.resolve("run.html").toUri().toString());
    }

    @AfterEach
    void nothingWentWrongAndNothingWasFetched() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
        assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    private static WebElement one(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private static List<String> texts(String selector) {
        return browser.findElements(By.cssSelector(selector)).stream()
                .map(element -> element.getDomProperty("textContent"))
                .toList();
    }

    private static int shownFrame() {
        return Integer.parseInt(one("#frame-title").getText().replaceAll("\\D", ""));
    }

    @Test
    void aLabelStaysText() {
        assertThat(texts("#passes tr.pass td:first-child")).containsExactlyInAnyOrder("shadow", Recorded.ODD_LABEL);
        assertThat(texts("#legend .name")).contains(Recorded.ODD_LABEL);
        assertThat(browser.findElements(By.tagName("b"))).isEmpty();
    }

    @Test
    void aClickShowsThatFramesPasses() {
        WebElement plot = one(".u-over");
        new Actions(browser)
                .moveToElement(plot, -plot.getRect().width / 4, 0)
                .click()
                .perform();

        int clicked = shownFrame();
        assertThat(clicked).isBetween(73, 78);
        assertThat(texts("#timeline .pass .name")).containsExactly("shadow", Recorded.ODD_LABEL);
        assertThat(texts("#timeline .slice")).hasSize(3);
        assertThat(one("#tip").getText()).contains("Frame " + clicked, Recorded.ODD_LABEL);
        new Actions(browser).sendKeys(Keys.ARROW_RIGHT).perform();
        assertThat(shownFrame()).isEqualTo(clicked + 1);
    }

    @Test
    void aDragZooms() {
        WebElement plot = one(".u-over");
        new Actions(browser)
                .moveToElement(plot)
                .clickAndHold()
                .moveByOffset(20, 0)
                .moveByOffset(plot.getRect().width / 4 - 20, 0)
                .release()
                .perform();
        assertThat(one("#range").getText()).containsPattern("^Frames 1[45]\\d to 22\\d\\.");

        new Actions(browser).moveToElement(plot).click().perform();
        assertThat(shownFrame()).isBetween(185, 191);
        one("#reset").click();
        assertThat(one("#range").getText()).startsWith("Frames 1 to 300.");
    }

    @Test
    void aHitchIsListedWithItsCause() {
        one("#next").click();
        browser.findElement(By.xpath("//div[@id='hitches']/button[starts-with(., '#201 cpu')]"))
                .click();

        assertThat(shownFrame()).isEqualTo(201);
        assertThat(one("#frame-hitch").getText()).startsWith("Hitch: cpu ");
    }

    @Test
    void theTableSortsBothWays() {
        WebElement head = browser.findElement(By.xpath("//th/button[.='Passes']"));
        head.click();
        assertThat(texts("#passes tr.pass td:first-child")).containsExactly("shadow", Recorded.ODD_LABEL);
        head.click();
        assertThat(texts("#passes tr.pass td:first-child")).containsExactly(Recorded.ODD_LABEL, "shadow");
        browser.findElement(By.xpath("//th/button[.='Max']")).click();
        assertThat(texts("#passes tr.pass td:nth-child(10)").stream()
                        .map(Double::valueOf)
                        .toList())
                .hasSize(2)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void turnsDark() {
        String light = one("body").getCssValue("background-color");
        one("#theme").click();
        assertThat(one("body").getCssValue("background-color")).isNotEqualTo(light);
    }
}
