package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Report.format;

import io.gpupass.bench.worker.Footprint;
import io.gpupass.bench.worker.Request;
import io.gpupass.bench.worker.Totals;
import io.gpupass.bench.workload.Renderer;
import io.gpupass.bench.workload.Shape;
import io.gpupass.bench.workload.Shape.Recording;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** The section that looks for leaks: many frames, with everything but Vulkan's device made anew all the time. */
final class Soak {
    private static final int FRAMES = 1_000_000;
    private static final int READINGS = 20;
    private static final int FRAMES_A_SHAPE = 250;
    private static final int FRAMES_A_CONTEXT = 2_500;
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
            List<String> options = new ArrayList<>(variant.options(AT_READING));
            // OpenGL's last timestamp follows the program's fence, and a software driver leaves it for the next flush.
            options.add("slots=" + 2 * (Renderer.IN_FLIGHT + 1));
            for (boolean openGl : List.of(false, true)) {
                try (Jvm jvm = new Jvm(bench.launcher(), "soak", variant, options, flags)) {
                    soak(bench, variant, openGl, jvm);
                }
            }
        }
    }

    private static void soak(Bench bench, Variant variant, boolean openGl, Jvm jvm) {
        Report report = bench.report();
        if (!openGl && !jvm.ask(Requests.openCounted())) {
            report.failure("this driver's objects do not show in its allocation callbacks, so they cannot be counted");
        }
        List<String> headings = new ArrayList<>(List.of("Frames"));
        List.of(Gauge.values()).forEach(gauge -> headings.add(gauge.heading));
        report.table("Soak in " + (openGl ? "OpenGL, " : "Vulkan, ") + variant, headings.toArray(String[]::new));
        int framesAReading = Math.max(1, bench.choices().frames(FRAMES) / READINGS);
        Random random = new Random(1);
        List<Footprint> readings = new ArrayList<>();
        long timedPasses = 0;
        while (readings.size() < READINGS) {
            int step = openGl ? FRAMES_A_CONTEXT : FRAMES_A_SHAPE;
            for (int left = framesAReading; left > 0; left -= step) {
                Shape shape = anyShape(random);
                jvm.ask(build(openGl, shape, variant, variant.labelled() && (shape.compute() || random.nextBoolean())));
                jvm.ask(Requests.run(1, Math.min(left, step)));
                if (openGl) {
                    checkedPasses(jvm, variant);
                }
            }
            jvm.ask(build(openGl, AT_READING, variant, true));
            // The agent's spare command buffers hold driver memory for what they last copied, so all must last copy the
            // same.
            jvm.ask(Requests.run(1, FRAMES_A_SHAPE));
            timedPasses = checkedPasses(jvm, variant);
            Footprint reading = jvm.ask(Requests.footprint());
            readings.add(reading);
            print(
                    report,
                    String.valueOf((long) readings.size() * framesAReading),
                    gauge -> gauge.read.applyAsDouble(reading));
        }
        judge(report, readings);
        jvm.finish();
        report.text(timedPasses + " passes timed, none dropped.");
    }

    /** Returns the passes so far, once the agent has timed them all. */
    private static long checkedPasses(Jvm jvm, Variant variant) {
        Totals totals = jvm.ask(Requests.totals(variant.agent.started()));
        Checks.timing(variant, totals);
        return totals.timedPasses();
    }

    private static Request<Boolean> build(boolean openGl, Shape shape, Variant variant, boolean labelled) {
        return openGl
                ? Requests.buildOpenGl(shape, 0, variant.stamps, labelled)
                : Requests.build(shape, variant.stamps, labelled);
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
