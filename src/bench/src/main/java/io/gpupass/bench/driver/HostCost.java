package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Report.format;
import static io.gpupass.bench.driver.Variant.*;
import static io.gpupass.bench.driver.Variant.DRAWS;
import static io.gpupass.bench.driver.Variant.RULES;

import io.gpupass.bench.worker.Sample;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The section on what the program's own threads pay: time and allocation, driver calls included. */
final class HostCost {
    /** A long warm-up, since a steady state is one where the methods that run once a frame are compiled too. */
    private static final Pace PACE = new Pace(1, 9, 80, 1_500);

    private HostCost() {}

    static void run(Bench bench) {
        Report report = bench.report();
        report.table(
                "Cost on the program's threads",
                "Row",
                "Variant",
                "Wall ns a pass",
                "Over floor",
                "CPU ns a pass",
                "Over floor",
                "Bytes a frame",
                "Check");
        for (Row row :
                bench.choices().rows("30-empty-jni", "30-each-empty-jni", "2560-empty-jni", "256-threads-empty-jni")) {
            List<Variant> variants = row.name().equals("30-empty-jni")
                    ? bench.choices().variants(BARE, AGENT, UNLABELLED, STATS, DRAWS, RULES)
                    : bench.choices().variants(AGENT);
            Map<Variant, Outcome> outcomes =
                    bench.tournament().play(row, variants, bench.choices().pace(PACE));
            outcomes.forEach((variant, outcome) -> print(report, row, variant, outcome, outcomes.get(variant.floor())));
        }
    }

    private static void print(Report report, Row row, Variant variant, Outcome outcome, @Nullable Outcome floor) {
        if (outcome.failure != null) {
            report.failedRow(outcome.failure, row.name(), variant.toString());
            return;
        }
        ToDoubleFunction<Sample> wall = sample -> sample.busyNs() / row.shape().passes();
        ToDoubleFunction<Sample> cpu = sample -> sample.cpuNs() / row.shape().passes();
        String bytes = bytes(outcome);
        report.row(
                row.name(),
                variant.toString(),
                format("%.0f", Estimate.of(outcome.each(wall)).median()),
                over(floor, outcome, wall),
                format("%.0f", Estimate.of(outcome.each(cpu)).median()),
                over(floor, outcome, cpu),
                bytes,
                FrameTimes.check(row, variant, outcome));
        // Where the program's own calls allocate, the agent's share cannot be told.
        if (variant.agent == Agent.ON && floor != null && floor.failure == null && floor.bytesPerFrame() == 0) {
            report.target("Bytes a frame, " + row.name() + ", " + variant, bytes, "0", outcome.bytesPerFrame() == 0);
        }
    }

    /** The count of turns tells a steady allocation from a single one, such as the JIT compiler causes. */
    private static String bytes(Outcome outcome) {
        long turns = outcome.samples.stream().filter(turn -> turn.bytes() > 0).count();
        String when = " (in " + turns + " of " + outcome.samples.size() + " turns)";
        return turns == 0 ? "0" : format("%.3f", outcome.bytesPerFrame()) + when;
    }

    private static String over(@Nullable Outcome floor, Outcome outcome, ToDoubleFunction<Sample> figure) {
        return floor == null || floor.equals(outcome) || floor.failure != null
                ? ""
                : Estimate.difference(outcome.each(figure), floor.each(figure)).format("%+.0f");
    }
}
