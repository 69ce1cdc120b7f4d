package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Report.format;
import static io.gpupass.bench.driver.Variant.*;
import static java.util.Objects.requireNonNull;

import io.gpupass.bench.worker.Sample;
import java.util.List;
import java.util.Map;

/** The section on OpenGL. Its floor is the cheapest timing by hand: one {@code glQueryCounter} between passes. */
final class OpenGlCosts {
    private static final double FRAME_RATIO = 1.002;
    private static final double PASS_TOLERANCE = 0.01;
    private static final double PASS_TOLERANCE_NS = 1_000;

    private OpenGlCosts() {}

    static void run(Bench bench) {
        try (Jvm probe = new Jvm(bench.launcher(), "renderer", BARE, List.of(), List.of())) {
            bench.report().text(probe.ask(Requests.describeOpenGl()));
        }
        frames(bench, Row.parse("30-gl"), List.of(BARE, SHARED, AGENT, UNLABELLED, STATS));
        frames(bench, Row.parse("30-gl-es"), List.of(SHARED, AGENT));
        frames(bench, Row.parse("30-gl-elapsed"), List.of(SHARED, AGENT));
    }

    private static void frames(Bench bench, Row row, List<Variant> variants) {
        Map<Variant, Outcome> outcomes = play(bench, row, variants, new Pace(1, 13, 80, 300));
        Outcome shared = requireNonNull(outcomes.get(SHARED));
        // An elapsed query leaves out the gap between two passes, as a pair of timestamps does.
        Outcome truth = requireNonNull(outcomes.get(row.hidesTimestamps() ? FLOOR : SHARED));
        Report report = bench.report();
        report.table(
                row.name() + ", against one timestamp between passes",
                "Variant",
                "Frame us",
                "x shared",
                "Mean error of a pass",
                "Worst pass",
                "CPU us a frame");
        outcomes.forEach((variant, outcome) -> {
            Estimate ratio = Estimate.ratio(outcome.each(Sample::frameNs), shared.each(Sample::frameNs));
            boolean compared = variant == AGENT || variant == FLOOR;
            Deviation off = Deviation.of(
                    Outcome.mean(variant == AGENT ? outcome.agentPassNs : (compared ? outcome : truth).ownPassNs),
                    Outcome.mean(truth.ownPassNs),
                    PASS_TOLERANCE,
                    PASS_TOLERANCE_NS);
            report.row(
                    variant.toString(),
                    format("%.1f", Estimate.of(outcome.each(Sample::frameNs)).median() / 1e3),
                    ratio.format("%.4f"),
                    compared ? off.describe(off.meanNs()) : "",
                    compared ? off.describe(off.worstNs()) : "",
                    format("%.1f", Estimate.of(outcome.each(Sample::cpuNs)).median() / 1e3));
            if (variant == AGENT) {
                report.target(
                        row.name() + " frame time",
                        ratio.format("%.4f"),
                        "<= " + FRAME_RATIO,
                        ratio.median() <= FRAME_RATIO);
                report.target(
                        row.name() + " worst pass",
                        off.describe(off.worstNs()),
                        "1% or 1 us",
                        off.within() == off.passes());
            }
        });
    }

    static Map<Variant, Outcome> play(Bench bench, Row row, List<Variant> variants, Pace usual) {
        Map<Variant, Outcome> outcomes =
                bench.tournament().play(row, variants, bench.choices().pace(usual));
        outcomes.forEach((variant, outcome) -> {
            if (outcome.failure != null) {
                throw new BenchException(row.name() + ", " + variant + ": " + outcome.failure);
            }
        });
        return outcomes;
    }
}
