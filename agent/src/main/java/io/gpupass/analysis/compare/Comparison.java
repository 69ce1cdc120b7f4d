package io.gpupass.analysis.compare;

import java.io.PrintWriter;
import java.util.List;

/** The judgement of one device of a new run against a base. docs/reference.md explains the methods. */
public interface Comparison {
    boolean hasRegression();

    /** Returns reasons to doubt the verdict, each without a full stop. */
    List<String> warnings();

    /** Returns the sentences that follow the table. */
    List<String> conclusions();

    void write(PrintWriter out);
}
