package io.gpupass.analysis.findings;

import io.gpupass.analysis.Summary;
import java.util.ArrayList;
import java.util.List;

/**
 * What is wrong with one device's run.
 *
 * @param found the costliest first; empty if nothing is wrong
 * @param notes sentences that follow them: how much room is left, and what was not measured
 */
public record Findings(List<Finding> found, List<String> notes) {
    static final int MOST = 5;

    /** It needs nothing but the summary, so the recording is not read again. */
    public static Findings of(Summary summary) {
        return new Findings(Leaks.of(summary.device().memory()), List.of());
    }

    /** Returns the numbered findings and then the notes, as plain text. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        found.forEach(finding -> lines.add((lines.size() + 1) + ". " + finding.text()));
        lines.addAll(notes);
        return lines;
    }
}
