package io.gpupass.naming.labels;

import io.gpupass.support.NameText;
import io.gpupass.support.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * Nested labels as one name, such as {@code frame/shadow}. {@link Labels} keeps one instance of each.
 *
 * <p>A region that was opened in an earlier frame is <i>carried</i>. It gives another instance than a region of this
 * frame with the same label, so that the text can leave it out if it turns out to have been left open.
 */
public final class LabelPath {
    public static final int NO_ID = -1;

    /** The last label, and the path before it. The empty path has an empty label, and is its own parent. */
    final Label label;

    final LabelPath parent;

    /** Whether any label of the path has a number in it. */
    final boolean hasNumbers;

    /** The id of its name, once it has one. Only the submitting thread uses it. */
    public int nameId = NO_ID;

    private final int serial;
    private final boolean carried;
    private final LabelPath withoutCarried;

    /** {@code withoutCarried} is null if the path has no carried region. */
    LabelPath(
            int serial, @Nullable LabelPath parent, Label label, boolean carried, @Nullable LabelPath withoutCarried) {
        this.serial = serial;
        this.parent = parent == null ? this : parent;
        this.label = label;
        this.carried = carried;
        this.withoutCarried = withoutCarried == null ? this : withoutCarried;
        hasNumbers = !label.numbers.isEmpty() || (parent != null && parent.hasNumbers);
    }

    /** Returns a number that no other path of the device has. */
    public int serial() {
        return serial;
    }

    public boolean isEmpty() {
        return parent == this;
    }

    /** Returns true for the one path that stands for all those past the limit. */
    public boolean isOther() {
        return serial < 0;
    }

    /** Builds the text, with {@code #} for the numbers that are folded by now. */
    public String text() {
        return text(false, Numbers.NONE);
    }

    /**
     * The same, with {@code #} also for those of the last label's numbers that the mask selects, and if asked without
     * the carried regions that are known by now to have been left open.
     */
    public String text(boolean withoutLeftOpen, int mask) {
        String outer = isEmpty() ? "" : parent.text(withoutLeftOpen, Numbers.NONE);
        String own = withoutLeftOpen && isLeftOpen() ? "" : Numbers.fold(label.text, mask | label.family.folded);
        return NameText.oneLine(outer.isEmpty() || own.isEmpty() ? outer + own : outer + "/" + own);
    }

    /** Returns where the name comes from, as reports say it. */
    public String source() {
        return isEmpty() || !label.source.equals(Label.LABEL) ? label.source : parent.source();
    }

    public LabelPath withoutCarriedRegions() {
        return withoutCarried;
    }

    public boolean hasCarriedRegion() {
        return withoutCarried != this;
    }

    public boolean hasRegionLeftOpen() {
        return hasCarriedRegion() && (isLeftOpen() || parent.hasRegionLeftOpen());
    }

    /** Notes that the carried regions take the place of a better name. */
    public void suspectCarriedRegions() {
        for (LabelPath path = this; path.hasCarriedRegion(); path = path.parent) {
            if (path.carried && path.label.family.lifetime == Family.Lifetime.UNKNOWN) {
                path.label.family.lifetime = Family.Lifetime.SUSPECT;
            }
        }
    }

    private boolean isLeftOpen() {
        return carried && label.family.lifetime == Family.Lifetime.LEFT_OPEN;
    }
}
