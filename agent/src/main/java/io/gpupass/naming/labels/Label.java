package io.gpupass.naming.labels;

import org.jspecify.annotations.Nullable;

/** The interned text of a debug label. */
public final class Label {
    final int serial;
    public final String text;

    /** The first path that it ended. Most labels end only one, which saves them the look-up. */
    volatile @Nullable LabelPath firstPath;

    /** Whether it has been the only region at its level in a pass. */
    public volatile boolean seenAlone;

    /** Whether it has stood beside another region in a pass. */
    public volatile boolean seenWithSiblings;

    Label(int serial, String text) {
        this.serial = serial;
        this.text = text;
    }
}
