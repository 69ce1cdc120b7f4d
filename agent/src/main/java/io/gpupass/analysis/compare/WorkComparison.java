package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import io.gpupass.model.Calls;
import io.gpupass.model.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Judges counts a frame: passes, calls, workgroups and shader invocations. Counts have no noise and need no warm-up, so
 * the same frames of both runs are compared, from the first on.
 */
final class WorkComparison extends Comparison {
    private static final String ALL = "(all passes)";

    // Each counter's sum over all passes.
    private final Map<String, Double> baseSums = new LinkedHashMap<>();
    private final Map<String, Double> newSums = new HashMap<>();

    private final Set<String> grownCounters = new HashSet<>();

    /** The passes, and the files, for which invocations cannot even be estimated. */
    private final List<String> uncountedPasses = new ArrayList<>();

    private final List<String> uncountedFiles = new ArrayList<>();
    private final boolean hasCalls;
    private int counts;
    private boolean anyChanged;

    /** Fails if work was dropped, or if the runs' frames are not alike. */
    WorkComparison(Runs runs) throws IOException {
        super(runs, Measure.WORK, "base/frame", "new/frame", "change", "verdict", "counter", "pass");
        requireAllWork(base);
        requireAllWork(next);
        requireLikeFrames();
        List.of(base, next).forEach(this::noteGaps);
        hasCalls = base.report.calls().wereCounted() && next.report.calls().wereCounted();
        Map<String, Report.Entry> before = byName(base);
        Map<String, Report.Entry> after = byName(next);
        names().forEach(name -> judgePass(name, before.get(name), after.get(name)));
        baseSums.forEach((counter, sum) -> judge(ALL, counter, sum, newSums.getOrDefault(counter, 0.0)));
        if (hasCalls) {
            judgeCalls("pipeline binds", Calls::pipelines);
            judgeCalls("texture binds", Calls::textures);
            judgeCalls("uploads", Calls::uploads);
            judgeCalls("uploaded bytes", Calls::uploadedBytes);
            judgeCalls("read-backs", Calls::readbacks);
        }
        conclude("No count has grown by more than " + runs.thresholdText() + ".");
        remarkOnPassesThatCameAndWent();
        remarkOnWhatWasNotJudged();
    }

    /** Frames that were dropped after the judged ones do no harm. */
    private static void requireAllWork(RunSamples samples) throws BadRecording {
        Report report = samples.report;
        if (report.droppedPasses() > 0 || (report.droppedFrames() > 0 && samples.lastNumber > report.frames())) {
            throw samples.run.refusal("its counts cannot be compared, because it has "
                    + (report.droppedPasses() > 0 ? samples.droppedPasses() : samples.droppedFrames())
                    + "; the [GPU-PASS] messages of that run say why");
        }
    }

    private void noteGaps(RunSamples samples) {
        String file = samples.run.file();
        if (samples.wholeFrames > samples.report.frames()) {
            warnings.add(file + " is the longer run, and only the first " + Printed.count(samples.report.frames())
                    + " of its " + Printed.count(samples.wholeFrames) + " frames were judged");
        }
        List<Report.Entry> counted = samples.report.entries().stream()
                .filter(pass -> pass.statisticsPasses() > 0)
                .toList();
        if (counted.isEmpty()) {
            uncountedFiles.add(file);
        } else if (counted.stream().anyMatch(pass -> pass.uncountedPasses() > 0)) {
            warnings.add(file + " has statistics for only some runs of a pass, so those invocations are estimates");
        }
    }

    private static Map<String, Report.Entry> byName(RunSamples samples) {
        return samples.report.entries().stream().collect(Collectors.toMap(Report.Entry::label, pass -> pass));
    }

    private void judgePass(String name, Report.@Nullable Entry before, Report.@Nullable Entry after) {
        Map<String, ToDoubleFunction<Report.Entry>> counters = new LinkedHashMap<>();
        counters.put("passes", Report.Entry::passes);
        if (hasCalls) {
            counters.put("draws", Report.Entry::draws);
            counters.put("dispatches", Report.Entry::dispatches);
        }
        counters.put("workgroups", Report.Entry::workgroups);
        if (isUncounted(before) || isUncounted(after)) {
            uncountedPasses.add(name);
        } else if (uncountedFiles.isEmpty()) {
            for (String stage : List.of("vertex", "fragment", "compute")) {
                counters.put(stage + " invocations", pass -> invocations(pass, stage));
            }
        }
        counters.forEach((counter, total) -> {
            double old = before == null ? 0 : base.perFrame(total.applyAsDouble(before));
            double now = after == null ? 0 : next.perFrame(total.applyAsDouble(after));
            baseSums.merge(counter, old, Double::sum);
            newSums.merge(counter, now, Double::sum);
            judge(name, counter, before == null ? Double.NaN : old, after == null ? Double.NaN : now);
        });
    }

    private static boolean isUncounted(Report.@Nullable Entry pass) {
        return pass != null && pass.statisticsPasses() == 0 && pass.uncountedPasses() > 0;
    }

    /** If only some of the render and compute passes have statistics, the others are taken to be like them. */
    private static double invocations(Report.Entry pass, String stage) {
        double counted = (double) pass.statistics().getOrDefault(stage + "Invocations", 0L);
        return counted + counted * (double) pass.uncountedPasses() / (double) Math.max(1, pass.statisticsPasses());
    }

    private void judgeCalls(String counter, ToDoubleFunction<Calls> total) {
        ToDoubleFunction<Calls> mean = calls -> total.applyAsDouble(calls) / (double) calls.frames();
        judge(ALL, counter, mean.applyAsDouble(base.report.calls()), mean.applyAsDouble(next.report.calls()));
    }

    /** Judges a count a frame. It is NaN for a run that lacks the pass. */
    private void judge(String label, String counter, double before, double after) {
        if (!(before > 0 || after > 0)) {
            return;
        }
        counts++;
        String change = change(before, after);
        String verdict = verdict(before, after, true);
        if (before != after) {
            anyChanged = true;
            table.add(List.of(text(before), text(after), change, verdict, counter, label));
        }
        // A sum is named only if no single pass explains it.
        if (verdict.equals(measure.worse) && (grownCounters.add(counter) || !label.equals(ALL))) {
            addRegression((label.equals(ALL) ? "the whole frame" : label) + " has " + text(after) + " " + counter
                    + " instead of " + text(before) + " (" + change + ", threshold " + runs.thresholdText()
                    + ")");
        }
    }

    private void remarkOnWhatWasNotJudged() {
        if (!uncountedFiles.isEmpty()) {
            conclusions.add((hasCalls ? "Only passes, calls and workgroups" : "Only passes and workgroups")
                    + " were judged: there are no statistics in " + String.join(" or ", uncountedFiles)
                    + ". Record with stats=on.");
        } else if (!uncountedPasses.isEmpty()) {
            conclusions.add("Invocations were not judged where a run has no statistics: "
                    + String.join(", ", uncountedPasses) + ".");
        }
        if (!hasCalls && uncountedFiles.isEmpty()) {
            conclusions.add("Draws and other calls were not judged, because they were not counted in both runs.");
        }
    }

    /** The table has only the counts that changed. */
    @Override
    List<String> tableLines() {
        return anyChanged ? table.lines() : List.of("All " + counts + " counts are unchanged.");
    }

    private static String text(double count) {
        boolean whole = count >= 1_000 || count == Math.rint(count);
        return Double.isNaN(count) ? "-" : whole ? Printed.count(Math.round(count)) : Printed.decimal(count, 2);
    }
}
