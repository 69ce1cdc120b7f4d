package io.gpupass.bench.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.gpupass.bench.worker.Verdict;
import io.gpupass.bench.workload.SlowProgram;
import io.gpupass.bench.workload.SlowProgram.Kind;
import io.gpupass.bench.workload.SlowProgram.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The section on OpenGL programs that their own code limits: whether the GPU's wait stays out of their passes. */
final class IdleTimes {
    private static final double PASS_TOLERANCE = 0.1;
    private static final double PASS_TOLERANCE_NS = 20_000;
    private static final double FRAME_RATIO = 1.02;
    private static final int FRAME = SlowProgram.PASSES.size();

    /** What the rounds of all forks have measured of one program. */
    private record Turns(
            Kind kind, List<double[]> queued, List<double[]> byHand, List<double[]> timed, Set<String> bounds) {
        Turns(Kind kind) {
            this(kind, new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new TreeSet<>());
        }
    }

    private IdleTimes() {}

    static void run(Bench bench) {
        Report report = bench.report();
        report.table(
                "OpenGL programs that their own code limits: us of the scene and of the post pass",
                "Program",
                "Queue kept full",
                "By hand",
                "Agent",
                "Bound",
                "Frame over by hand");
        Pace pace = bench.choices().pace(new Pace(3, 5, 100, 1_500));
        Variant variant = bench.choices().variants(Variant.AGENT).get(0);
        List<String> options = variant.options(Row.parse("2-gl").shape());
        // The agent's pieces never grow again, so the programs that need smaller ones come last.
        List<Turns> kinds = Stream.of(Kind.values())
                .filter(kind -> kind != Kind.WARM_UP)
                .map(Turns::new)
                .toList();
        for (int fork = 0; fork < pace.forks(); fork++) {
            try (Jvm floor = new Jvm(bench.launcher(), "slow", Variant.FLOOR, List.of(), List.of());
                    Jvm agent = new Jvm(bench.launcher(), "slow", variant, options, List.of())) {
                agent.ask(Requests.buildSlow(floor.ask(Requests.buildSlow(0))));
                play(floor, Kind.WARM_UP, Timing.BY_HAND, pace.warmUpMs());
                play(agent, Kind.WARM_UP, Timing.AGENT, pace.warmUpMs());
                kinds.forEach(turns -> measure(turns, floor, agent, pace));
            }
        }
        kinds.forEach(turns -> print(report, turns));
    }

    /** An idle GPU lowers its clock, so turns with a full queue alternate with the others, and keep it up for all. */
    private static void measure(Turns turns, Jvm floor, Jvm agent, Pace pace) {
        Kind kind = turns.kind;
        play(floor, kind, Timing.BY_HAND, pace.turnMs());
        play(agent, kind, Timing.AGENT, pace.turnMs());
        for (int round = 0; round < pace.rounds(); round++) {
            turns.queued.add(play(floor, kind, Timing.QUEUED, 0));
            turns.byHand.add(play(floor, kind, Timing.BY_HAND, pace.turnMs()));
            play(floor, kind, Timing.QUEUED, 0);
            Verdict verdict = agent.ask(Requests.judgeSlow(kind, MILLISECONDS.toNanos(pace.turnMs())));
            turns.timed.add(verdict.ns());
            turns.bounds.add(verdict.bound());
        }
    }

    private static void print(Report report, Turns turns) {
        double[] trueNs = medians(turns.queued);
        double[] byHandNs = medians(turns.byHand);
        double[] agentNs = medians(turns.timed);
        String name = turns.kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        String bound = String.join(", ", turns.bounds);
        Estimate ratio = Estimate.ratio(column(turns.timed, FRAME), column(turns.byHand, FRAME));
        report.row(name, micros(trueNs), micros(byHandNs), micros(agentNs), bound, ratio.format("%.3f"));
        boolean within = true;
        for (int pass = 0; pass < FRAME; pass++) {
            within &= Math.abs(agentNs[pass] - trueNs[pass])
                    <= Math.max(PASS_TOLERANCE_NS, PASS_TOLERANCE * trueNs[pass]);
        }
        report.target("Passes of " + name, micros(agentNs), "10% or 20 us, bound=cpu", within && bound.equals("cpu"));
        report.target(
                "Frame time of " + name, ratio.format("%.3f"), "<= " + FRAME_RATIO, ratio.median() <= FRAME_RATIO);
    }

    private static double[] play(Jvm jvm, Kind kind, Timing timing, int ms) {
        return jvm.ask(Requests.playSlow(kind, timing, MILLISECONDS.toNanos(ms)));
    }

    private static double[] column(List<double[]> turns, int index) {
        return turns.stream().mapToDouble(turn -> turn[index]).toArray();
    }

    private static double[] medians(List<double[]> turns) {
        return IntStream.range(0, FRAME)
                .mapToDouble(pass -> Estimate.of(column(turns, pass)).median())
                .toArray();
    }

    private static String micros(double[] ns) {
        return String.format(Locale.ROOT, "%.0f, %.0f", ns[0] / 1e3, ns[1] / 1e3);
    }
}
