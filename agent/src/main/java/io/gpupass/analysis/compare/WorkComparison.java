package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Calls;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges counts a frame: passes, calls, workgroups and shader invocations. Counts have no noise and need no warm-up, so the
 * same frames of both runs are compared, from the first on.
 */
final class WorkComparison extends Comparison {
    private static final String ALL = "(all passes)";

    /** A count a frame in both runs. It is NaN for a run that lacks the pass. */
    private record CountRow(String label, String counter, double base, double next) {}

    private final boolean hasCalls;
    private final List<CountRow> rows = new ArrayList<>();
    private final Set<String> grownCounters = new HashSet<>();
    private final Set<String> withoutStatistics = new TreeSet<>();

    private WorkComparison(RunPair runs) {
        super(runs, "base/frame", "new/frame", "change", "verdict", "counter", "pass");
        hasCalls = runs.base().calls().wereCounted() && runs.next().calls().wereCounted();
        for (String name : runs.names()) {
            PassSamples before = runs.base().passes().get(name);
            PassSamples after = runs.next().passes().get(name);
            if (!hasStatistics(runs.base())
                    || !hasStatistics(runs.next())
                    || (before != null && before.lacksStatistics())
                    || (after != null && after.lacksStatistics())) {
                withoutStatistics.add(name);
            }
            for (WorkCounter counter : WorkCounter.values()) {
                if (counter.needsCalls() ? hasCalls : !counter.needsStatistics() || !withoutStatistics.contains(name)) {
                    add(new CountRow(
                            name,
                            counter.text(),
                            perFrame(runs.base(), before, counter),
                            perFrame(runs.next(), after, counter)));
                }
            }
        }
        List<CountRow> ofPasses = List.copyOf(rows);
        for (WorkCounter counter : WorkCounter.values()) {
            add(new CountRow(
                    ALL,
                    counter.text(),
                    sum(ofPasses, counter, CountRow::base),
                    sum(ofPasses, counter, CountRow::next)));
        }
        if (hasCalls) {
            addCalls("pipeline binds", Calls::pipelines);
            addCalls("texture binds", Calls::textures);
            addCalls("uploads", Calls::uploads);
            addCalls("uploaded bytes", Calls::uploadedBytes);
            addCalls("read-backs", Calls::readbacks);
        }
    }

    private void addCalls(String counter, ToDoubleFunction<Calls> total) {
        Calls before = runs.base().calls();
        Calls after = runs.next().calls();
        add(new CountRow(
                ALL,
                counter,
                total.applyAsDouble(before) / (double) before.frames(),
                total.applyAsDouble(after) / (double) after.frames()));
    }

    /** Reads both runs. Fails with a {@link BadRecording} if work was dropped, or if their frames are not alike. */
    static WorkComparison of(Runs runs) throws IOException {
        return new WorkComparison(RunPair.of(
                read(runs.base(), runs.baseDevice(), runs.frames()),
                read(runs.next(), runs.nextDevice(), runs.frames()),
                runs.thresholdPercent()));
    }

    private static RunSamples read(RecordedRun run, RecordedDevice device, long frames) throws IOException {
        RunSamples samples = RunSamples.read(run, device, 0, frames);
        if (samples.droppedPasses() > 0 || samples.droppedAmongJudged() > 0) {
            String dropped = samples.droppedPasses() > 0
                    ? Printed.count(samples.droppedPasses(), "dropped pass", "dropped passes")
                    : Printed.count(samples.droppedAmongJudged(), "dropped frame", "dropped frames");
            throw samples.refusal("its counts cannot be compared, because it has " + dropped
                    + "; the [GPU-PASS] messages of that run say why");
        }
        return samples;
    }

    private static boolean hasStatistics(RunSamples run) {
        return run.passes().values().stream().anyMatch(PassSamples::hasStatistics);
    }

    private static double perFrame(RunSamples run, @Nullable PassSamples pass, WorkCounter counter) {
        return pass == null ? Double.NaN : pass.total(counter) / (double) run.frames();
    }

    private static double sum(List<CountRow> rows, WorkCounter counter, ToDoubleFunction<CountRow> side) {
        return rows.stream()
                .filter(row -> row.counter().equals(counter.text()))
                .mapToDouble(side)
                .filter(Double::isFinite)
                .sum();
    }

    private void add(CountRow row) {
        if (!(row.base > 0 || row.next > 0)) {
            return;
        }
        rows.add(row);
        String change = RunPair.change(row.base, row.next);
        String verdict = runs.exactVerdict(row.base, row.next);
        if (row.base != row.next) {
            table.add(List.of(count(row.base), count(row.next), change, verdict, row.counter, row.label));
        }
        // A sum is named only if no single pass explains it.
        if (verdict.equals(RunPair.MORE) && (grownCounters.add(row.counter) || !row.label.equals(ALL))) {
            regressions.add("Regression: " + (row.label.equals(ALL) ? "the whole frame" : row.label) + " has "
                    + count(row.next) + " " + row.counter + " instead of " + count(row.base) + " (" + change
                    + ", threshold " + runs.thresholdText() + ").");
        }
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = runs.warnings();
        for (RunSamples run : List.of(runs.base(), runs.next())) {
            if (run.wholeFrames() > run.frames()) {
                warnings.add(run.file() + " is the longer run, and only the first " + Printed.count(run.frames())
                        + " of its " + Printed.count(run.wholeFrames()) + " frames were judged");
            }
            if (run.passes().values().stream().anyMatch(PassSamples::hasPartialStatistics)) {
                warnings.add(run.file()
                        + " has statistics for only some runs of a pass, so those invocations are estimates");
            }
        }
        return warnings;
    }

    @Override
    String noRegression() {
        return "No count has grown by more than " + runs.thresholdText() + ".";
    }

    @Override
    void addRemarks(List<String> lines) {
        lines.addAll(runs.cameAndWent());
        List<String> bare = Stream.of(runs.base(), runs.next())
                .filter(run -> !hasStatistics(run))
                .map(RunSamples::file)
                .toList();
        if (!bare.isEmpty()) {
            lines.add((hasCalls ? "Only passes, calls and workgroups" : "Only passes and workgroups")
                    + " were judged: there are no statistics in " + String.join(" or ", bare)
                    + ". Record with stats=on.");
        } else if (!withoutStatistics.isEmpty()) {
            lines.add("Invocations were not judged where a run has no statistics: "
                    + String.join(", ", withoutStatistics) + ".");
        }
        if (!hasCalls && bare.isEmpty()) {
            lines.add("Draws and other calls were not judged, because they were not counted in both runs.");
        }
    }

    @Override
    List<String> tableLines() {
        return rows.stream().allMatch(row -> row.base == row.next)
                ? List.of("All " + rows.size() + " counts are unchanged.")
                : table.lines();
    }

    private static String count(double count) {
        if (Double.isNaN(count)) {
            return "-";
        }
        return count >= 1_000 || count == Math.rint(count)
                ? Printed.count(Math.round(count))
                : Printed.decimal(count, 2);
    }
}
