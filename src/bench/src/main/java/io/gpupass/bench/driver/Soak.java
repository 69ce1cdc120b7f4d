package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Report.format;

import io.gpupass.bench.worker.Footprint;
import io.gpupass.bench.worker.Totals;
import io.gpupass.bench.workload.Shape;
import io.gpupass.bench.workload.Shape.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** The section that looks for leaks: many frames, with everything but the device made anew all the time. */
final class Soak {
    private static final int FRAMES = 1_000_000;
    private static final int READINGS = 20;
    private static final int FRAMES_A_SHAPE = 250;
    private static final int MAX_PASSES = 6;
    private static final int MAX_SIZE_PX = 32;
    private static final List<Recording> RECORDINGS = List.of(Recording.values());
    private static final Shape AT_READING = new Shape(3, 16, false, false, Recording.RESET_POOL, 1, false);

    /** Half a million frames lie between the compared readings, so a byte of heap a frame is over the limit. */
    private enum Gauge {
        HEAP("Heap KB", 256, it -> it.heapBytes() / 1024.0),
        RESIDENT("Resident KB", 8_192, it -> it.residentBytes() / 1024.0),
        DRIVER_BLOCKS("Driver blocks", 64, Footprint::driverBlocks),
        DRIVER_BYTES("Driver KB", 64, it -> it.driverBytes() / 1024.0);

        final String heading;
        final int allowedGrowth;

        @SuppressWarnings("ImmutableEnumChecker") // The lambdas have no state.
        final ToDoubleFunction<Footprint> read;

        Gauge(String heading, int allowedGrowth, ToDoubleFunction<Footprint> read) {
            this.heading = heading;
            this.allowedGrowth = allowedGrowth;
            this.read = read;
        }
    }

    private Soak() {}

    static void run(Bench bench) {
        for (Variant variant : bench.choices().variants(Variant.ALL)) {
            List<String> flags = new ArrayList<>(Heap.EXACT_COLLECTOR);
            // With a heap that is resident from the start, whatever else becomes resident is native memory.
            flags.addAll(List.of("-Xms128m", "-Xmx128m", "-XX:+AlwaysPreTouch"));
            List<String> options =
                    variant.options(Row.parse(MAX_PASSES + "-each").shape());
            try (Jvm jvm = new Jvm(bench.launcher(), "soak", variant, options, flags)) {
                soak(bench, variant, jvm);
            }
        }
    }

    private static void soak(Bench bench, Variant variant, Jvm jvm) {
        Report report = bench.report();
        if (!jvm.ask(Requests.openCounted())) {
            report.failure("this driver's objects do not show in its allocation callbacks, so they cannot be counted");
        }
        List<String> headings = new ArrayList<>(List.of("Frames"));
        List.of(Gauge.values()).forEach(gauge -> headings.add(gauge.heading));
        report.table("Soak, " + variant, headings.toArray(String[]::new));
        int framesAReading = Math.max(1, bench.choices().frames(FRAMES) / READINGS);
        Random random = new Random(1);
        List<Footprint> readings = new ArrayList<>();
        while (readings.size() < READINGS) {
            for (int left = framesAReading; left > 0; left -= FRAMES_A_SHAPE) {
                Shape shape = anyShape(random);
                jvm.ask(Requests.build(
                        shape, variant.stamps, variant.labelled() && (shape.compute() || random.nextBoolean())));
                jvm.ask(Requests.run(1, Math.min(left, FRAMES_A_SHAPE)));
            }
            jvm.ask(Requests.build(AT_READING, variant.stamps, true));
            jvm.ask(Requests.totals(variant.agent.started()));
            Footprint reading = jvm.ask(Requests.footprint());
            readings.add(reading);
            print(
                    report,
                    String.valueOf((long) readings.size() * framesAReading),
                    gauge -> gauge.read.applyAsDouble(reading));
        }
        judge(report, readings);
        Totals totals = jvm.ask(Requests.totals(variant.agent.started()));
        Checks.timing(variant, totals);
        jvm.finish();
        report.text(totals.timedPasses() + " passes timed, none dropped.");
    }

    private static Shape anyShape(Random random) {
        int passes = 1 + random.nextInt(MAX_PASSES);
        return new Shape(
                passes,
                1 + random.nextInt(MAX_SIZE_PX),
                random.nextBoolean(),
                random.nextInt(4) == 0,
                RECORDINGS.get(random.nextInt(RECORDINGS.size())),
                1 + random.nextInt(Math.min(2, passes)),
                false);
    }

    private static void judge(Report report, List<Footprint> readings) {
        ToDoubleFunction<Gauge> growth =
                gauge -> Trend.growth(readings.stream().mapToDouble(gauge.read).toArray());
        print(report, "growth", growth);
        print(report, "allowed", gauge -> gauge.allowedGrowth);
        for (Gauge gauge : Gauge.values()) {
            if (growth.applyAsDouble(gauge) > gauge.allowedGrowth) {
                report.failure(gauge.heading + " is not flat");
            }
        }
    }

    private static void print(Report report, String first, ToDoubleFunction<Gauge> figure) {
        List<String> cells = new ArrayList<>(List.of(first));
        List.of(Gauge.values()).forEach(gauge -> cells.add(format("%.0f", figure.applyAsDouble(gauge))));
        report.row(cells.toArray(String[]::new));
    }
}
