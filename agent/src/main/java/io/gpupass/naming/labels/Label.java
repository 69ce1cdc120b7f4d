package io.gpupass.naming.labels;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The text of a debug label. {@link Labels} keeps one instance of each. */
public final class Label {

    // Where a text comes from, as reports say it. That of a rule or an object stands in a path as a label does.
    public static final String LABEL = "label";
    public static final String RULE = "rule";
    public static final String OBJECT = "object";

    final int serial;
    final String text;
    final List<String> numbers;
    final String source;
    final Family family;

    /** Whether a pass has run under this label. It is kept only for labels with a number. */
    volatile boolean hasRun;

    /** Whether one of its numbers is the first that its family had in that place. Only the submitting thread uses it. */
    boolean hasFirstValue;

    /** The first path that ended in this label. Most labels have only that one, and then need no look-up. */
    volatile @Nullable LabelPath firstPath;

    private volatile boolean seenAlone;
    private volatile boolean seenWithSiblings;

    Label(int serial, String text, List<String> numbers, Family family, String source) {
        this.source = source;
        this.serial = serial;
        this.text = text;
        this.numbers = numbers;
        this.family = family;
    }

    /** Returns the text as the host first wrote it. */
    public String text() {
        return text;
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
