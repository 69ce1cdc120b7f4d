package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Report.format;
import static io.gpupass.bench.driver.Variant.AGENT;
import static io.gpupass.bench.driver.Variant.MEMORY;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.gpupass.bench.worker.GpuMemory;
import io.gpupass.bench.worker.Sample;
import io.gpupass.bench.workload.Assets;
import io.gpupass.bench.workload.Stamps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The section on {@code memory=on}: its sizes against the driver's, and its frame time against {@code memory=off}. */
final class MemoryCosts {
    private static final double SIZE_TOLERANCE = 0.15;
    private static final double FRAME_RATIO = 1.02;
    private static final int MEGABYTE = 1_000_000;

    /** The agent asks the driver for its figures about once a second. */
    private static final long BUDGET_WAIT_NS = 1_200_000_000;

    private static final Row IDLE_OPENGL = Row.parse("1-gl-empty");
    private static final Row IDLE_VULKAN = Row.parse("1-empty");

    private MemoryCosts() {}

    static void run(Bench bench) {
        openGlSizes(bench);
        vulkanSizes(bench);
        bench.report()
                .table(
                        "Frame time with memory=on",
                        "Row",
                        "Frame us, off",
                        "Frame us, on",
                        "x off",
                        "Added us a frame");
        for (Row row : bench.choices().rows("30-gl-uploads", "30-gl-objects", "64-gl-objects", "30-gl-objects-logic")) {
            frames(bench, row);
        }
    }

    private static void openGlSizes(Bench bench) {
        Report report = bench.report();
        report.table("OpenGL's sizes", "Objects", "Computed MB", "Fall in free memory, MB", "x computed");
        try (Jvm jvm = new Jvm(bench.launcher(), "sizes", MEMORY, MEMORY.options(IDLE_OPENGL.shape()), List.of())) {
            jvm.ask(Requests.buildOpenGl(IDLE_OPENGL.shape(), 0, Stamps.NONE, true));
            jvm.ask(Requests.run(0, 1));
            long start = jvm.ask(Requests.gpuMemory()).liveBytes();
            long live = start;
            long fallen = 0;
            for (Assets assets : Assets.values()) {
                long fall = jvm.ask(Requests.load(assets));
                long computed = jvm.ask(Requests.gpuMemory()).liveBytes() - live;
                sizeRow(report, assets.description, computed, fall);
                live += computed;
                fallen += fall;
            }
            sizeRow(report, "All", live - start, fallen);
            printTotals(report, "OpenGL", jvm);
            double ratio = (double) fallen / (live - start);
            if (fallen != 0) {
                report.target(
                        "Fall in free memory over the computed size",
                        format("%.3f", ratio),
                        "within 15%",
                        Math.abs(ratio - 1) <= SIZE_TOLERANCE);
            }
        }
    }

    private static void vulkanSizes(Bench bench) {
        try (Jvm jvm = new Jvm(bench.launcher(), "heaps", MEMORY, MEMORY.options(IDLE_VULKAN.shape()), List.of())) {
            jvm.ask(Requests.open(IDLE_VULKAN));
            jvm.ask(Requests.build(IDLE_VULKAN.shape(), Stamps.NONE, true));
            printTotals(bench.report(), "Vulkan at first", jvm);
            jvm.ask(Requests.allocate(256 * MEGABYTE, 64 * MEGABYTE));
            printTotals(bench.report(), "Vulkan with 256 MB more on the device and 64 MB that are mapped", jvm);
        }
    }

    private static void sizeRow(Report report, String objects, long computed, long fall) {
        report.row(
                objects,
                mb(computed),
                fall == 0 ? "not told" : mb(fall),
                fall == 0 ? "" : format("%.3f", (double) fall / computed));
    }

    private static void printTotals(Report report, String when, Jvm jvm) {
        jvm.ask(Requests.turn(BUDGET_WAIT_NS));
        GpuMemory memory = jvm.ask(Requests.gpuMemory());
        report.text(when + ": " + mb(memory.liveBytes()) + " MB live, of which " + mb(memory.hostBytes())
                + " in host memory. The driver has used " + mb(memory.usedBytes()) + " of " + mb(memory.budgetBytes())
                + ".");
    }

    private static void frames(Bench bench, Row row) {
        Pace pace = bench.choices().pace(new Pace(1, 21, 80, 1_500));
        Outcome off = new Outcome();
        Outcome on = new Outcome();
        int steps = steps(bench, row);
        for (int fork = 0; fork < pace.forks(); fork++) {
            List<Player> players = new ArrayList<>(List.of(
                    new Player(bench.launcher(), row, AGENT, off), new Player(bench.launcher(), row, MEMORY, on)));
            try {
                play(players, steps, pace);
            } finally {
                players.forEach(player -> player.jvm.close());
            }
        }
        double[] offNs = off.each(Sample::frameNs);
        double[] onNs = on.each(Sample::frameNs);
        Estimate ratio = Estimate.ratio(onNs, offNs);
        bench.report()
                .row(
                        row.name(),
                        us(Estimate.of(offNs)),
                        us(Estimate.of(onNs)),
                        ratio.format("%.4f"),
                        us(Estimate.difference(onNs, offNs)));
        bench.report()
                .target(
                        "Frame time with memory=on, " + row.name(),
                        ratio.format("%.4f"),
                        "<= " + FRAME_RATIO,
                        ratio.median() <= FRAME_RATIO);
    }

    /** The passes get their usual length without the uploads, which would count as part of the first. */
    private static int steps(Bench bench, Row row) {
        if (row.passNs() == 0) {
            return 0;
        }
        Player floor = new Player(bench.launcher(), row, Variant.FLOOR, new Outcome());
        try (Jvm jvm = floor.jvm) {
            floor.awaitReady();
            return jvm.ask(Requests.calibrate(row.passNs()));
        }
    }

    private static void play(List<Player> players, int steps, Pace pace) {
        for (Player player : players) {
            player.awaitReady();
            player.warmUp(MILLISECONDS.toNanos(pace.warmUpMs()));
            player.load(steps);
            if ((player.jvm.ask(Requests.gpuMemory()).liveBytes() > 0) != (player.variant == MEMORY)) {
                throw new BenchException("the live bytes do not fit the variant " + player.variant);
            }
        }
        for (int round = 0; round < pace.rounds(); round++) {
            Collections.reverse(players);
            players.forEach(player -> player.turn(MILLISECONDS.toNanos(pace.turnMs())));
        }
        players.forEach(Player::finish);
    }

    private static String mb(long bytes) {
        return format("%.1f", (double) bytes / MEGABYTE);
    }

    private static String us(Estimate ns) {
        return format("%.1f", ns.median() / 1e3);
    }
}
