package io.gpupass.publish.log;

import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.List;

/** The table of a whole run, one message a row. The label comes last, so that no script or length upsets the columns. */
public final class RunTable {
    private static final int COLUMN_CHARS = 10;

    private RunTable() {}

    /** Empty when nothing was timed or dropped. */
    public static List<String> rows(Report run) {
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
        rows.add(row(run, "pass", "ms/frame", "exclusive", "p50", "p95", "p99", "max", "x/frame"));
        boolean capped = run.entries().size() > Lines.MAX_ENTRIES;
        int shown = 0;
        double restMs = 0;
        double restExclusiveMs = 0;
        long restPasses = 0;
        for (Report.Entry entry : run.entries()) {
            if (capped && (shown == Lines.MAX_ENTRIES || entry.label().equals(Report.OTHER))) {
                restMs += entry.totalMs();
                restExclusiveMs += entry.exclusiveMs();
                restPasses += entry.passes();
                continue;
            }
            shown++;
            rows.add(row(
                    run,
                    entry.label(),
                    Lines.time(entry.totalMs() / run.frames()),
                    Lines.time(entry.exclusiveMs() / run.frames()),
                    Lines.time(entry.p50Ms()),
                    Lines.time(entry.p95Ms()),
                    Lines.time(entry.p99Ms()),
                    Lines.time(entry.maxMs()),
                    Lines.count((double) entry.passes() / run.frames())));
        }
        if (capped) {
            String total = Lines.time(restMs / run.frames());
            String exclusive = Lines.time(restExclusiveMs / run.frames());
            String count = Lines.count((double) restPasses / run.frames());
            rows.add(row(run, Report.OTHER, total, exclusive, "-", "-", "-", "-", count));
        }
        return rows;
    }

    private static String row(Report run, String label, String... cells) {
        StringBuilder row = new StringBuilder();
        for (String cell : cells) {
            row.append(" ".repeat(Math.max(1, COLUMN_CHARS - cell.length()))).append(cell);
        }
        return Lines.end(row.append("  ").append(label), run.deviceNumber());
    }
}
