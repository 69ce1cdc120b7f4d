package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Report.format;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.gpupass.bench.workload.BusyThread;
import java.util.List;

/** The section on {@code cpu=on}: how well its samples divide a frame, and what they cost a frame that Java limits. */
final class SamplingCosts {
    private static final long SHARES_NS = 10_000_000_000L;
    private static final double MAX_POINTS = 3;
    private static final double MAX_RATIO = Runtime.version().feature() < 21 ? 1.03 : 1.01;

    private SamplingCosts() {}

    static void run(Bench bench) {
        Pace pace = bench.choices().pace(new Pace(3, 30, 100, 1_500));
        double[] offNs = new double[pace.forks() * pace.rounds()];
        double[] onNs = new double[offNs.length];
        for (int fork = 0; fork < pace.forks(); fork++) {
            try (Jvm off = new Jvm(bench.launcher(), "busy", Variant.AGENT, List.of(), List.of());
                    Jvm on = new Jvm(bench.launcher(), "busy-cpu", Variant.AGENT, List.of("cpu=on"), List.of())) {
                frameNs(off, pace.warmUpMs());
                frameNs(on, pace.warmUpMs());
                for (int round = fork * pace.rounds(); round < (fork + 1) * pace.rounds(); round++) {
                    offNs[round] = frameNs(off, pace.turnMs());
                    onNs[round] = frameNs(on, pace.turnMs());
                }
                if (fork == 0) {
                    shares(bench.report(), on);
                }
            }
        }
        Estimate ratio = Estimate.ratio(onNs, offNs);
        Report report = bench.report();
        report.table("A frame that the render thread limits", "Without cpu=on, us", "With it, over that");
        report.row(format("%.0f", Estimate.of(offNs).median() / 1e3), ratio.format("%.4f"));
        report.target("Frame time with cpu=on", ratio.format("%.4f"), "<= " + MAX_RATIO, ratio.median() <= MAX_RATIO);
    }

    private static double frameNs(Jvm jvm, int turnMs) {
        return jvm.ask(Requests.playBusy(MILLISECONDS.toNanos(turnMs), false))[BusyThread.STEPS.size()];
    }

    private static void shares(Report report, Jvm on) {
        double[] byHandNs = on.ask(Requests.playBusy(SHARES_NS, true));
        report.table("Percent of the frame, over 10 s", "Step", "By hand", "Sampled");
        double worst = 0;
        for (int step = 0; step < BusyThread.STEPS.size(); step++) {
            double byHand = 100 * byHandNs[step] / byHandNs[BusyThread.STEPS.size()];
            double sampled = on.ask(Requests.cpuPercent("BusyThread." + BusyThread.STEPS.get(step)));
            report.row(BusyThread.STEPS.get(step), format("%.1f", byHand), format("%.1f", sampled));
            worst = Math.max(worst, Math.abs(sampled - byHand));
        }
        report.target("Worst share of cpu=on, points", format("%.1f", worst), "<= " + MAX_POINTS, worst <= MAX_POINTS);
    }
}
