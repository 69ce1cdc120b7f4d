package io.gpupass.bench.driver;

import io.gpupass.bench.worker.Sample;
import java.util.function.ToDoubleFunction;

/** The section on what the program's threads pay in the first seconds, before the JIT compiler is done. */
final class EarlyCost {
    private static final int FROM_FRAME = 300;
    private static final int TO_FRAME = 800;
    private static final int FORKS = 5;
    private static final int TARGET_NS = 2_000;

    private EarlyCost() {}

    static void run(Bench bench) {
        Report report = bench.report();
        report.table(
                "Cost on the program's threads in frames " + FROM_FRAME + " to " + TO_FRAME + ", ns a pass",
                "Row",
                "Variant",
                "Floor's wall",
                "Wall over floor",
                "CPU over floor");
        for (Row row : bench.choices().rows("30", "30-each")) {
            int steps = steps(bench, row);
            for (Variant variant : bench.choices().variants(Variant.AGENT)) {
                Outcome floor = new Outcome();
                Outcome timed = new Outcome();
                for (int fork = 0; fork < bench.choices().forks(FORKS); fork++) {
                    floor.samples.add(sample(bench, row, variant.floor(), steps));
                    timed.samples.add(sample(bench, row, variant, steps));
                }
                print(report, row, variant, timed, floor);
            }
        }
    }

    private static void print(Report report, Row row, Variant variant, Outcome timed, Outcome floor) {
        ToDoubleFunction<Sample> wall = sample -> sample.busyNs() / row.shape().passes();
        ToDoubleFunction<Sample> cpu = sample -> sample.cpuNs() / row.shape().passes();
        Estimate over = Estimate.difference(timed.each(wall), floor.each(wall));
        report.row(
                row.name(),
                variant.toString(),
                Estimate.of(floor.each(wall)).format("%.0f"),
                over.format("%+.0f"),
                Estimate.difference(timed.each(cpu), floor.each(cpu)).format("%+.0f"));
        if (variant == Variant.AGENT) {
            report.target(
                    "Early ns a pass over the floor's, " + row.name(),
                    over.format("%+.0f"),
                    "<= " + TARGET_NS,
                    over.median() <= TARGET_NS);
        }
    }

    private static int steps(Bench bench, Row row) {
        try (Jvm jvm = start(bench, row, Variant.FLOOR)) {
            return row.passNs() == 0 ? 0 : jvm.ask(Requests.calibrate(row.passNs()));
        }
    }

    private static Sample sample(Bench bench, Row row, Variant variant, int steps) {
        try (Jvm jvm = start(bench, row, variant)) {
            Sample sample = jvm.ask(Requests.firstFrames(steps, FROM_FRAME, TO_FRAME));
            Checks.timing(variant, jvm.ask(Requests.totals(variant.agent.started())));
            jvm.finish();
            return sample;
        }
    }

    private static Jvm start(Bench bench, Row row, Variant variant) {
        Jvm jvm =
                new Jvm(bench.launcher(), "early-" + row.name(), variant, variant.options(row.shape()), row.jvmFlags());
        jvm.ask(Requests.open(row));
        jvm.ask(Requests.build(row.shape(), variant.stamps, variant.labelled()));
        return jvm;
    }
}
