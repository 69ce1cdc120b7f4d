package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.support.Columns;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * The judgement of one device of a new run against a base. Each kind fills the table and the sentences in its
 * constructor. docs/reference.md explains the methods.
 */
public abstract class Comparison {
    /** This margin is for rounding alone, so that exactly 2% more is within a threshold of 2%. */
    private static final double ROUNDING = 1e-12;

    final Runs runs;
    final Measure measure;
    final RunSamples base;
    final RunSamples next;

    final Columns table;

    /** The sentences that follow the table. The regressions come first. */
    public final List<String> conclusions = new ArrayList<>();

    /** Reasons to doubt the verdict, each without a full stop. */
    public final List<String> warnings = new ArrayList<>();

    boolean hasRegression;

    Comparison(Runs runs, Measure measure, String... heads) throws IOException {
        this.runs = runs;
        this.measure = measure;
        table = new Columns(List.of(heads));
        base = new RunSamples(runs.base(), measure.isTimed(), runs.frames());
        next = new RunSamples(runs.next(), measure.isTimed(), runs.frames());
    }

    /** Fails if a frame is not the same thing in both runs, and warns of whatever else may skew figures of a frame. */
    final void requireLikeFrames() throws BadRecording {
        if (!runs.base().title().equals(runs.next().title())) {
            warnings.add("the devices differ, so a change may not be the program's: "
                    + runs.base().title() + " against " + runs.next().title());
        }
        warnings.addAll(base.warnings());
        warnings.addAll(next.warnings());
        SubmitFrames.check(base, next, runs.threshold()).ifPresent(warnings::add);
    }

    /** Judges an amount of which less is better. It is NaN for a run that lacks the pass. */
    final String verdict(double before, double after, boolean beyondNoise) {
        if (Double.isNaN(before) || Double.isNaN(after)) {
            return Double.isNaN(before) ? "new" : "gone";
        } else if (Math.abs(after - before) <= before * (runs.threshold() + ROUNDING)) {
            return "ok";
        }
        return !beyondNoise ? "in noise" : after > before ? measure.worse : measure.better;
    }

    final void addRegression(String sentence) {
        hasRegression = true;
        conclusions.add("Regression: " + sentence + ".");
    }

    /** Adds a row for a figure of the whole run, and a sentence if it is a regression. */
    final void addFigure(String figure, String before, String after, String change, String verdict) {
        table.add(List.of(before, after, change, verdict, figure));
        if (verdict.equals(measure.worse)) {
            String threshold = measure.isTimed() ? "" : " (threshold " + runs.thresholdText() + ")";
            addRegression(figure + " went from " + before + " to " + after + threshold);
        }
    }

    /** Ends the judging. The sentence stands if there is no regression. */
    final void conclude(String noRegression) {
        if (!hasRegression) {
            conclusions.add(noRegression);
        }
    }

    /** Returns the names of the passes of either run, sorted. */
    final Set<String> names() {
        Set<String> names = new TreeSet<>(base.passes.keySet());
        names.addAll(next.passes.keySet());
        return names;
    }

    final void remarkOnPassesThatCameAndWent() {
        remarkOnMissing("New passes: ", base);
        remarkOnMissing("Passes that are gone: ", next);
    }

    private void remarkOnMissing(String head, RunSamples without) {
        Set<String> names = names();
        names.removeAll(without.passes.keySet());
        if (!names.isEmpty()) {
            conclusions.add(head + String.join(", ", names) + ".");
        }
    }

    static String change(double before, double after) {
        double fraction = after / before - 1;
        return Double.isNaN(fraction) ? "" : Double.isInfinite(fraction) ? "from none" : signed(fraction);
    }

    static String signed(double fraction) {
        return String.format(Locale.ROOT, "%+.1f%%", 100 * fraction);
    }

    List<String> tableLines() {
        return table.lines();
    }

    void write(PrintWriter out) {
        out.println("base: " + base.describe());
        out.println("new:  " + next.describe());
        out.println("base pace: " + base.pace.describe());
        out.println("new pace:  " + next.pace.describe());
        out.println();
        tableLines().forEach(out::println);
        out.println();
        conclusions.forEach(out::println);
    }
}
