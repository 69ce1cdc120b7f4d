package io.gpupass.support;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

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

    /** Makes each column as wide as its widest cell. */
    public List<String> lines() {
        int[] widths = new int[rows.get(0).size() - 1];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length() + (i == 0 ? 0 : GAP.length()));
            }
        }
        return lines(column -> widths[column], 0);
    }

    /** Gives every column the same width. A cell that is too long pushes the rest of its row to the right. */
    public List<String> lines(int columnChars) {
        return lines(column -> columnChars, 1);
    }

    private List<String> lines(IntUnaryOperator width, int minSpaces) {
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            int last = row.size() - 1;
            for (int i = 0; i < last; i++) {
                String cell = row.get(i);
                line.append(" ".repeat(Math.max(minSpaces, width.applyAsInt(i) - cell.length())))
                        .append(cell);
            }
            lines.add(line.append(GAP).append(row.get(last)).toString());
        }
        return lines;
    }
}
