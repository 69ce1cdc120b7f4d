package io.gpupass.analysis.compare;

import io.gpupass.support.Columns;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * The judgement of one device of a new run against a base. Each kind fills the table and the regressions in its
 * constructor. docs/reference.md explains the methods.
 */
public abstract class Comparison {
    final RunPair runs;
    final Columns table;

    /** Holds a sentence for each regression. */
    final List<String> regressions = new ArrayList<>();

    Comparison(RunPair runs, String... heads) {
        this.runs = runs;
        table = new Columns(List.of(heads));
    }

    /** Returns reasons to doubt the verdict, each without a full stop. */
    public List<String> warnings() {
        return runs.warnings();
    }

    /** Returns the sentences that follow the table. */
    public List<String> conclusions() {
        List<String> lines = new ArrayList<>(regressions.isEmpty() ? List.of(noRegression()) : regressions);
        addRemarks(lines);
        return lines;
    }

    /** Returns the sentence for runs without a regression. */
    abstract String noRegression();

    /** Adds the conclusions that follow the verdict. */
    void addRemarks(List<String> lines) {}

    List<String> tableLines() {
        return table.lines();
    }

    void write(PrintWriter out) {
        out.println("base: " + runs.base().describe());
        out.println("new:  " + runs.next().describe());
        out.println("base pace: " + runs.base().pace().describe());
        out.println("new pace:  " + runs.next().pace().describe());
        out.println();
        tableLines().forEach(out::println);
        out.println();
        conclusions().forEach(out::println);
    }
}
