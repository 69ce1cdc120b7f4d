package io.gpupass.bench.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.gpupass.bench.worker.Totals;
import io.gpupass.bench.workload.Landscape;
import io.gpupass.bench.workload.Shape;
import io.gpupass.bench.workload.Stamps;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** The section on {@code draws=on}: whether it gives each system its true share of a pass, and what it costs. */
final class DrawCosts {
    private static final Pace PACE = new Pace(1, 9, 300, 1_500);
    private static final int CPU_FRAMES = 2_000;
    private static final long PROBE_NS = MILLISECONDS.toNanos(5);
    private static final double MAX_RATIO = 1.02;
    private static final double MAX_ADDED_MS = 0.3;
    private static final int SYSTEMS = Landscape.SYSTEMS.size();

    /** The system with most draws is not the one that costs most. */
    private static final List<Integer> LARGE_DRAWS = List.of(205, 4, 40, 1);

    private static final List<Integer> LARGE_US = List.of(210, 1_050, 500, 130);
    private static final int LARGE_STEPS = 256;
    private static final List<Integer> SMALL_DRAWS = List.of(2_050, 40, 400, 10);
    private static final List<Integer> SMALL_US = List.of(27, 60, 28, 10);
    private static final int SMALL_STEPS = 8;

    /** {@code points} is how far a share may be off, or 0 where no target is set. */
    private record Scene(String name, Landscape landscape, int steps, int points) {}

    private final Report report;
    private final Pace pace;
    private final Jvm floor;
    private final Jvm off;
    private final Jvm on;

    private DrawCosts(Bench bench, Jvm floor, Jvm off, Jvm on) {
        report = bench.report();
        pace = bench.choices().pace(PACE);
        this.floor = floor;
        this.off = off;
        this.on = on;
    }

    static void run(Bench bench) {
        try (Jvm floor = new Jvm(bench.launcher(), "draws", Variant.FLOOR, List.of(), List.of());
                Jvm off = new Jvm(bench.launcher(), "draws", Variant.AGENT, List.of(), List.of());
                Jvm on = new Jvm(bench.launcher(), "draws", Variant.DRAWS, List.of("draws=on"), List.of())) {
            List<Jvm> all = List.of(floor, off, on);
            all.forEach(jvm -> jvm.ask(Requests.open(false)));
            new DrawCosts(bench, floor, off, on).measure(bench.choices().frames(CPU_FRAMES));
            all.forEach(Jvm::finish);
        }
    }

    private void measure(int cpuFrames) {
        List<Integer> large = calibrate(LARGE_DRAWS, LARGE_US, LARGE_STEPS);
        List<Integer> small = calibrate(SMALL_DRAWS, SMALL_US, SMALL_STEPS);
        report.table(
                "Time inside a pass",
                "Draws",
                "Pass us",
                "Agent's share and share saved, %: " + String.join(", ", Landscape.SYSTEMS),
                "Frame x draws=off",
                "Pass x draws=off");
        compare(new Scene("250 in order", new Landscape(LARGE_DRAWS, large, false, false), LARGE_STEPS, 3));
        compare(new Scene("250 interleaved", new Landscape(LARGE_DRAWS, large, true, false), LARGE_STEPS, 3));
        compare(new Scene("2,500 in order", new Landscape(SMALL_DRAWS, small, false, true), SMALL_STEPS, 5));
        compare(new Scene("2,500 interleaved", new Landscape(SMALL_DRAWS, small, true, true), SMALL_STEPS, 0));
        cpuTime(new Landscape(SMALL_DRAWS.stream().map(draws -> 4 * draws).toList(), small, false, false), cpuFrames);
    }

    /** Returns the side of each system's triangles at which that system alone takes about its time. */
    private List<Integer> calibrate(List<Integer> draws, List<Integer> targetUs, int steps) {
        Landscape landscape = new Landscape(draws, List.of(1, 1, 1, 1), false, false);
        for (int system = 0; system < SYSTEMS; system++) {
            // The side doubles until it is too large, since the largest would take a slow device minutes.
            int fits = 1;
            int tooLarge = Landscape.SIZE_PX + 1;
            while (tooLarge - fits > 1) {
                int side = Math.min(2 * fits, (fits + tooLarge) / 2);
                if (passNs(landscape.withSide(system, side).only(system), steps, PROBE_NS)
                        <= targetUs.get(system) * 1e3) {
                    fits = side;
                } else {
                    tooLarge = side;
                }
            }
            landscape = landscape.withSide(system, fits);
        }
        return landscape.sidesPx();
    }

