package io.gpupass.analysis;

import java.util.ArrayList;
import java.util.List;

/** A plain-text table. Labels go last, where neither their length nor their script can upset the other columns. */
public final class Columns {
    private final List<List<String>> rows = new ArrayList<>();

    public Columns(List<String> heads) {
        rows.add(heads);
    }

    public void add(List<String> cells) {
        rows.add(cells);
    }

    public List<String> lines() {
        int last = rows.get(0).size() - 1;
        int[] widths = new int[last];
        for (List<String> row : rows) {
            for (int i = 0; i < last; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < last; i++) {
                line.append(" ".repeat(widths[i] - row.get(i).length()))
                        .append(row.get(i))
                        .append("  ");
            }
            lines.add(line.append(row.get(last)).toString());
        }
        return lines;
    }
}
