package io.gpupass.bench.driver;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Prints Markdown a line at a time, so that a run that is cut short keeps what it had. */
final class Report {
    private final PrintStream out;
    private final List<String[]> targets = new ArrayList<>();
    private int columns;
    private boolean failed;

    Report(PrintStream out) {
        this.out = out;
    }

    static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }

    void text(String text) {
        out.println();
        out.println(text);
    }

    void table(String title, String... headings) {
        text("## " + title);
        out.println();
        columns = headings.length;
        row(headings);
        out.println("|" + "---|".repeat(columns));
    }

    void row(String... cells) {
        out.println(Stream.concat(Stream.of(cells), Collections.nCopies(columns - cells.length, "").stream())
                .map(cell -> cell.replace("|", "\\|").replaceAll("\\p{Cntrl}", " "))
                .collect(joining(" | ", "| ", " |")));
    }

    /** A row without figures: its first cells, and the reason in its last. */
    void failedRow(String reason, String... first) {
        failed = true;
        List<String> cells = new ArrayList<>(List.of(first));
        cells.addAll(Collections.nCopies(columns - first.length - 1, ""));
        cells.add("DOES NOT COUNT: " + reason);
        row(cells.toArray(String[]::new));
    }

    void failure(String reason) {
        failed = true;
        text("FAILED: " + reason);
    }

    void target(String what, String measured, String target, boolean met) {
        targets.add(new String[] {what, measured, target, met ? "met" : "MISSED"});
    }

    void printTargets() {
        if (!targets.isEmpty()) {
            table("Targets", "What", "Measured", "Target", "Result");
            targets.forEach(this::row);
        }
    }

    /** Whether something could not be measured. A missed target is a result, not a failure. */
    boolean failed() {
        return failed;
    }
}
