package io.gpupass.publish.log;

import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.Report;
import io.gpupass.support.Columns;
import io.gpupass.timing.stats.Apart;
import java.util.ArrayList;
import java.util.List;

/** The tables of a device's whole run, one message a row. A table that has nothing to show has no rows. */
public final class RunTables {
    private static final int COLUMN_CHARS = 10;
    private static final int MAX_CPU_ENTRIES = 16;

    private RunTables() {}

    /** Returns the ranking of the passes, followed by the work that stands apart from it. */
    public static List<String> passes(Report run, Apart apart) {
        List<String> rows = new ArrayList<>(ranking(run, apart.ranked(run)));
        for (Apart.Listing listing : apart.listings(Lines::time, Lines.MAX_ENTRIES)) {
            rows.addAll(Columns.titled(listing.heading(), Apart.Listing.COLUMNS, listing.rows()));
        }
        return rows;
    }

    private static List<String> ranking(Report run, List<Report.Entry> entries) {
        long frames = run.frames();
        String head = "Whole run on " + run.device() + ": ";
        if (frames == 0) {
            return run.droppedFrames() == 0 ? List.of() : List.of(head + "frames=0" + Lines.drops(run));
        }
        Columns table = new Columns(List.of("ms/frame", "exclusive", "p50", "p95", "p99", "max", "x/frame", "pass"));
        Lines.Capped<Report.Entry> capped = Lines.Capped.of(entries, Report.Entry::label);
        for (Report.Entry entry : capped.shown()) {
            table.add(List.of(
                    Lines.time(entry.totalMs() / frames),
                    Lines.time(entry.exclusiveMs() / frames),
                    Lines.time(entry.p50Ms()),
                    Lines.time(entry.p95Ms()),
                    Lines.time(entry.p99Ms()),
                    Lines.time(entry.maxMs()),
                    Lines.count((double) entry.passes(), frames),
                    entry.label()));
        }
        if (!capped.rest().isEmpty()) {
            String total = Lines.time(capped.sumOfRest(Report.Entry::totalMs) / frames);
            String exclusive = Lines.time(capped.sumOfRest(Report.Entry::exclusiveMs) / frames);
            String count = Lines.count(capped.sumOfRest(Report.Entry::passes), frames);
            table.add(List.of(total, exclusive, "-", "-", "-", "-", count, Report.OTHER));
        }
        List<String> rows = table.lines(COLUMN_CHARS);
        rows.add(0, head + Lines.gpuTimes(run) + " " + Lines.frameTimes(run) + Lines.drops(run));
        return rows;
    }

    public static List<String> draws(DrawReport run) {
        Columns table = new Columns(List.of("ms/frame", "of pass", "samples", "pass: draws"));
        for (DrawReport.SampledPass pass : Lines.first(Lines.MAX_SAMPLED_PASSES, run.passes())) {
            for (DrawReport.Entry entry : Lines.first(Lines.MAX_SAMPLED_ENTRIES, pass.entries())) {
                table.add(List.of(
                        Lines.time(entry.totalMs() / run.frames()),
                        Math.round(100 * entry.totalMs() / pass.totalMs()) + "%",
                        entry.samples() == 0 ? "-" : Long.toString(entry.samples()),
                        pass.label() + ": " + entry.label()));
            }
        }
        return run.passes().isEmpty() ? List.of() : table.lines(COLUMN_CHARS);
    }

    public static List<String> cpu(CpuReport run) {
        if (run.samples() == 0) {
            return List.of();
        }
        Columns table =
                new Columns(List.of("ms/frame", "of frame", "samples", "render thread: " + Lines.cpuTimes(run)));
        for (CpuReport.Entry entry : Lines.first(MAX_CPU_ENTRIES, run.entries())) {
            table.add(List.of(
                    Lines.time(entry.totalMs() / run.frames()),
                    Math.round(100 * entry.totalMs() / run.frameMs()) + "%",
                    Long.toString(entry.samples()),
                    entry.label()));
        }
        return table.lines(COLUMN_CHARS);
    }
}
