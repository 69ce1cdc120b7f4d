package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Variant.*;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The section that holds each pass's time against hand-written timestamps. */
final class Accuracy {
    private static final Pace PACE = new Pace(1, 6, 120, 100);

    private Accuracy() {}

    static void run(Bench bench) {
        Report report = bench.report();
        report.table(
                "Time of a pass", "Row", "Variant", "Against", "Pass us", "Mean error", "Worst pass", "Within target");
        List<Variant> variants = bench.choices().variants(FLOOR_AGAIN, SHARED, AGENT, BOTH).stream()
                .filter(variant -> variant.labelled() && variant != FLOOR)
                .filter(variant -> variant.agent == Agent.ON || variant.stamps != BARE.stamps)
                .toList();
        for (Row row : bench.choices().rows("30", "30-each", "30-compute")) {
            Map<Variant, Outcome> outcomes =
                    bench.tournament().play(row, variants, bench.choices().pace(PACE));
            for (Variant variant : variants) {
                Outcome reference = Objects.requireNonNull(outcomes.get(variant == BOTH ? BOTH : FLOOR));
                print(report, row, variant, Objects.requireNonNull(outcomes.get(variant)), reference);
            }
        }
    }

    private static void print(Report report, Row row, Variant variant, Outcome outcome, Outcome reference) {
        String failure = outcome.failure != null ? outcome.failure : reference.failure;
        if (failure != null) {
            report.failedRow(failure, row.name(), variant.toString());
            return;
        }
        Deviation off = Deviation.of(
                Outcome.mean(variant.agent == Agent.ON ? outcome.agentPassNs : outcome.ownPassNs),
                Outcome.mean(reference.ownPassNs));
        report.row(
                row.name(),
                variant.toString(),
                variant == BOTH ? "its own, same frames" : "the floor's",
                Report.format("%.2f", off.referenceNs() / 1e3),
                off.describe(off.meanNs()),
                off.describe(off.worstNs()),
                off.within() + " of " + off.passes() + (off.outside().isEmpty() ? "" : ", not " + off.outside()));
        if (variant == AGENT) {
            report.target(
                    "Worst pass against the floor's timestamps, " + row.name(),
                    off.describe(off.worstNs()),
                    "0.5% or 0.5 us",
                    off.within() == off.passes());
        }
    }
}
