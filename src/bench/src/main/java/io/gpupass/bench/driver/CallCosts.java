package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Report.format;
import static java.util.Objects.requireNonNull;

import io.gpupass.bench.worker.Sample;
import io.gpupass.bench.workload.Churn;
import java.util.List;
import java.util.Map;

/** The section on what the agent adds to each OpenGL draw and bind. With {@code cpu=on} that includes counting it. */
final class CallCosts {
    private static final int TARGET_NS = 10;

    private CallCosts() {}

    static void run(Bench bench) {
        Row draws = Row.parse("2-gl-draws-empty-jni");
        measure(bench, draws, "draw", draws.shape().passes() * draws.emptyDraws());
        measure(bench, Row.parse("1-gl-binds-empty-jni"), "bind", Churn.BIND_CALLS);
    }

    private static void measure(Bench bench, Row row, String call, int calls) {
        List<Variant> variants = bench.choices().variants(Variant.AGENT, Variant.CPU, Variant.DRAWS);
        Map<Variant, Outcome> outcomes = OpenGlCosts.play(bench, row, variants, new Pace(3, 9, 40, 1_000));
        double[] floorNs = requireNonNull(outcomes.get(Variant.FLOOR)).each(sample -> sample.cpuNs() / calls);
        Report report = bench.report();
        report.table("OpenGL, " + calls + " " + call + "s a frame", "Variant", "CPU ns", "Over floor", "Bytes a frame");
        outcomes.forEach((variant, outcome) -> {
            double[] callNs = outcome.each(sample -> sample.cpuNs() / calls);
            Estimate added = Estimate.difference(callNs, floorNs);
            // The median leaves out the turns in which a pool grows or compiled code is thrown away.
            double bytes = Estimate.of(outcome.each(Sample::bytes)).median();
            report.row(
                    variant.toString(),
                    Estimate.of(callNs).format("%.1f"),
                    added.format("%+.1f"),
                    format("%.2f", bytes));
            if (variant == Variant.AGENT || variant == Variant.CPU) {
                String of = " with " + call + "s, " + variant;
                report.target("Ns a call" + of, added.format("%+.1f"), "<= " + TARGET_NS, added.median() <= TARGET_NS);
                report.target("Bytes a frame" + of, format("%.2f", bytes), "0", bytes == 0);
            }
        });
    }
}
