package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges each pass's time a frame, and the GPU's busy time as a whole. */
public final class TimeComparison extends Comparison {
    /** The new run may drop this many more passes a frame than the base. A stray drop changes no stretch by much. */
    private static final double MAX_MORE_DROPS = 0.05;

    /**
     * A row of the table. Times are milliseconds a frame, and NaN for a run that lacks the pass.
     *
     * @param fraction 0.1 for a pass that takes 10% longer than it did; NaN if the pass was not judged
     * @param noise what unchanged runs may differ by, likewise
     */
    public record TimeRow(String label, double baseMs, double newMs, double fraction, double noise, String verdict) {
        private List<String> cells() {
            boolean judged = !Double.isNaN(noise);
            return List.of(
                    ms(baseMs), ms(newMs), judged ? signed(fraction) : "", judged ? noiseText() : "", verdict, label);
        }

        private String noiseText() {
            return "\u00b1" + Printed.percent(noise);
        }

        private static String ms(double ms) {
            return Double.isNaN(ms) ? "-" : Printed.ms(ms);
        }
    }

    /** A row for each pass of either run: those that were judged, longest first, and then the others. */
    public final List<TimeRow> rows = new ArrayList<>();

    /** The row of the GPU's busy time, and a second one if only a part of the run is slower. */
    public final List<TimeRow> busyRows;

    /** Reads both runs. Fails with a {@link BadRecording} if they do not allow a verdict. */
    public TimeComparison(Runs runs) throws IOException {
        super(runs, Measure.TIME, "base ms", "new ms", "change", "noise", "verdict", "pass");
        requireLikeFrames();
        List<Change> changes = Change.between(stretches(base), stretches(next));
        changes.sort(
                Comparator.comparingDouble((Change change) -> -change.baseMs()).thenComparing(Change::label));
        Set<String> unjudged = names();
        for (Change change : changes) {
            rows.add(judged(change));
            unjudged.remove(change.label());
        }
        unjudged.forEach(name -> rows.add(unjudged(name, meanMs(base, name), meanMs(next, name))));
        double[] fractions = changes.stream().mapToDouble(Change::fraction).toArray();
        busyRows = BusyTime.changes(base, next, Change.drift(fractions), runs.threshold()).stream()
                .map(this::judged)
                .toList();
        findRegressions();

        Stream.concat(rows.stream(), busyRows.stream()).forEach(row -> table.add(row.cells()));
        String subject = changes.isEmpty() ? "The GPU's busy time is not longer" : "No pass is slower";
        conclude(subject + " by more than both " + runs.thresholdText() + " and its noise.");
        remarkOnPassesThatCameAndWent();
        if (changes.isEmpty()) {
            warnings.add("no pass runs steadily in both recordings, so only the GPU's busy time was judged");
        } else if (changes.size() > 2 && Math.abs(Change.medianNearerZero(fractions)) > runs.threshold()) {
            conclusions.add("Most passes moved together, by about " + signed(Change.medianNearerZero(fractions))
                    + ". A change of GPU clock or load looks the same, so up to "
                    + Math.round(100 * Change.MAX_DRIFT) + "% of that counts as noise.");
        }
    }

    private static Map<String, double[]> stretches(RunSamples run) {
        return run.passes.entrySet().stream()
                .filter(pass -> pass.getValue().fillsStretches())
                .collect(Collectors.toMap(
                        Map.Entry::getKey, pass -> pass.getValue().stretchesMs(0, 1)));
    }

    private static double meanMs(RunSamples run, String name) {
        FrameSeries times = run.passes.get(name);
        return times == null ? Double.NaN : run.perFrame(times.totalMs());
    }

    private TimeRow judged(Change change) {
        String verdict = verdict(change.baseMs(), change.newMs(), change.isBeyondNoise());
        return new TimeRow(change.label(), change.baseMs(), change.newMs(), change.fraction(), change.noise(), verdict);
    }

    private TimeRow unjudged(String name, double baseMs, double newMs) {
        String verdict = Double.isNaN(baseMs + newMs) ? verdict(baseMs, newMs, false) : "too rare";
        return new TimeRow(name, baseMs, newMs, Double.NaN, Double.NaN, verdict);
    }

    /** The busy time is named only if no single pass is slower. */
    private void findRegressions() throws BadRecording {
        rows.forEach(row -> addIfSlower(row.label + " is ", row, " slower"));
        if (!hasRegression) {
            busyRows.forEach(row -> addIfSlower("the GPU is busy for ", row, " longer"));
        }
        double moreDrops = next.perFrame((double) next.report.droppedPasses())
                - base.perFrame((double) base.report.droppedPasses());
        if (!hasRegression && moreDrops > MAX_MORE_DROPS) {
            throw next.run.refusal("its " + next.droppedPasses()
                    + " may hide a regression; the [GPU-PASS] messages of that run say why they were dropped");
        }
    }

    private void addIfSlower(String subject, TimeRow row, String adjective) {
        if (row.verdict.equals(measure.worse)) {
            addRegression(subject + Printed.percent(row.fraction) + adjective + " (noise " + row.noiseText()
                    + ", threshold " + runs.thresholdText() + ")");
        }
    }
}
