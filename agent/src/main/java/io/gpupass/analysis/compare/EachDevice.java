package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Judges every device that two recordings have in common. A regression on one of them is a regression. */
public final class EachDevice {
    private final Map<Runs, Comparison> judged = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    /** With a number, only that device is judged. */
    public EachDevice(
            Measure measure, RecordedRun base, RecordedRun next, @Nullable Integer number, BigDecimal thresholdPercent)
            throws IOException {
        // Memory is that of all devices together, so it is judged once.
        boolean each = number == null && measure != Measure.MEMORY;
        List<Runs> pairs = each ? pairs(base, next, measure.minFrames, thresholdPercent) : List.of();
        for (Runs pair : pairs.isEmpty() ? List.of(Runs.of(base, next, number, thresholdPercent)) : pairs) {
            Comparison comparison = measure.judge.of(pair);
            judged.put(pair, comparison);
            warnings.addAll(comparison.warnings());
        }
        if (each) {
            warnOfOthers(base, Runs::baseDevice, measure);
            warnOfOthers(next, Runs::nextDevice, measure);
        }
    }

    /**
     * Pairs the devices that have enough frames by the names of their passes, and equally alike ones by their numbers.
     * Numbers alone would mislead where one run has a launcher that the other lacks.
     */
    private static List<Runs> pairs(RecordedRun base, RecordedRun next, int minFrames, BigDecimal thresholdPercent) {
        List<Runs> candidates = new ArrayList<>();
        for (RecordedDevice before : base.devices()) {
            next.devices().forEach(after -> candidates.add(new Runs(base, before, next, after, thresholdPercent)));
        }
        candidates.removeIf(pair -> pair.frames() < minFrames);
        candidates.sort(Comparator.comparingDouble((Runs pair) -> -likeness(pair))
                .thenComparing(
                        pair -> pair.baseDevice().number() != pair.nextDevice().number()));
        Set<RecordedDevice> taken = new HashSet<>();
        List<Runs> pairs = new ArrayList<>();
        for (Runs pair : candidates) {
            if (!taken.contains(pair.baseDevice()) && !taken.contains(pair.nextDevice())) {
                taken.addAll(List.of(pair.baseDevice(), pair.nextDevice()));
                pairs.add(pair);
            }
        }
        pairs.sort(Comparator.comparingInt(pair -> pair.nextDevice().number()));
        return pairs;
    }

    /** Returns the fraction of the two devices' pass names that both have. */
    private static double likeness(Runs pair) {
        Set<String> before = pair.baseDevice().texts();
        Set<String> after = pair.nextDevice().texts();
        long shared = before.stream().filter(after::contains).count();
        return (double) shared / (double) Math.max(1, before.size() + after.size() - shared);
    }

    private void warnOfOthers(RecordedRun run, Function<Runs, RecordedDevice> side, Measure measure) {
        for (RecordedDevice device : run.devices()) {
            if (judged.keySet().stream().map(side).noneMatch(device::equals)) {
                warnings.add("device " + device.number() + " of "
                        + Printed.line(run.path().toString()) + " is not compared, because "
                        + (device.frames() < measure.minFrames
                                ? "it has only " + Printed.count(device.frames(), "frame", "frames")
                                : "the other run has no device to match it"));
            }
        }
    }

    public boolean hasRegression() {
        return judged.values().stream().anyMatch(one -> !one.regressions.isEmpty());
    }

    /** Returns reasons to doubt the verdict, each without a full stop. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public void write(PrintWriter out) {
        String gap = "";
        for (Map.Entry<Runs, Comparison> one : judged.entrySet()) {
            if (judged.size() > 1) {
                int before = one.getKey().baseDevice().number();
                int after = one.getKey().nextDevice().number();
                out.println(gap + "Device " + after
                        + (before == after ? "" : ", against device " + before + " of the base") + ":");
                gap = System.lineSeparator();
            }
            one.getValue().write(out);
        }
    }
}
