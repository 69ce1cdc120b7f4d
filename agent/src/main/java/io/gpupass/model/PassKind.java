package io.gpupass.model;

import java.util.Locale;

/** What a pass does. */
public enum PassKind {
    RENDER,
    COMPUTE,
    RAYS,
    TRANSFER,
    BUILD;

    private final String text = name().toLowerCase(Locale.ROOT);

    /** The spelling in reports. */
    public String text() {
        return text;
    }

    /** Returns true if pipeline statistics have anything to count in such a pass. */
    public boolean isCountable() {
        return this == RENDER || this == COMPUTE;
    }
}
