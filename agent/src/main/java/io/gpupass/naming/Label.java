package io.gpupass.naming;

/** The interned text of a debug label. */
public final class Label {
    final int serial;
    final String text;

    /** Whether it has been the only region at its level in a pass. */
    public volatile boolean seenAlone;

    /** Whether it has stood beside another region in a pass. */
    public volatile boolean seenWithSiblings;

    Label(int serial, String text) {
        this.serial = serial;
        this.text = text;
    }
}
