package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Report.format;

import io.gpupass.bench.worker.Footprint;
import io.gpupass.bench.workload.Shape;
import java.util.List;

/** The section on the memory that the agent keeps, at 30 labels. */
final class Heap {
    static final double MB = 1 << 20;

    /** Enough to fill the history of single frames, and for many reports. */
    private static final int FRAMES = 2_000;

    private static final int BATCH_FRAMES = 500;
    private static final int TARGET_MB = 4;

    /** A collector that leaves no dead space behind and hands out none ahead, so that what is used is what is alive. */
    static final List<String> EXACT_COLLECTOR =
            List.of("-XX:+UseSerialGC", "-XX:MarkSweepAlwaysCompactCount=1", "-XX:-UseTLAB");

    private Heap() {}

    static void run(Bench bench) {
        Footprint bare = footprint(bench, Variant.BARE);
        Report report = bench.report();
        report.table("Memory kept over bare, 30 labels", "Variant", "Heap MB", "Classes and code MB", "Check");
        for (Variant variant : bench.choices().variants(Variant.AGENT)) {
            try {
                Footprint kept = footprint(bench, variant);
                double heapMb = (kept.heapBytes() - bare.heapBytes()) / MB;
                report.row(
                        variant.toString(),
                        format("%.1f", heapMb),
                        format("%.1f", (kept.nonHeapBytes() - bare.nonHeapBytes()) / MB),
                        "none dropped");
                if (variant == Variant.AGENT) {
                    report.target("Heap kept, MB", format("%.1f", heapMb), "<= " + TARGET_MB, heapMb <= TARGET_MB);
                }
            } catch (BenchException e) {
                report.failedRow(String.valueOf(e.getMessage()), variant.toString());
            }
        }
    }

    private static Footprint footprint(Bench bench, Variant variant) {
        Shape shape = Row.parse("30-empty").shape();
        try (Jvm jvm = new Jvm(bench.launcher(), "heap", variant, variant.options(shape), EXACT_COLLECTOR)) {
            jvm.ask(Requests.open(false));
            jvm.ask(Requests.build(shape, variant.stamps, variant.labelled()));
            for (int left = bench.choices().frames(FRAMES); left > 0; left -= BATCH_FRAMES) {
                jvm.ask(Requests.run(1, Math.min(left, BATCH_FRAMES)));
            }
            if (variant.agent.started()) {
                // Not asked of the others: the MBean server is part of what the agent brings in.
                Checks.timing(Variant.AGENT, jvm.ask(Requests.totals(true)));
            }
            Footprint footprint = jvm.ask(Requests.footprint());
            jvm.finish();
            return footprint;
        }
    }
}
