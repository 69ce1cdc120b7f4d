package io.gpupass.analysis.summary;

import io.gpupass.analysis.FrameRate;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.findings.Findings;
import io.gpupass.analysis.read.Printed;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Report;
import io.gpupass.support.Columns;
import io.gpupass.timing.stats.Apart;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/** {@code summary --format table}, for one device. */
public final class SummaryTable {
    private final Summary summary;
    private final Report report;
    private final PrintWriter out;

    private SummaryTable(Summary summary, PrintWriter out) {
        this.summary = summary;
        this.out = out;
        report = summary.report();
    }

    public static void write(List<Summary> summaries, PrintWriter out) {
        for (int i = 0; i < summaries.size(); i++) {
            out.print(i > 0 ? System.lineSeparator() : "");
            new SummaryTable(summaries.get(i), out).write(summaries.size() > 1);
        }
    }

    private void write(boolean withNumber) {
        String title = (withNumber ? "Device " + report.deviceNumber() + ": " : "")
                + summary.device().title();
        if (report.frames() > 0) {
            if (withNumber) {
                out.println("Findings of device " + report.deviceNumber() + ":");
            }
            Findings.of(summary).lines().forEach(out::println);
            paragraph(List.of(title));
            writeFrames();
        } else {
            out.println(title);
            out.println("0 frames");
            summary.notes().forEach(out::println);
        }
        for (Apart.Listing listing : summary.apart().listings(Printed::ms, Integer.MAX_VALUE)) {
            paragraph(Columns.titled(listing.heading(), Apart.Listing.COLUMNS, listing.rows()));
        }
        writeCounts();
    }

    private void writeFrames() {
        out.println(Printed.count(report.frames(), "frame", "frames") + ", "
                + Printed.count(summary.device().hitchCount(), "hitch", "hitches") + ", bound=" + report.bound()
                + ", clock=" + summary.device().clock());
        out.println("ms a frame: frame=" + mean(report.frameMs()) + " span=" + mean(report.spanMs())
                + " occupancy=" + mean(report.occupancyMs()) + " busy=" + mean(report.busyMs())
                + " idle=" + mean(report.idleMs()) + " blocked=" + mean(report.blockedMs()));
        FrameRate rate = summary.rate();
        out.println("frames a second: " + Printed.decimal(rate.fps(), 1) + ", 1% low "
                + Printed.decimal(rate.low1PercentFps(), 1) + ", 0.1% low "
                + Printed.decimal(rate.low01PercentFps(), 1));
        if (report.calls().wereCounted()) {
            out.println("calls a frame: " + report.calls().meansAsText());
        }
        summary.notes().forEach(out::println);
        summary.device().cpu().describePauses().ifPresent(out::println);
        writeTimes();
        if (report.calls().wereCounted()) {
            writeCommands();
        }
        if (summary.device().hitchCount() > 0) {
            List<List<String>> rows =
                    summary.worstHitches().stream().map(SummaryTable::cells).toList();
            paragraph(Columns.titled("The worst hitches:", List.of("ms", "usual", "frame", "cause"), rows));
        }
    }

    private static List<String> cells(HitchReport hitch) {
        String cause = hitch.cause()
                + (hitch.stack().isEmpty() ? "" : " in " + hitch.stack().get(0));
        return List.of(Printed.ms(hitch.frameMs()), Printed.ms(hitch.usualMs()), Long.toString(hitch.frame()), cause);
    }

    private void writeTimes() {
        Columns table =
                new Columns(List.of("ms/frame", "exclusive", "passes", "p50", "p95", "p99", "max", "kind", "pass"));
        for (Report.Entry entry : summary.apart().ranked(report)) {
            table.add(List.of(
                    mean(entry.totalMs()),
                    mean(entry.exclusiveMs()),
                    rate(entry.passes()),
                    Printed.ms(entry.p50Ms()),
                    Printed.ms(entry.p95Ms()),
                    Printed.ms(entry.p99Ms()),
                    Printed.ms(entry.maxMs()),
                    entry.kind(),
                    entry.label()));
            for (Report.Part part : entry.parts()) {
                String indented = "  " + part.label();
                table.add(List.of(mean(part.totalMs()), "", rate(part.passes()), "", "", "", "", "part", indented));
            }
        }
        paragraph(table.lines());
    }

    private void writeCommands() {
        Columns table = new Columns(List.of("draws/frame", "dispatches", "target", "pass"));
        for (Report.Entry entry : report.entries()) {
            if (entry.draws() + entry.dispatches() > 0) {
                String target = entry.width() > 0 ? entry.width() + "x" + entry.height() : "-";
                table.add(List.of(meanCount(entry.draws()), meanCount(entry.dispatches()), target, entry.label()));
            }
        }
        paragraph(table.lines());
    }

    private void writeCounts() {
        List<Report.Entry> entries = report.entries().stream()
                .filter(entry -> entry.workgroups() > 0 || !entry.statistics().isEmpty())
                .toList();
        boolean statistics =
                entries.stream().anyMatch(entry -> !entry.statistics().isEmpty());
        List<String> all =
                List.of("workgroups/frame", "vertices", "clipper in", "clipper out", "fragments", "compute", "pass");
        Columns table = new Columns(statistics ? all : List.of("workgroups/frame", "pass"));
        for (Report.Entry entry : entries) {
            List<String> cells = new ArrayList<>(List.of(meanCount(entry.workgroups())));
            for (String counter : statistics ? Summary.COUNTERS : List.<String>of()) {
                Long total = entry.statistics().get(counter);
                cells.add(total == null ? "-" : meanCount(total));
            }
            String partly = " (counted in " + entry.statisticsPasses() + " of " + entry.passes() + " passes)";
            cells.add(entry.label() + (entry.statisticsPasses() > 0 && entry.uncountedPasses() > 0 ? partly : ""));
            table.add(cells);
        }
        if (!entries.isEmpty()) {
            paragraph(table.lines());
        }
    }

    private void paragraph(List<String> lines) {
        out.println();
        lines.forEach(out::println);
    }

    private String mean(double totalMs) {
        return Printed.ms(totalMs / report.frames());
    }

    /** A small mean keeps its decimals, so that a pass that runs in only some frames does not read as idle. */
    private String meanCount(long total) {
        double mean = (double) total / report.frames();
        return mean < 10 && total % report.frames() != 0 ? Printed.decimal(mean, 1) : Printed.count(Math.round(mean));
    }

    private String rate(long passes) {
        return "x" + Printed.decimal((double) passes / report.frames(), 1);
    }
}
