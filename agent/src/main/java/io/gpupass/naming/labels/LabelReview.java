package io.gpupass.naming.labels;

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

    /** Returns how many names were taken by numbers that have since been folded. */
    public int freedNames() {
        return freedNames;
    }

    /** Notes that a pass or a part runs under this path. */
    public void run(LabelPath path, long frame) {
        for (LabelPath part = path; part.hasNumbers; part = part.parent) {
            Family family = part.label.family;
            if (family.run(part.label, frame)) {
                version.incrementAndGet();
                freedNames += family.names;
                family.names = 0;
                labels.forgetNumbered(label -> label.family == family);
            }
        }
    }

    /** Notes that this path has taken up a name. */
    public void countName(LabelPath path) {
        for (LabelPath part = path; part.hasNumbers; part = part.parent) {
            part.label.family.names++;
        }
    }

    void leftOpen(Label label) {
        setLifetime(label, Family.Lifetime.LEFT_OPEN);
        if (!hasWarned) {
            hasWarned = true;
            warn.accept("The debug region \"" + label.text + "\" stays open from frame to frame. Look for a missing end"
                    + " of it, or of a region inside it. Until it is closed, the passes of later frames are named"
                    + " without it.");
        }
    }

    void setLifetime(Label label, Family.Lifetime lifetime) {
        if (label.family.lifetime != lifetime) {
            label.family.lifetime = lifetime;
            version.incrementAndGet();
        }
    }
}
