package io.gpupass.support;

import java.util.ArrayList;
import java.util.List;

/** A plain-text table. Labels go last, where neither their length nor their script can upset the other columns. */
public final class Columns {
    private static final String GAP = "  ";

    private final List<List<String>> rows = new ArrayList<>();

    public Columns(List<String> heads) {
        rows.add(heads);
    }

    /** Returns a table under its heading, or the heading alone if there are no rows. */
    public static List<String> titled(String heading, List<String> heads, List<List<String>> rows) {
        List<String> lines = new ArrayList<>(List.of(heading));
        if (!rows.isEmpty()) {
            Columns table = new Columns(heads);
            rows.forEach(table::add);
            lines.addAll(table.lines());
        }
        return lines;
    }

    public void add(List<String> cells) {
        rows.add(cells);
    }

    /** Makes each column as wide as its widest cell, and leaves a gap between them. */
    public List<String> lines() {
        return lines(0);
    }

    /** Unless {@code columnChars} is zero, each column has that width, or as much more as keeps its cells apart. */
    public List<String> lines(int columnChars) {
        int[] widths = new int[rows.get(0).size() - 1];
        for (int i = 0; i < widths.length; i++) {
            int gap = columnChars > 0 ? 1 : i == 0 ? 0 : GAP.length();
            for (List<String> row : rows) {
                widths[i] = Math.max(
                        widths[i], Math.max(columnChars, gap + row.get(i).length()));
            }
        }
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                line.append(" ".repeat(widths[i] - row.get(i).length())).append(row.get(i));
            }
            lines.add(line.append(GAP).append(row.get(widths.length)).toString());
        }
        return lines;
    }
}
