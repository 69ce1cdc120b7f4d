package io.gpupass.naming.labels;

import io.gpupass.support.Numbers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text of a debug label. {@link Labels} keeps one instance of each. */
public final class Label {

    final int serial;
    final String text;
    final List<String> numbers;

    /** True for the text of a {@code name=} rule, which stands in a path as a label does. */
    final boolean fromRule;

    final Family family;

    /** Whether a pass has run under this label. It is kept only for labels with a number. */
    volatile boolean hasRun;

    /** Whether one of its numbers is the first that its family had in that place. Only the submitting thread uses it. */
    boolean hasFirstValue;

    /** The first path that ended in this label. Most labels have only that one, and then need no look-up. */
    volatile @Nullable LabelPath firstPath;

    private volatile boolean seenAlone;
    private volatile boolean seenWithSiblings;

    Label(int serial, String text, List<String> numbers, Family family, boolean fromRule) {
        this.fromRule = fromRule;
        this.serial = serial;
        this.text = text;
        this.numbers = numbers;
        this.family = family;
    }

    /** Returns the text as the host first wrote it. */
    public String text() {
        return text;
    }

    /** Builds the text as reports show it: with {@code #} for numbers that keep changing, and for those in the mask. */
    public String shownText(int mask) {
        return Numbers.fold(text, mask | family.folded);
    }

    /** Returns true if this label has been the only region at its level in some render pass. */
    public boolean wasSeenAlone() {
        return seenAlone;
    }

    /** Returns true if this label has stood beside another region in some render pass. */
    public boolean wasSeenWithSiblings() {
        return seenWithSiblings;
    }

    // The next two write only once, so that recording threads do not fight over the cache line.
    public void markSeenAlone() {
        if (!seenAlone) {
            seenAlone = true;
        }
    }

    public void markSeenWithSiblings() {
        if (!seenWithSiblings) {
            seenWithSiblings = true;
        }
    }
}
