package io.gpupass.naming.labels;

import org.jspecify.annotations.Nullable;

/** The text of a debug label. {@link Labels} keeps one instance of each. */
public final class Label {
    final int serial;
    final String text;

    /** The first path that ended in this label. Most labels have only that one, and then need no look-up. */
    volatile @Nullable LabelPath firstPath;

    private volatile boolean seenAlone;
    private volatile boolean seenWithSiblings;

    Label(int serial, String text) {
        this.serial = serial;
        this.text = text;
    }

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
