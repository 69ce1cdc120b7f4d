package io.gpupass.naming.labels;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Corrects the texts of paths as the program shows how it uses its labels: it folds the numbers that keep changing, and
 * leaves out the regions that are never closed. Only the submitting thread changes anything here.
 */
public final class LabelReview {
    private final Labels labels;
    private final Consumer<String> warn;
    private final AtomicInteger version = new AtomicInteger();
    private int freedNames;
    private boolean hasWarned;

    LabelReview(Labels labels, Consumer<String> warn) {
        this.labels = labels;
        this.warn = warn;
    }

    /** Changes whenever the text of a path does. */
    public int version() {
        return version.get();
    }

    /** Returns how many names were taken by numbers that have since been folded for good. */
    public int freedNames() {
        return freedNames;
    }

    /** Notes that a pass or a part runs under this path. */
    public void run(LabelPath path, long frame) {
        for (LabelPath part = path.numbered(); part != null; part = part.nextNumbered()) {
            Label label = part.lastLabel();
            Counters counters = Objects.requireNonNull(label.counters);
            if (label.reviewedAt != counters.version()) {
                run(counters, label, frame);
                label.reviewedAt = counters.version();
            }
        }
    }

    /** Notes that this path has taken up a name. */
    public void countName(LabelPath path) {
        for (LabelPath part = path.numbered(); part != null; part = part.nextNumbered()) {
            Objects.requireNonNull(part.lastLabel().counters).countName();
        }
    }

    void leaked(Label label) {
        if (label.leak.isFound()) {
            return;
        }
        label.leak.find();
        version.incrementAndGet();
        if (!hasWarned) {
            hasWarned = true;
            warn.accept("The debug region \"" + label.text + "\" stays open from frame to frame. Look for a missing end"
                    + " of it, or of a region inside it. Until it is closed, the passes of later frames are named"
                    + " without it.");
        }
    }

    void closed(Label label, long openFrames) {
        boolean wasLeftOut = label.leak.isFound();
        label.leak.closedAfter(openFrames);
        if (wasLeftOut) {
            version.incrementAndGet();
        }
    }

    private void run(Counters counters, Label label, long frame) {
        int shown = counters.shownMask();
        int settled = counters.settledMask();
        counters.run(label.numbers, frame);
        if (counters.shownMask() != shown) {
            version.incrementAndGet();
        }
        if (counters.settledMask() != settled) {
            freedNames += counters.takeNameCount();
            labels.forgetNumbered(old -> old.counters == counters);
        }
    }
}
