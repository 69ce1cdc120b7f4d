package io.gpupass.bench.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.gpupass.bench.worker.DrawShares;
import io.gpupass.bench.worker.Sample;
import io.gpupass.bench.worker.Totals;
import io.gpupass.bench.workload.Landscape;
import io.gpupass.bench.workload.Shape;
import io.gpupass.bench.workload.Stamps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** The section on {@code draws=on}: whether it gives each system its true share of a pass, and what it costs. */
final class DrawCosts {
    private static final Pace PACE = new Pace(1, 9, 150, 700);
    private static final int SAVED_ROUNDS = 3;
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
    private static final int BALLAST_US = 500;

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
        int ballastPx = calibrate(List.of(1), List.of(BALLAST_US), Landscape.BALLAST_STEPS)
                .get(0);
        compare(new Scene("250 in order", new Landscape(LARGE_DRAWS, large, false, 0), LARGE_STEPS, 3));
        compare(new Scene("250 interleaved", new Landscape(LARGE_DRAWS, large, true, 0), LARGE_STEPS, 3));
        compare(new Scene("2,500 in order", new Landscape(SMALL_DRAWS, small, false, ballastPx), SMALL_STEPS, 5));
        compare(new Scene("2,500 interleaved", new Landscape(SMALL_DRAWS, small, true, ballastPx), SMALL_STEPS, 0));
        cpuTime(new Landscape(SMALL_DRAWS.stream().map(draws -> 4 * draws).toList(), small, false, 0), cpuFrames);
    }

    /** Returns the side of each system's triangles at which that system alone takes about its time. */
    private List<Integer> calibrate(List<Integer> draws, List<Integer> targetUs, int steps) {
        List<Integer> sides = new ArrayList<>();
        for (int system = 0; system < draws.size(); system++) {
            // The side doubles until it is too large, since the largest would take a slow device minutes.
            int fits = 1;
            int tooLarge = Landscape.SIZE_PX + 1;
            while (tooLarge - fits > 1) {
                int side = Math.min(2 * fits, (fits + tooLarge) / 2);
                if (passNs(Landscape.ofOneSystem(draws.get(system), side), steps, PROBE_NS)
                        <= targetUs.get(system) * 1e3) {
                    fits = side;
                } else {
                    tooLarge = side;
                }
            }
            sides.add(fits);
        }
        return sides;
    }

    private double passNs(Landscape landscape, int steps, long durationNs) {
        floor.ask(Requests.build(landscape, Stamps.PAIRS, steps));
        return floor.ask(Requests.passNs(durationNs));
    }

    /** Returns the percentage of the pass that leaving each system out saves, by hand-written timestamps. */
    private double[] saved(Scene scene) {
        long turnNs = MILLISECONDS.toNanos(pace.turnMs()) / SAVED_ROUNDS;
        double[][] saved = new double[SYSTEMS][SAVED_ROUNDS];
        for (int round = 0; round < SAVED_ROUNDS; round++) {
            double wholeNs = passNs(scene.landscape(), scene.steps(), turnNs);
            for (int system = 0; system < SYSTEMS; system++) {
                double withoutNs = passNs(scene.landscape().without(system), scene.steps(), turnNs);
                saved[system][round] = 100 * (1 - withoutNs / wholeNs);
            }
        }
        return Stream.of(saved)
                .mapToDouble(rounds -> StatUtils.percentile(rounds, 50))
                .toArray();
    }

    private void compare(Scene scene) {
        double[] saved = saved(scene);
        List<Jvm> both = List.of(off, on);
        both.forEach(jvm -> warmUp(jvm, scene.landscape(), scene.steps()));
        double[][] frameNs = new double[2][pace.rounds()];
        double[][] busyNs = new double[2][pace.rounds()];
        for (int turn = 0; turn < 2 * pace.rounds(); turn++) {
            int who = whose(turn);
            Sample sample = both.get(who).ask(Requests.turn(MILLISECONDS.toNanos(pace.turnMs())));
            frameNs[who][turn / 2] = sample.frameNs();
            busyNs[who][turn / 2] = sample.busyNs();
        }
        Estimate frame = Estimate.ratio(frameNs[1], frameNs[0]);
        double offMs = meanPassMs(off, scene);
        double pass = meanPassMs(on, scene) / offMs;
        DrawShares given = on.ask(Requests.drawShares(Shape.label(0)));
        double[] shares = Landscape.SYSTEMS.stream()
                .mapToDouble(name -> given.of(name).percent())
                .toArray();
        printShares(scene, given, saved);
        report.text(Report.format("With draws=off the frame takes %.1f us", StatUtils.percentile(frameNs[0], 50) / 1e3)
                + Report.format(" and the pass %.1f us.", offMs * 1e3) + " With draws=on the frame takes "
                + frame.format("%.4f") + Report.format(" times as long, and the pass %.4f.", pass)
                + Report.format(
                        " Recording and submitting take %.0f us more.",
                        (StatUtils.percentile(busyNs[1], 50) - StatUtils.percentile(busyNs[0], 50)) / 1e3));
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

    private void printShares(Scene scene, DrawShares given, double[] saved) {
        report.table(
                "Time inside a pass: " + scene.name(), "Entry", "Agent %", "Samples", "Saved %", "Draws", "Side px");
        Stream.concat(
                        Landscape.SYSTEMS.stream(),
                        given.entries().keySet().stream().sorted())
                .distinct()
                .forEach(name -> {
                    int system = Landscape.SYSTEMS.indexOf(name);
                    String percent = Report.format("%.1f", given.of(name).percent());
                    String samples = String.valueOf(given.of(name).samples());
                    if (system < 0) {
                        report.row("`" + name + "`", percent, samples);
                    } else {
                        report.row(
                                name,
                                percent,
                                samples,
                                Report.format("%.1f", saved[system]),
                                String.valueOf(scene.landscape().draws().get(system)),
                                String.valueOf(scene.landscape().sidesPx().get(system)));
                    }
                });
    }

    private void cpuTime(Landscape landscape, int frames) {
        report.table(
                "CPU time to record and submit 10,000 draws",
                "Variant",
                "Median ms",
                "90th percentile",
                "99th",
                "Longest");
        List<Jvm> both = List.of(off, on);
        both.forEach(jvm -> warmUp(jvm, landscape, SMALL_STEPS));
        List<DoubleStream.Builder> busyNs = List.of(DoubleStream.builder(), DoubleStream.builder());
        for (int turn = 0; turn < 2 * pace.rounds(); turn++) {
            double[] ofTurn = both.get(whose(turn)).ask(Requests.busyNsOfFrames(Math.max(1, frames / pace.rounds())));
            DoubleStream.of(ofTurn).forEach(busyNs.get(whose(turn)));
        }
        double addedMs = slowFrameMs("draws", busyNs.get(1).build().toArray())
                - slowFrameMs("agent", busyNs.get(0).build().toArray());
        report.target(
                "CPU ms added to 10,000 draws, 99th percentile",
                Report.format("%.3f", addedMs),
                "<= " + MAX_ADDED_MS,
                addedMs <= MAX_ADDED_MS);
    }

    private double slowFrameMs(String variant, double[] busyNs) {
        double slowMs = StatUtils.percentile(busyNs, 99) / 1e6;
        report.row(
                variant,
                Report.format("%.3f", StatUtils.percentile(busyNs, 50) / 1e6),
                Report.format("%.3f", StatUtils.percentile(busyNs, 90) / 1e6),
                Report.format("%.3f", slowMs),
                Report.format("%.3f", StatUtils.max(busyNs) / 1e6));
        return slowMs;
    }

    /** Each of the two JVMs goes first in every other round. */
    private static int whose(int turn) {
        return (turn + turn / 2) % 2;
    }

    private void warmUp(Jvm jvm, Landscape landscape, int steps) {
        jvm.ask(Requests.build(landscape, Stamps.NONE, steps));
        jvm.ask(Requests.turn(MILLISECONDS.toNanos(pace.warmUpMs())));
        jvm.ask(Requests.resetTotals());
    }

    private static double meanPassMs(Jvm jvm, Scene scene) {
        Totals totals = jvm.ask(Requests.totals(true));
        Checks.timing(Variant.AGENT, totals);
        double frames = (double) totals.submittedPasses() / scene.landscape().passes();
        return totals.labelMs().getOrDefault(Shape.label(0), Double.NaN) / frames;
    }

    private static int largest(double[] values) {
        return IntStream.range(0, values.length)
                .boxed()
                .max(Comparator.comparingDouble(i -> values[i]))
                .orElseThrow();
    }
}
