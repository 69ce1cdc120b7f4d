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

    /** Returns false for work that only prepares data. It comes and goes, so it tells nothing about a program's frames. */
    public boolean runsShaders() {
        return this != TRANSFER && this != BUILD;
    }

    /** Returns true if pipeline statistics have anything to count in such a pass. */
    public boolean isCountable() {
        return this == RENDER || this == COMPUTE;
    }
}