    private double passNs(Landscape landscape, int steps, long durationNs) {
        floor.ask(Requests.build(landscape, Stamps.PAIRS, steps));
        return floor.ask(Requests.passNs(durationNs));
    }

    private void compare(Scene scene) {
        long turnNs = MILLISECONDS.toNanos(pace.turnMs());
        double passNs = passNs(scene.landscape(), scene.steps(), turnNs);
        double[] saved = IntStream.range(0, SYSTEMS)
                .mapToDouble(system ->
                        100 * (1 - passNs(scene.landscape().without(system), scene.steps(), turnNs) / passNs))
                .toArray();
        List<Jvm> both = List.of(off, on);
        both.forEach(jvm -> warmUp(jvm, scene.landscape(), scene.steps()));
        double[][] frameNs = new double[2][pace.rounds()];
        for (int turn = 0; turn < 2 * pace.rounds(); turn++) {
            // Each goes first in every other round.
            int who = (turn + turn / 2) % 2;
            frameNs[who][turn / 2] = both.get(who).ask(Requests.turn(turnNs)).frameNs();
        }
        Estimate frame = Estimate.ratio(frameNs[1], frameNs[0]);
        double pass = meanPassMs(on, scene) / meanPassMs(off, scene);
        Map<String, Double> given = on.ask(Requests.drawShares(Shape.label(0)));
        double[] shares = Landscape.SYSTEMS.stream()
                .mapToDouble(name -> 100 * given.getOrDefault(name, 0.0))
                .toArray();
        List<String> pairs = IntStream.range(0, SYSTEMS)
                .mapToObj(i -> Report.format("%.1f", shares[i]) + " and " + Report.format("%.1f", saved[i]))
                .toList();
        report.row(
                scene.name(),
                Report.format("%.0f", passNs / 1e3),
                String.join(", ", pairs),
                frame.format("%.4f"),
                Report.format("%.4f", pass));
        if (scene.points() > 0) {
            double worst = IntStream.range(0, SYSTEMS)
                    .mapToDouble(i -> Math.abs(shares[i] - saved[i]))
                    .max()
                    .orElseThrow();
            boolean top = largest(shares) == largest(saved);
            report.target(
                    "Worst share, " + scene.name(),
                    Report.format("%.1f points, ", worst) + (top ? "right" : "wrong") + " one on top",
                    "<= " + scene.points(),
                    top && worst <= scene.points());
        }
        report.target(
                "Frame and pass over draws=off, " + scene.name(),
                Report.format("%.4f", frame.median()) + Report.format(" and %.4f", pass),
                "<= " + MAX_RATIO,
                Math.max(frame.median(), pass) <= MAX_RATIO);
    }

    private void cpuTime(Landscape landscape, int frames) {
        report.table("CPU time to record and submit 10,000 draws", "Variant", "Median ms", "99th percentile ms");
        double addedMs = slowFrameMs("draws", on, landscape, frames) - slowFrameMs("agent", off, landscape, frames);
        report.target(
                "CPU ms added to 10,000 draws, 99th percentile",
                Report.format("%.3f", addedMs),
                "<= " + MAX_ADDED_MS,
                addedMs <= MAX_ADDED_MS);
    }

    private double slowFrameMs(String variant, Jvm jvm, Landscape landscape, int frames) {
        warmUp(jvm, landscape, SMALL_STEPS);
        double[] busyNs = jvm.ask(Requests.busyNsOfFrames(frames));
        double slowMs = StatUtils.percentile(busyNs, 99) / 1e6;
        report.row(
                variant, Report.format("%.3f", StatUtils.percentile(busyNs, 50) / 1e6), Report.format("%.3f", slowMs));
        return slowMs;
    }

    private void warmUp(Jvm jvm, Landscape landscape, int steps) {
        jvm.ask(Requests.build(landscape, Stamps.NONE, steps));
        jvm.ask(Requests.turn(MILLISECONDS.toNanos(pace.warmUpMs())));
        jvm.ask(Requests.resetTotals());
    }

    private static double meanPassMs(Jvm jvm, Scene scene) {
        Totals totals = jvm.ask(Requests.totals(true));
        Checks.timing(Variant.AGENT, totals);
        double frames = totals.submittedPasses() / (scene.landscape().ballast() ? 2.0 : 1.0);
        return totals.labelMs().getOrDefault(Shape.label(0), Double.NaN) / frames;
    }

    private static int largest(double[] values) {
        return IntStream.range(0, values.length)
                .boxed()
                .max(Comparator.comparingDouble(i -> values[i]))
                .orElseThrow();
    }
}
