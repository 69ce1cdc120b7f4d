package io.gpupass.it.cli;

import static io.gpupass.it.cli.Released.FRAMES;
import static io.gpupass.it.cli.Released.WINDOW;
import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Bean;
import io.gpupass.it.harness.Fork;
import io.gpupass.it.harness.Output;
import io.gpupass.it.harness.PassLine;
import io.gpupass.it.harness.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.management.openmbean.ArrayType;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What users of release 0.1.0 rely on: its options, log lines, MXBean and exit statuses. These tests pass with that
 * release's jar too, so a failure here is a break, and the expectations must not be changed.
 */
class ReleasedIT {
    private static final String MS = "\\d+\\.\\d{2,}ms";
    private static final Map<String, Integer> PASSES = Map.of("Released.simulate", 1, "main", 1, "shadow", 2);

    @TempDir
    static Path folder;

    private static Output base;
    private static Output slower;

    /** The first run gives each option as an argument, and the second as a variable. */
    @BeforeAll
    static void run() throws IOException {
        base = Fork.host(Released.class, "bean")
                .options("interval=30,queries=64,slots=8,frame=submit,skip=Kernels;io.gpupass.it.kit,stats,detail=on,"
                        + "record=base.jfr,colour=red")
                .env("GPU_PASS_INTERVAL", "7")
                .in(folder)
                .run();

        Files.writeString(folder.resolve("logback.xml"), """
                <configuration>
                  <appender name="file" class="ch.qos.logback.core.FileAppender">
                    <file>gpu.log</file>
                    <encoder><pattern>%logger %level %msg%n</pattern></encoder>
                  </appender>
                  <root level="INFO"><appender-ref ref="file"/></root>
                </configuration>
                """);
        slower = Fork.host(Released.class, "slower")
                .env("GPU_PASS_TIMING", " Yes ")
                .env("GPU_PASS_INTERVAL", "24h")
                .env("GPU_PASS_QUERIES", "64")
                .env("GPU_PASS_SLOTS", "1,024")
                .env("GPU_PASS_FRAME", "auto")
                .env("GPU_PASS_LOGBACK", "logback.xml")
                .env("GPU_PASS_SKIP", "Kernels;io.gpupass.it.kit")
                .env("GPU_PASS_STATS", "off")
                .env("GPU_PASS_DETAIL", "off")
                .env("GPU_PASS_RECORD", "slower.jfr")
                .withoutValidation()
                .in(folder)
                .run();
    }

    @Test
    void theLogLinesKeepTheirForm() {
        assertThat(base.passLines()).extracting(PassLine::frame).containsExactly(30L, 60L, 90L, 120L, 150L);
        assertThat(base.passLines()).allSatisfy(line -> {
            assertThat(line.frames()).isEqualTo(WINDOW);
            assertThat(line.passes()).isEqualTo(Map.of("Released.simulate", 1.0, "main", 1.0, "shadow", 2.0));
        });
        assertLines("[GPU-PART f#", "\\d+] pass=main( \\| (opaque|glass) " + MS + " x1\\.0){2}");
        assertLines(
                "[GPU-FRAME f#",
                "\\d+] frame=%1$s busy=%1$s idle=%1$s blocked=%1$s bound=(gpu|cpu|present|unknown)".formatted(MS));
        assertThat(base.lines("[GPU-HITCH f#" + Released.STALLED_FRAME + "]"))
                .singleElement()
                .asString()
                .matches(".*] frame=%1$s usual=%1$s cause=cpu %1$s".formatted(MS));
        assertThat(base.messages("^Timing llvmpipe")).hasSize(1);
        assertThat(base.messages("^Whole run on llvmpipe.* frames=150 ")).hasSize(1);
        assertThat(base.messages("colour")).hasSize(1);
    }

    private static void assertLines(String prefix, String rest) {
        assertThat(base.lines(prefix))
                .hasSize(FRAMES / WINDOW)
                .allSatisfy(line -> assertThat(line.substring(prefix.length())).matches(rest));
    }

    @Test
    void variablesSetTheOptionsToo() throws IOException {
        String log = Files.readString(folder.resolve("gpu.log"));

        assertThat(slower.lines("[GPU-")).isEmpty();
        assertThat(log)
                .contains("gpupass INFO [GPU-PASS] Timing llvmpipe", "Released.simulate")
                .doesNotContain("[GPU-PASS f#60]", "[GPU-FRAME", "GPU_PASS_");
        // Of 42 passes and 2 parts, 64 queries time 32.
        assertThat(Recordings.summary(folder.resolve("slower.jfr")))
                .containsEntry("frames", (long) FRAMES)
                .containsEntry("droppedPasses", 12L * FRAMES);
    }

    @Test
    void theSwitchTurnsItAllOff() {
        Output output = Fork.host(Recorded.class, "3")
                .options("interval=1,record=off.jfr")
                .env("GPU_PASS_TIMING", "off")
                .withoutValidation()
                .in(folder)
                .run();

        assertThat(output.stderr()).doesNotContain("GPU-");
        assertThat(folder.resolve("off.jfr")).doesNotExist();
    }

