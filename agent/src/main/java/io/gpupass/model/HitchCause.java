package io.gpupass.model;

import java.util.Locale;

/** What took the time in a {@link Hitch}. */
public enum HitchCause {
    PASS,
    GC,
    PIPELINE,
    PRESENT,
    CPU;

    /** The spelling in reports. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
