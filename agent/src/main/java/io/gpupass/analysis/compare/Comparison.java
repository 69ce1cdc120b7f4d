package io.gpupass.analysis.compare;

import io.gpupass.analysis.Printed;
import io.gpupass.support.Columns;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;

/** {@code compare}: the table of changes and the verdict. */
public final class Comparison {
    private final Batches base;
    private final Batches next;
    private final double threshold;
    private final String thresholdText;
    private final List<Change> changes;

    public Comparison(Batches base, Batches next, BigDecimal thresholdPercent) {
        this.base = base;
        this.next = next;
        threshold = thresholdPercent.doubleValue() / 100;
        thresholdText = thresholdPercent.stripTrailingZeros().toPlainString() + "%";
        changes = Change.between(base.labels, next.labels);
        changes.sort(
                Comparator.comparingDouble((Change change) -> -change.baseMs()).thenComparing(Change::label));
    }

    public boolean hasRegression() {
        return changes.stream().anyMatch(change -> change.isSlower(threshold));
    }

    /** Reasons to doubt the verdict. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (!base.device.title().equals(next.device.title())) {
            warnings.add("the devices differ, so a change may not be the program's: " + base.device.title()
                    + " against " + next.device.title());
        }
        for (Batches side : List.of(base, next)) {
            String file = Printed.line(side.run.path().toString());
            if (side.device.lostStart() != null) {
                warnings.add(file + " " + side.device.lostStart() + ", so the two runs may not line up");
            }
            if (side.droppedPasses > 0) {
                warnings.add(file + " has " + Printed.count(side.droppedPasses, "dropped pass", "dropped passes")
                        + " after its warm-up, so some of its times are too low");
            }
            if (side.droppedFrames > 0) {
                warnings.add(file + " has " + Printed.count(side.droppedFrames, "dropped frame", "dropped frames"));
            }
            if (side.run.devices().size() > 1) {
                warnings.add(file + " has devices " + side.run.deviceNumbers() + ", and only " + side.device.number()
                        + " is compared; choose another with --device");
            }
        }
        if (changes.isEmpty()) {
            warnings.add("no pass runs steadily in both recordings, so nothing was judged");
        }
        return warnings;
    }

    public void write(PrintWriter out) {
        out.println("base: " + describe(base));
        out.println("new:  " + describe(next));
        out.println();
        Columns table = new Columns(List.of("base ms", "new ms", "change", "noise", "verdict", "pass"));
        for (Change change : changes) {
            table.add(row(change, verdict(change)));
        }
        addUnjudged(table);
        if (Change.isSteady(base.busy)) {
            table.add(row(Change.of("(GPU busy, all passes)", base.busy, next.busy), ""));
        }
        table.lines().forEach(out::println);
        out.println();
        writeConclusion(out);
    }

    private static String describe(Batches side) {
        return Printed.line(side.run.path().toString()) + ", " + Printed.count(side.judgedFrames) + " frames after "
                + Printed.count(side.warmUpFrames) + " of warm-up, on " + side.device.name();
    }

    private static List<String> row(Change change, String verdict) {
        return List.of(
                Printed.ms(change.baseMs()),
                Printed.ms(change.newMs()),
                signed(change.fraction()),
                uncertainty(change),
                verdict,
                change.label());
    }

    private String verdict(Change change) {
        if (change.isSlower(threshold)) {
            return "SLOWER";
        }
        if (change.isFaster(threshold)) {
            return "faster";
        }
        return Math.abs(change.fraction()) > threshold ? "in noise" : "ok";
    }

    private void addUnjudged(Columns table) {
        TreeSet<String> labels = new TreeSet<>(base.labels.keySet());
        labels.addAll(next.labels.keySet());
        changes.forEach(change -> labels.remove(change.label()));
        for (String label : labels) {
            String verdict =
                    !base.labels.containsKey(label) ? "new" : !next.labels.containsKey(label) ? "gone" : "too rare";
            table.add(List.of(mean(base, label), mean(next, label), "", "", verdict, label));
        }
    }

    private static String mean(Batches side, String label) {
        double[] batches = side.labels.get(label);
        return batches == null
                ? "-"
                : Printed.ms(Arrays.stream(batches).average().orElseThrow());
    }

    private void writeConclusion(PrintWriter out) {
        for (Change change : changes) {
            if (change.isSlower(threshold)) {
                out.println("Regression: " + change.label() + " is " + Printed.percent(change.fraction())
                        + " slower (noise " + uncertainty(change) + ", threshold " + thresholdText + ").");
            }
        }
        if (changes.isEmpty()) {
            out.println("Nothing was judged.");
        } else if (!hasRegression()) {
            out.println("No pass is slower by more than both " + thresholdText + " and its noise.");
        }
        if (changes.size() > 2) {
            double shared = Change.medianNearerZero(
                    changes.stream().mapToDouble(Change::fraction).toArray());
            if (Math.abs(shared) > threshold) {
                out.println("Most passes moved together, by about " + signed(shared)
                        + ". A change of GPU clock or load looks the same, so up to "
                        + Math.round(100 * Change.MAX_DRIFT) + "% of that counts as noise.");
            }
        }
    }

    private static String signed(double fraction) {
        return String.format(Locale.ROOT, "%+.1f%%", 100 * fraction);
    }

    private static String uncertainty(Change change) {
        return "\u00b1" + Printed.percent(change.noise());
    }
}