    @Test
    void theBeanKeepsItsMeaning() {
        Bean bean = base.bean("drawn");
        Report totals = bean.report("Totals").assertExactly(FRAMES, PASSES);
        Report.Entry compute = totals.entry("Released.simulate");

        assertThat(bean.status()).startsWith("Timing llvmpipe");
        bean.report("Report").assertExactly(WINDOW, PASSES);
        bean.report("CurrentReport").assertExactly(0, Map.of());
        assertThat(compute.text("kind") + " " + compute.text("nameSource")).isEqualTo("compute callSite");
        assertThat(compute.number("workgroups")).isEqualTo(FRAMES * Released.GROUPS);
        assertThat(compute.statistics())
                .containsEntry("computeInvocations", 64L * FRAMES * Released.GROUPS)
                .containsKeys("vertexInvocations", "clipperInvocations", "clipperPrimitives", "fragmentInvocations");
        assertThat(totals.entry("main").parts())
                .extracting(Report.Entry::label)
                .containsExactlyInAnyOrder("opaque", "glass");
        assertThat(((TabularData) bean.get("Passes")).containsKey(new Object[] {"shadow"}))
                .isTrue();
        assertThat(base.fact("kept")).isEqualTo("[149, 150]");
        assertThat(base.fact("heard")).startsWith("[gpupass.report 30, ").endsWith(", gpupass.report 150]");

        Bean paused = base.bean("reset and paused");
        assertThat(List.of(bean.get("Enabled"), paused.get("Enabled"))).isEqualTo(List.of(true, false));
        paused.report("Totals").assertExactly(0, Map.of());
    }

    @Test
    void theBeanKeepsItsItemsAndTheirTypes() {
        CompositeType report = type("Totals");
        assertItems(report, "String", "device bound");
        assertItems(report, "Integer", "deviceNumber");
        assertItems(report, "Long", "frame frames droppedPasses droppedFrames");
        assertItems(report, "Double", "spanMs occupancyMs busyMs idleMs frameMs blockedMs");

        CompositeType entry = elements(report, "entries");
        assertItems(entry, "String", "label nameSource callSite kind");
        assertItems(entry, "Long", "passes workgroups statisticsPasses");
        assertItems(entry, "Double", "totalMs exclusiveMs p50Ms p95Ms p99Ms maxMs smoothedMs");
        assertItems(elements(entry, "parts"), "Long", "passes");
        assertItems(elements(entry, "parts"), "Double", "totalMs");

        assertItems(type("Smoothed"), "Long", "frame");
        assertItems(type("Smoothed"), "Double", "spanMs");
        assertItems(elements(type("Smoothed"), "entries"), "String", "label");
        assertItems(elements(type("Smoothed"), "entries"), "Double", "smoothedMs");

        assertItems(type("LastFrame"), "Long", "frame previous droppedPasses");
        assertItems(type("LastFrame"), "Double", "spanMs busyMs frameMs");
        CompositeType pass = elements(type("LastFrame"), "passes");
        assertItems(pass, "String", "label kind");
        assertItems(pass, "Integer", "queue");
        assertItems(pass, "Double", "startMs durationMs exclusiveMs");

        assertItems(type("LastHitch"), "Long", "frame");
        assertItems(type("LastHitch"), "String", "cause");
        assertItems(type("LastHitch"), "Double", "frameMs usualMs causeMs");
    }

    private static CompositeType type(String attribute) {
        return ((CompositeData) base.bean("drawn").get(attribute)).getCompositeType();
    }

    private static CompositeType elements(CompositeType type, String array) {
        return (CompositeType) ((ArrayType<?>) type.getType(array)).getElementOpenType();
    }

    private static void assertItems(CompositeType type, String simpleClass, String items) {
        assertThat(type.keySet().stream()
                        .filter(item -> type.getType(item).getClassName().equals("java.lang." + simpleClass)))
                .as("items of class %s", simpleClass)
                .contains(items.split(" ", -1));
    }

    @Test
    void theCommandsKeepTheirExitStatuses() {
        assertThat(exit("summary", "base.jfr", "--format", "csv")).isZero();
        assertThat(exit("report", "base.jfr", "--device", "1")).isZero();
        assertThat(exit("trace", "base.jfr", "-o", "trace.json")).isZero();
        assertThat(List.of(folder.resolve("base.html"), folder.resolve("trace.json")))
                .allSatisfy(file -> assertThat(file).content().contains("Released.simulate"));

        assertThat(exit("compare", "base.jfr", "base.jfr")).isZero();
        assertThat(exit("compare", "base.jfr", "slower.jfr", "--threshold", "2,5%"))
                .isEqualTo(1);
        assertThat(exit("compare", "base.jfr", "missing.jfr")).isEqualTo(2);
    }

    private static int exit(String... words) {
        return Fork.cli(words).in(folder).allowAnyExit().run().exit();
    }
}
