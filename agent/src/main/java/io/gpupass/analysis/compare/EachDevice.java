package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges every device that two recordings have in common. A regression on one of them is a regression. */
public final class EachDevice {
    /** Reasons to doubt the verdict, each without a full stop. */
    public final Set<String> warnings = new LinkedHashSet<>();

    private final List<Comparison> judged = new ArrayList<>();

    /** A device with fewer frames, such as a launcher's, is passed over if there is another. */
    private final int minFrames;

    /** With a number, only that device is judged. */
    public EachDevice(
            Measure measure, RecordedRun base, RecordedRun next, @Nullable Integer number, BigDecimal thresholdPercent)
            throws IOException {
        minFrames = measure.isTimed() ? RunSamples.MIN_TIMED_FRAMES : 1;
        // Memory is that of all devices together, so it is judged once.
        boolean each = number == null && measure != Measure.MEMORY;
        List<Runs> pairs = each ? pairs(base, next, thresholdPercent) : new ArrayList<>();
        if (pairs.isEmpty()) {
            pairs.add(new Runs(base.device(number), next.device(number), thresholdPercent));
        }
        for (Runs pair : pairs) {
            judged.add(measure.compare(pair));
        }
        judged.forEach(comparison -> warnings.addAll(comparison.warnings));
        if (each) {
            warnOfOthers(base, pairs.stream().map(Runs::base).toList());
            warnOfOthers(next, pairs.stream().map(Runs::next).toList());
        }
    }

    /**
     * Pairs the devices that have enough frames by the names of their passes, and equally alike ones by their numbers.
     * Numbers alone would mislead where one run has a launcher that the other lacks.
     */
    private List<Runs> pairs(RecordedRun base, RecordedRun next, BigDecimal thresholdPercent) {
        List<Runs> pairs = new ArrayList<>();
        base.devices().stream()
                .flatMap(before -> next.devices().stream().map(after -> new Runs(before, after, thresholdPercent)))
                .filter(pair -> pair.frames() >= minFrames)
                .sorted(Comparator.comparingDouble((Runs pair) -> -pair.likeness())
                        .thenComparing(
                                pair -> pair.base().number() != pair.next().number()))
                .filter(pair -> pairs.stream().noneMatch(pair::sharesADevice))
                .forEachOrdered(pairs::add);
        pairs.sort(Comparator.comparingInt(pair -> pair.next().number()));
        return pairs;
    }

    private void warnOfOthers(RecordedRun run, List<RecordedDevice> paired) {
        for (RecordedDevice device : run.devices()) {
            if (!paired.contains(device)) {
                warnings.add("device " + device.number() + " of " + run.file() + " is not compared, because "
                        + (device.frames() < minFrames
                                ? "it has only " + Printed.count(device.frames(), "frame", "frames")
                                : "the other run has no device to match it"));
            }
        }
    }

    public boolean hasRegression() {
        return judged.stream().anyMatch(one -> one.hasRegression);
    }

    public void write(PrintWriter out) {
        String gap = "";
        for (Comparison one : judged) {
            int before = one.runs.base().number();
            int after = one.runs.next().number();
            if (judged.size() > 1) {
                out.println(gap + "Device " + after
                        + (before == after ? "" : ", against device " + before + " of the base") + ":");
                gap = System.lineSeparator();
            }
            one.write(out);
        }
    }
}
