package io.gpupass.publish.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.gpupass.model.Calls;
import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Notices;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import io.gpupass.timing.stats.Apart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinesTest {
    private static final Apart NOTHING_APART = new Apart(List.of(), List.of(), 0);

    /** Returns the lines and messages that a device with this number logs. */
    private static List<String> logged(int device, boolean detail, Consumer<DeviceLog> script) {
        List<String> lines = new ArrayList<>();
        script.accept(new DeviceLog(device, detail, lines::add, new Notices() {
            @Override
            public void info(String message) {
                lines.add(message);
            }

            @Override
            public void warn(String message) {
                throw new AssertionError(message);
            }
        }));
        return lines;
    }

    private static List<String> window(Report report, boolean detail) {
        return logged(report.deviceNumber(), detail, log -> log.window(report, DrawReport.EMPTY, CpuReport.EMPTY));
    }

    private static List<String> table(Report run) {
        return RunTables.passes(run, NOTHING_APART);
    }

    private static String hitch(HitchReport hitch, int device) {
        return String.join("\n", logged(device, false, log -> log.hitch(hitch)));
    }

    private static Report.Entry entry(String label, double totalMs, long passes, Report.Part... parts) {
        return new Report.Entry(
                label,
                "render",
                "label",
                "",
                totalMs,
                passes,
                totalMs / 2,
                0,
                1,
                2,
                3,
                4,
                0,
                Map.of(),
                0,
                0,
                List.of(parts),
                0,
                0,
                0,
                0);
    }

    private static Report report(int device, long droppedPasses, long droppedFrames, List<Report.Entry> entries) {
        return new Report(
                "gpu",
                "vulkan",
                device,
                120,
                60,
                258.6,
                271.2,
                252,
                6.6,
                499.8,
                234,
                "present",
                droppedPasses,
                droppedFrames,
                entries,
                Calls.NONE);
    }

    @Test
    void aWindowsLines() {
        Report.Entry main =
                entry("main", 156, 60, new Report.Part("opaque", 126, 60), new Report.Part("transparent", 24, 60));
        Report report = report(1, 0, 0, List.of(main, entry("shadow", 112.8, 240), entry("ui", 2.46, 60)));
        assertThat(window(report, true))
                .containsExactly(
                        "[GPU-PASS f#120] frames=60 span=4.31ms/frame occupancy=4.52ms/frame"
                                + " | main 2.60ms x1.0 | shadow 1.88ms x4.0 | ui 0.041ms x1.0",
                        "[GPU-PART f#120] pass=main | opaque 2.10ms x1.0 | transparent 0.40ms x1.0",
                        "[GPU-FRAME f#120] frame=8.33ms busy=4.20ms idle=0.11ms blocked=3.90ms bound=present");
        assertThat(window(report, false)).hasSize(2);
    }

    @Test
    void dropsAndThenTheDeviceEndTheLine() {
        assertThat(window(report(2, 0, 3, List.of(entry("a", 60, 30))), true))
                .allMatch(line -> line.endsWith(" | device: 2"))
                .first()
                .asString()
                .endsWith(" | a 1.00ms x0.5 | dropped: passes=0 frames=3 | device: 2");
    }

    @Test
    void past64EntriesTheRestAreSummedOnce() {
        List<Report.Entry> entries = new ArrayList<>(List.of(entry("<other>", 600, 60)));
        for (int i = 0; i < 66; i++) {
            entries.add(entry("p" + i, 60, 60));
        }
        Report report = report(1, 0, 0, entries);
        assertThat(window(report, false).get(0))
                .containsOnlyOnce("<other>")
                .endsWith(" | p63 1.00ms x1.0 | <other> 12.00ms x3.0");
        assertThat(table(report)).hasSize(2 + 65).last().asString().matches(" +12.00 +6.00( +-){4} +3.0  <other>");
    }

    @Test
    void hitchLines() {
        assertThat(hitch(
                        HitchReport.of(new Hitch(
                                151, 0, 48_200_000, 8_100_000, HitchCause.PASS, "bloom", 41_000_000, List.of())),
                        1))
                .isEqualTo("[GPU-HITCH f#151] frame=48.20ms usual=8.10ms cause=pass bloom 41.00ms");
        assertThat(hitch(
                        HitchReport.of(
                                new Hitch(9, 0, 48_200_000, 8_100_000, HitchCause.GC, "", 41_000_000, List.of())),
                        2))
                .endsWith(" cause=gc 41.00ms | device: 2");
    }

    @Test
    void onlyAWaitForInputOfOverASecondHasALine() {
        assertThat(logged(1, false, log -> {
                    log.pause(new Pause(7, Pause.LONG_NS, List.of()));
                    log.pause(new Pause(8, 1_500_000_000, List.of("a.Menu.await(Menu.java:9)", "a.G.main(G.java:3)")));
                    log.pause(new Pause(9, 2_000_000_000, List.of()));
                }))
                .containsExactly(
                        "[GPU-PAUSE f#8] waited=1500.00ms | Menu.await(Menu.java:9) < G.main(G.java:3)",
                        "[GPU-PAUSE f#9] waited=2000.00ms");
    }

    @Test
    void theTableOfARun() {
        assertThat(table(report(1, 0, 0, List.of(entry("shadow", 120, 240)))))
                .containsExactly(
                        "Whole run on gpu: frames=60 span=4.31ms/frame occupancy=4.52ms/frame"
                                + " frame=8.33ms busy=4.20ms idle=0.11ms blocked=3.90ms bound=present",
                        "  ms/frame exclusive       p50       p95       p99       max   x/frame  pass",
                        "      2.00      1.00      1.00      2.00      3.00      4.00       4.0  shadow");
        assertThat(table(Report.empty("gpu", "vulkan", 1))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "0,0.00",
        "0.1,0.10",
        "0.0996,0.10",
        "0.05,0.050",
        "0.01,0.010",
        "0.00996,0.010",
        "0.0041,0.0041",
        "0.00001,0.000010",
        "0.0000000067,0.00",
        "2.605,2.61",
        "12345.678,12345.68"
    })
    void times(double ms, String text) {
        assertThat(Lines.time(ms)).isEqualTo(text);
    }

    @Property(seed = "7", tries = 300)
    void aTimeIsPlainDigitsAndCloseToItsValue(@ForAll @LongRange(min = 10, max = 10_000_000_000L) long ns) {
        String text = Lines.time(ns / 1e6);
        assertThat(text).matches("\\d+\\.\\d\\d|0\\.0+[1-9]\\d");
        assertThat(Double.parseDouble(text)).isCloseTo(ns / 1e6, withinPercentage(5));
    }

    @Test
    void aStackLineHasEightFramesWithoutTheirPackages() {
        List<String> stack =
                new ArrayList<>(List.of("a.b.World$Chunk.load(World.java:120)", "Main.x|y(Unknown Source)"));
        stack.addAll(Collections.nCopies(9, "a.G.<init>(G.kt:1)"));
        assertThat(hitch(new HitchReport(151, 0, 0, "cpu", 0, stack), 2))
                .endsWith("\n[GPU-STACK f#151] World$Chunk.load(World.java:120) < Main.x/y(Unknown Source)"
                        + " < G.<init>(G.kt:1)".repeat(6) + " | device: 2");
    }
}
