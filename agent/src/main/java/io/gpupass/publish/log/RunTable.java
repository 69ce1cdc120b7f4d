package io.gpupass.publish.log;

import io.gpupass.model.Report;
import io.gpupass.support.Columns;
import io.gpupass.timing.stats.Apart;
import java.util.ArrayList;
import java.util.List;

/** The table of a whole run, one message a row. */
public final class RunTable {
    private static final int COLUMN_CHARS = 10;

    private RunTable() {}

    /** Returns no rows if nothing was timed, dropped or set aside. */
    public static List<String> rows(Report run, Apart apart) {
        List<String> rows = new ArrayList<>(ranking(run, apart.ranked(run)));
        for (Apart.Listing listing : apart.listings(Lines::time, Lines.MAX_ENTRIES)) {
            Columns.titled(listing.heading(), Apart.Listing.COLUMNS, listing.rows())
                    .forEach(line -> rows.add(Lines.end(line, run.deviceNumber())));
        }
        return rows;
    }

    private static List<String> ranking(Report run, List<Report.Entry> entries) {
        if (run.frames() == 0 && run.droppedFrames() == 0) {
            return List.of();
        }
        StringBuilder head =
                new StringBuilder("Whole run on ").append(run.device()).append(':');
        if (run.frames() == 0) {
            return List.of(Lines.end(Lines.drops(head.append(" frames=0"), run), run.deviceNumber()));
        }
        Lines.frameTimes(Lines.gpuTimes(head, run), run);
        List<String> rows = new ArrayList<>();
        rows.add(Lines.end(Lines.drops(head, run), run.deviceNumber()));
        Columns table = new Columns(List.of("ms/frame", "exclusive", "p50", "p95", "p99", "max", "x/frame", "pass"));
        Lines.Capped<Report.Entry> capped = Lines.Capped.of(entries, Report.Entry::label);
        for (Report.Entry entry : capped.shown()) {
            table.add(List.of(
                    Lines.time(entry.totalMs() / run.frames()),
                    Lines.time(entry.exclusiveMs() / run.frames()),
                    Lines.time(entry.p50Ms()),
                    Lines.time(entry.p95Ms()),
                    Lines.time(entry.p99Ms()),
                    Lines.time(entry.maxMs()),
                    Lines.count((double) entry.passes() / run.frames()),
                    entry.label()));
        }
        if (!capped.rest().isEmpty()) {
            String total = Lines.time(capped.restPerFrame(Report.Entry::totalMs, run.frames()));
            String exclusive = Lines.time(capped.restPerFrame(Report.Entry::exclusiveMs, run.frames()));
            String count = Lines.count(capped.restPerFrame(Report.Entry::passes, run.frames()));
            table.add(List.of(total, exclusive, "-", "-", "-", "-", count, Report.OTHER));
        }
        for (String line : table.lines(COLUMN_CHARS)) {
            rows.add(Lines.end(line, run.deviceNumber()));
        }
        return rows;
    }
}
