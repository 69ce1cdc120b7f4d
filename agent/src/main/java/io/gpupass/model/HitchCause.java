package io.gpupass.model;

import java.util.Locale;

/** What took most of the extra time in a {@link Hitch}. */
public enum HitchCause {
    PASS,
    /** The GPU, but no single pass. */
    GPU,
    GC,
    PIPELINE,
    PRESENT,
    CPU,
    /** Several things together, or a wait that nothing explains. */
    UNKNOWN;

    /** The spelling in reports. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
