package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Report.format;
import static io.gpupass.bench.driver.Variant.*;
import static io.gpupass.bench.driver.Variant.DRAWS;
import static io.gpupass.bench.driver.Variant.RULES;

import io.gpupass.bench.worker.Sample;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sections that compare frame times. */
final class FrameTimes {
    private static final double AGENT_TARGET = 1.002;
    private static final double RUN_TARGET = 1.005;
    private static final double CPU_BOUND_RUN_TARGET = 1.05;

    private FrameTimes() {}

    static void headline(Bench bench) {
        run(
                bench,
                "Frame time, every variant",
                bench.choices().rows("30", "30-each"),
                bench.choices()
                        .variants(
                                BARE,
                                FLOOR_AGAIN,
                                FLOOR_COPIED,
                                SHARED,
                                AGENT,
                                UNLABELLED,
                                STATS,
                                DRAWS,
                                RULES,
                                RECORD,
                                PAUSED,
                                OFF),
                new Pace(1, 13, 100, 300));
    }

    static void shapes(Bench bench) {
        List<Row> rows = bench.choices()
                .rows(
                        "3",
                        "3-each",
                        "256",
                        "256-each",
                        "2560",
                        "30-once",
                        "30-each-once",
                        "30-each-vk10",
                        "30-threads",
                        "256-threads",
                        "30-compute",
                        "30-compute-each",
                        "2560-compute");
        run(bench, "Frame time, other workloads", rows, bench.choices().variants(BARE, AGENT), new Pace(1, 9, 80, 300));
    }

    static void underRun(Bench bench) {
        run(
                bench,
                "Frame time with all that `run` switches on, whose floor is the agent",
                bench.choices().rows("30", "30-gl", "1-sprites-empty", "1-gl-sprites-empty"),
                bench.choices().variants(RUN),
                new Pace(1, 15, 100, 1_000));
    }

    static void peer(Bench bench) {
        try (Jvm probe = new Jvm(bench.launcher(), "layers", BARE, List.of(), List.of())) {
            if (!probe.ask(Requests.hasLayer(Launcher.OVERLAY_LAYER))) {
                bench.report().text("Mesa's overlay layer is not installed, so it was not measured.");
                return;
            }
        }
        run(
                bench,
                "Frame time with a swapchain, beside Mesa's overlay",
                bench.choices().rows("30-present"),
                bench.choices().variants(BARE, AGENT, OVERLAY),
                new Pace(1, 13, 100, 300));
    }

    private static void run(Bench bench, String title, List<Row> rows, List<Variant> variants, Pace usual) {
        Report report = bench.report();
        report.table(title, "Row", "Variant", "Frame us", "x floor", "x bare", "Over floor, ns a pass", "Check");
        for (Row row : rows) {
            Map<Variant, Outcome> outcomes =
                    bench.tournament().play(row, variants, bench.choices().pace(usual));
            outcomes.forEach((variant, outcome) -> print(report, row, variant, outcome, outcomes));
        }
    }

    private static void print(Report report, Row row, Variant variant, Outcome outcome, Map<Variant, Outcome> all) {
        if (outcome.failure != null) {
            report.failedRow(outcome.failure, row.name(), variant.toString());
            return;
        }
        double[] frameNs = outcome.each(Sample::frameNs);
        double[] floorNs = frameNs(all.get(variant.floor()), outcome);
        double[] bareNs = frameNs(all.get(BARE), outcome);
        int passes = row.shape().passes();
        report.row(
                row.name(),
                variant.toString(),
                format("%.1f", Estimate.of(frameNs).median() / 1e3),
                floorNs.length == 0 ? "" : Estimate.ratio(frameNs, floorNs).format("%.4f"),
                bareNs.length == 0 ? "" : Estimate.ratio(frameNs, bareNs).format("%.4f"),
                floorNs.length == 0
                        ? ""
                        : format("%+.0f", Estimate.difference(frameNs, floorNs).median() / passes),
                check(row, variant, outcome));
        boolean gpuBound = row.passNs() > 0;
        if (floorNs.length > 0 && (variant == RUN || (gpuBound && (variant == AGENT || variant == UNLABELLED)))) {
            double target = variant != RUN ? AGENT_TARGET : gpuBound ? RUN_TARGET : CPU_BOUND_RUN_TARGET;
            Estimate ratio = Estimate.ratio(frameNs, floorNs);
            report.target(
                    "Frame time of " + variant + " over " + variant.floor() + ", " + row.name(),
                    ratio.format("%.4f"),
                    "<= " + target,
                    ratio.median() <= target);
        }
    }

    /** Empty where there is nothing to compare with. */
    private static double[] frameNs(@Nullable Outcome base, Outcome compared) {
        return base == null || base.equals(compared) || base.failure != null
                ? new double[0]
                : base.each(Sample::frameNs);
    }

    static String check(Row row, Variant variant, Outcome outcome) {
        if (!variant.agent.started()) {
            return "";
        }
        List<String> options = variant.options(row.shape());
        return outcome.timedPasses + " passes timed, none dropped"
                + (options.isEmpty() ? "" : "; " + String.join(",", options));
    }
}
