package io.gpupass.it.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** Headless Chromium for the tests of one class. After each, nothing may have gone wrong or have been fetched. */
final class Browser implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private ChromeDriver driver;

    @Override
    public void beforeAll(ExtensionContext context) {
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
                        "--disable-smooth-scrolling",
                        "--window-size=1280,1200");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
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

    @Override
    public void afterEach(ExtensionContext context) {
        assertThat(driver.manage().logs().get("browser").getAll()).isEmpty();
        assertThat(script("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (driver != null) {
            driver.quit();
        }
    }

    ChromeDriver driver() {
        return driver;
    }

    /** Loads the page afresh, 1,280 pixels wide. {@code state} is what follows the # of its address. */
    void open(Path page, String state) {
        driver.get("about:blank");
        resize(1280);
        driver.get(page.toUri() + (state.isEmpty() ? "" : "#" + state));
    }

    void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1000, "deviceScaleFactor", 1, "mobile", false));
    }

    Object script(String code, Object... arguments) {
        return driver.executeScript(code, arguments);
    }

    /** Waits until the expression is true in the page. */
    void await(String expression) {
        Instant end = Instant.now().plus(PATIENCE);
        while (!Boolean.TRUE.equals(script("return Boolean(" + expression + ")"))) {
            assertThat(Instant.now()).as(expression).isBefore(end);
            LockSupport.parkNanos(20_000_000);
        }
    }

    WebElement one(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Clicks an element after bringing it clear of the headings that stay in view. */
    void click(String selector) {
        WebElement element = one(selector);
        script("arguments[0].scrollIntoView({block: 'center', inline: 'nearest'})", element);
        element.click();
    }

    String text(String selector) {
        return one(selector).getDomProperty("textContent");
    }

    List<String> texts(String selector) {
        return ((List<?>)
                        script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector))
                .stream().map(String.class::cast).toList();
    }

    Actions act() {
        return new Actions(driver);
    }

    void press(CharSequence... keys) {
        act().sendKeys(keys).perform();
    }

    /** Returns true if the element lies wholly in the visible part of the box that scrolls it. */
    boolean isInView(String selector, String box) {
        return (Boolean) script("""
                const inner = arguments[0].getBoundingClientRect(), box = arguments[1], outer = box.getBoundingClientRect();
                return inner.left >= outer.left - 1 && inner.right <= outer.left + box.clientWidth + 1
                  && inner.top >= outer.top - 1 && inner.bottom <= outer.top + box.clientHeight + 1;""", one(selector), one(box));
    }

    /** Returns true if the top of the element is in the window, and not under the bar that stays there. */
    boolean isOnScreen(String selector) {
        return (Boolean) script("""
                const { top } = arguments[0].getBoundingClientRect();
                return top >= document.querySelector("nav").getBoundingClientRect().bottom && top < innerHeight - 20;""", one(selector));
    }

    int shownFrame() {
        return Integer.parseInt(text("#frame-title").replaceAll("\\D", ""));
    }
}
