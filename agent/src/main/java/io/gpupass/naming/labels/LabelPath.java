package io.gpupass.naming.labels;

import io.gpupass.naming.text.NameText;
import io.gpupass.naming.text.Numbers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Nested labels as one name, such as {@code frame/shadow}. {@link Labels} keeps one instance of each.
 *
 * <p>A region that was opened in an earlier frame is <i>carried</i>. It gives another instance than a fresh region with
 * the same label, so that the text can leave it out later if it turns out never to be closed.
 */
public final class LabelPath {
    public static final int NO_ID = -1;

    private static final int ROOT_SERIAL = 0;
    private static final int OTHER_SERIAL = -1;

    /** The last label, and the path before it. Both are null for the empty path. */
    private final @Nullable Label label;

    private final @Nullable LabelPath parent;
    private final int serial;
    private final boolean carried;
    private final int carriedRegions;
    private final boolean hasNumbers;
    private final LabelPath fresh;

    private int labelId = NO_ID;
    private int objectId = NO_ID;

    /** {@code fresh} is the same path without its carried regions, or null if it has none. */
    LabelPath(
            int serial, @Nullable LabelPath parent, @Nullable Label label, boolean carried, @Nullable LabelPath fresh) {
        this.serial = serial;
        this.parent = parent;
        this.label = label;
        this.carried = carried;
        this.fresh = fresh == null ? this : fresh;
        carriedRegions = (parent == null ? 0 : parent.carriedRegions) + (carried ? 1 : 0);
        hasNumbers = (parent != null && parent.hasNumbers) || (label != null && label.counters != null);
    }

    static LabelPath root() {
        return new LabelPath(ROOT_SERIAL, null, null, false, null);
    }

    static LabelPath other(Label label) {
        return new LabelPath(OTHER_SERIAL, null, label, false, null);
    }

    /** Returns a number that no other path of the device has. */
    public int serial() {
        return serial;
    }

    /**
     * Returns the id that was kept for this path, or {@link #NO_ID}. A path has one id as labels, and another as the
     * name of an object. Only the submitting thread asks.
     */
    public int nameId(boolean ofObject) {
        return ofObject ? objectId : labelId;
    }

    public void keepNameId(boolean ofObject, int id) {
        if (ofObject) {
            objectId = id;
        } else {
            labelId = id;
        }
    }

    public boolean isEmpty() {
        return serial == ROOT_SERIAL;
    }

    /** Returns true for the one path that stands for all those past the limit. */
    public boolean isOther() {
        return serial == OTHER_SERIAL;
    }

    /** Builds the text as reports show it now, with changing numbers folded and without regions that have leaked. */
    public String text() {
        return NameText.oneLine(join(true));
    }

    /** Builds a text that two paths share only if they can never be shown apart again. */
    public String settledText() {
        return NameText.oneLine(join(false));
    }

    /** Returns where the name comes from, as reports say it. */
    public String source() {
        return label != null && label.fromRule ? "rule" : parent == null ? "label" : parent.source();
    }

    public int carriedRegions() {
        return carriedRegions;
    }

    public LabelPath withoutCarriedRegions() {
        return fresh;
    }

    public boolean hasLeaked() {
        return isLeftOut() || (parent != null && parent.hasLeaked());
    }

    /**
     * Lets the carried regions, except the first {@code trusted}, count as leaked once they are this many frames old.
     */
    public void suspectLeak(int trusted, int frames) {
        for (LabelPath path = this; path != null && path.carriedRegions > trusted; path = path.parent) {
            if (path.carried && path.label != null) {
                path.label.leak.suspect(frames);
            }
        }
    }

    /** Returns the innermost label with a number in it, as the path that ends there, or null if there is none. */
    @Nullable
    LabelPath numbered() {
        if (!hasNumbers) {
            return null;
        }
        return parent == null || (label != null && label.counters != null) ? this : parent.numbered();
    }

    /** Goes on from {@link #numbered} to the next such label further out. */
    @Nullable
    LabelPath nextNumbered() {
        return parent == null ? null : parent.numbered();
    }

    Label lastLabel() {
        return Objects.requireNonNull(label);
    }

    boolean isChildOf(LabelPath other) {
        return parent == other;
    }

    private boolean isLeftOut() {
        return carried && label != null && label.leak.isFound();
    }

    private String join(boolean asShown) {
        String outer = parent == null ? "" : parent.join(asShown);
        if (label == null || (asShown && isLeftOut())) {
            return outer;
        }
        String own = asShown ? label.shownText(Numbers.NONE) : label.settledText();
        return outer.isEmpty() ? own : outer + "/" + own;
    }
}
