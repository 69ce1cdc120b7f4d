package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Judges each pass's time a frame, and the GPU's busy time as a whole. */
public final class TimeComparison extends Comparison {
    /** The new run may drop this many more passes a frame than the base. A stray drop changes no stretch by much. */
    private static final double MAX_MORE_DROPS = 0.05;

    private final List<Change> changes;
    private final List<ComparedPass> rows = new ArrayList<>();
    private final List<ComparedPass> busyRows;

    private TimeComparison(RunPair runs) throws BadRecording {
        super(runs, "base ms", "new ms", "change", "noise", "verdict", "pass");
        changes = Change.between(stretches(runs.base()), stretches(runs.next()));
        changes.sort(
                Comparator.comparingDouble((Change change) -> -change.baseMs()).thenComparing(Change::label));
        Set<String> unjudged = runs.names();
        for (Change change : changes) {
            rows.add(ComparedPass.judged(change, runs.threshold()));
            unjudged.remove(change.label());
        }
        for (String name : unjudged) {
            double baseMs = meanMs(runs.base(), name);
            double newMs = meanMs(runs.next(), name);
            PassVerdict verdict = Double.isNaN(baseMs)
                    ? PassVerdict.NEW
                    : Double.isNaN(newMs) ? PassVerdict.GONE : PassVerdict.TOO_RARE;
            rows.add(new ComparedPass(name, baseMs, newMs, Double.NaN, verdict));
        }
        busyRows = BusyTime.judge(runs, Change.drift(fractions()));
        rows.forEach(row -> table.add(row.cells()));
        busyRows.forEach(row -> table.add(row.cells()));
        slower(rows).forEach(row -> regressions.add(regression(row.label() + " is ", row, " slower")));
        if (regressions.isEmpty()) {
            slower(busyRows).forEach(row -> regressions.add(regression("the GPU is busy for ", row, " longer")));
        }
        if (regressions.isEmpty() && dropsPerFrame(runs.next()) > dropsPerFrame(runs.base()) + MAX_MORE_DROPS) {
            throw runs.next()
                    .refusal("its " + Printed.count(runs.next().droppedPasses(), "dropped pass", "dropped passes")
                            + " may hide a regression; the [GPU-PASS] messages of that run say why they were dropped");
        }
    }

    private static double dropsPerFrame(RunSamples run) {
        return (double) run.droppedPasses() / (double) run.frames();
    }

    /** Reads both runs. Fails with a {@link BadRecording} if they do not allow a verdict. */
    public static TimeComparison of(Runs runs) throws IOException {
        return new TimeComparison(RunPair.afterWarmUp(runs));
    }

    private static Map<String, double[]> stretches(RunSamples run) {
        Map<String, double[]> stretches = new HashMap<>();
        run.passes().forEach((name, samples) -> {
            if (samples.times().fillsStretches()) {
                stretches.put(name, samples.times().stretchesMs(0, 1));
            }
        });
        return stretches;
    }

    private static double meanMs(RunSamples run, String name) {
        PassSamples samples = run.passes().get(name);
        return samples == null ? Double.NaN : samples.times().totalMs() / (double) run.frames();
    }

    private double[] fractions() {
        return changes.stream().mapToDouble(Change::fraction).toArray();
    }

    public String baseFileName() {
        return String.valueOf(runs.base().path().getFileName());
    }

    /** Returns a row for each pass of either run: those that were judged, longest first, and then the others. */
    public List<ComparedPass> rows() {
        return List.copyOf(rows);
    }

    /** Returns the row of the GPU's busy time, and a second one if only a part of the run is slower. */
    public List<ComparedPass> busyRows() {
        return busyRows;
    }

    private static Stream<ComparedPass> slower(List<ComparedPass> rows) {
        return rows.stream().filter(row -> row.verdict() == PassVerdict.SLOWER);
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = runs.warnings();
        if (changes.isEmpty()) {
            warnings.add("no pass runs steadily in both recordings, so only the GPU's busy time was judged");
        }
        return warnings;
    }

    @Override
    String noRegression() {
        return (changes.isEmpty() ? "The GPU's busy time is not longer" : "No pass is slower") + " by more than both "
                + runs.thresholdText() + " and its noise.";
    }

    @Override
    void addRemarks(List<String> lines) {
        lines.addAll(runs.cameAndWent());
        double shared = changes.size() > 2 ? Change.medianNearerZero(fractions()) : 0;
        if (Math.abs(shared) > runs.threshold()) {
            lines.add("Most passes moved together, by about " + RunPair.signed(shared)
                    + ". A change of GPU clock or load looks the same, so up to "
                    + Math.round(100 * Change.MAX_DRIFT) + "% of that counts as noise.");
        }
    }

    private String regression(String subject, ComparedPass row, String adjective) {
        return "Regression: " + subject + Printed.percent(row.fraction()) + adjective + " (noise " + row.noiseText()
                + ", threshold " + runs.thresholdText() + ").";
    }
}
