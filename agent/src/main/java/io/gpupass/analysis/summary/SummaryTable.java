package io.gpupass.analysis.summary;

import io.gpupass.analysis.FrameRate;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.findings.Findings;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Report;
import io.gpupass.model.Statistics;
import io.gpupass.support.Columns;
import io.gpupass.timing.stats.Apart;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** {@code summary --format table}. */
public final class SummaryTable {
    static final List<String> COUNTERS =
            List.copyOf(new Statistics(0, 0, 0, 0, 0).byName().keySet());

    private SummaryTable() {}

    public static void write(RecordedRun run, List<Summary> summaries, PrintWriter out) {
        for (int i = 0; i < summaries.size(); i++) {
            Summary summary = summaries.get(i);
            Report report = summary.report();
            if (i > 0) {
                out.println();
            }
            if (report.frames() > 0) {
                if (summaries.size() > 1) {
                    out.println("Findings of device " + report.deviceNumber() + ":");
                }
                Findings.of(summary).lines().forEach(out::println);
                out.println();
            }
            out.println((summaries.size() > 1 ? "Device " + report.deviceNumber() + ": " : "")
                    + summary.device().title());
            if (report.frames() > 0) {
                writeFrames(run, summary, out);
            } else {
                out.println("0 frames");
                summary.notes(run).forEach(out::println);
            }
            for (Apart.Listing listing : summary.apart().listings(Printed::ms, Integer.MAX_VALUE)) {
                out.println();
                Columns.titled(listing.heading(), Apart.Listing.COLUMNS, listing.rows())
                        .forEach(out::println);
            }
            if (report.entries().stream().anyMatch(SummaryTable::hasCounts)) {
                out.println();
                counts(report).lines().forEach(out::println);
            }
        }
    }

    private static void writeFrames(RecordedRun run, Summary summary, PrintWriter out) {
        Report report = summary.report();
        out.println(Printed.count(report.frames(), "frame", "frames") + ", "
                + Printed.count(summary.device().hitchCount(), "hitch", "hitches") + ", bound=" + report.bound()
                + ", clock=" + summary.device().clock());
        out.println("ms a frame: frame=" + mean(report.frameMs(), report) + " span=" + mean(report.spanMs(), report)
                + " occupancy=" + mean(report.occupancyMs(), report) + " busy=" + mean(report.busyMs(), report)
                + " idle=" + mean(report.idleMs(), report) + " blocked=" + mean(report.blockedMs(), report));
        FrameRate rate = summary.rate();
        out.println("frames a second: " + Printed.decimal(rate.fps(), 1) + ", 1% low "
                + Printed.decimal(rate.low1PercentFps(), 1) + ", 0.1% low "
                + Printed.decimal(rate.low01PercentFps(), 1));
        if (report.calls().wereCounted()) {
            out.println("calls a frame: " + report.calls().meansAsText());
        }
        summary.notes(run).forEach(out::println);
        out.println();
        times(report, summary.apart().ranked(report)).lines().forEach(out::println);
        if (report.calls().wereCounted()) {
            out.println();
            commands(report).lines().forEach(out::println);
        }
        if (summary.device().hitchCount() > 0) {
            out.println();
            out.println("The worst hitches:");
            hitches(summary).lines().forEach(out::println);
        }
    }

    private static Columns hitches(Summary summary) {
        Columns table = new Columns(List.of("ms", "usual", "frame", "cause"));
        for (WorstHitch hitch : WorstHitch.of(summary.device())) {
            table.add(List.of(
                    Printed.ms(hitch.frameMs()),
                    Printed.ms(hitch.usualMs()),
                    Long.toString(hitch.frame()),
                    hitch.cause()
                            + (hitch.stack().isEmpty()
                                    ? ""
                                    : " in " + hitch.stack().get(0))));
        }
        return table;
    }

    private static Columns times(Report report, List<Report.Entry> entries) {
        Columns table =
                new Columns(List.of("ms/frame", "exclusive", "passes", "p50", "p95", "p99", "max", "kind", "pass"));
        for (Report.Entry entry : entries) {
            table.add(List.of(
                    mean(entry.totalMs(), report),
                    mean(entry.exclusiveMs(), report),
                    rate(entry.passes(), report),
                    Printed.ms(entry.p50Ms()),
                    Printed.ms(entry.p95Ms()),
                    Printed.ms(entry.p99Ms()),
                    Printed.ms(entry.maxMs()),
                    entry.kind(),
                    entry.label()));
            for (Report.Part part : entry.parts()) {
                table.add(List.of(
                        mean(part.totalMs(), report),
                        "",
                        rate(part.passes(), report),
                        "",
                        "",
                        "",
                        "",
                        "part",
                        "  " + part.label()));
            }
        }
        return table;
    }

    private static Columns commands(Report report) {
        Columns table = new Columns(List.of("draws/frame", "dispatches", "target", "pass"));
        for (Report.Entry entry : report.entries()) {
            if (entry.draws() + entry.dispatches() > 0) {
                table.add(List.of(
                        meanCount(entry.draws(), report),
                        meanCount(entry.dispatches(), report),
                        entry.width() > 0 ? entry.width() + "x" + entry.height() : "-",
                        entry.label()));
            }
        }
        return table;
    }

    private static boolean hasCounts(Report.Entry entry) {
        return entry.workgroups() > 0 || !entry.statistics().isEmpty();
    }

    private static Columns counts(Report report) {
        boolean statistics =
                report.entries().stream().anyMatch(entry -> !entry.statistics().isEmpty());
        Columns table = new Columns(
                statistics
                        ? List.of(
                                "workgroups/frame",
                                "vertices",
                                "clipper in",
                                "clipper out",
                                "fragments",
                                "compute",
                                "pass")
                        : List.of("workgroups/frame", "pass"));
        for (Report.Entry entry : report.entries()) {
            if (hasCounts(entry)) {
                List<String> cells = new ArrayList<>(List.of(meanCount(entry.workgroups(), report)));
                for (String counter : statistics ? COUNTERS : List.<String>of()) {
                    Long total = entry.statistics().get(counter);
                    cells.add(total == null ? "-" : meanCount(total, report));
                }
                boolean partly = entry.statisticsPasses() > 0 && entry.uncountedPasses() > 0;
                cells.add(entry.label()
                        + (partly
                                ? " (counted in " + entry.statisticsPasses() + " of " + entry.passes() + " passes)"
                                : ""));
                table.add(cells);
            }
        }
        return table;
    }

    private static String mean(double totalMs, Report report) {
        return Printed.ms(totalMs / report.frames());
    }

    private static String meanCount(long total, Report report) {
        return Printed.count(Math.round((double) total / report.frames()));
    }

    private static String rate(long passes, Report report) {
        return "x" + Printed.decimal((double) passes / report.frames(), 1);
    }
}
