package io.gpupass.model;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What ended a frame. */
public enum EndedBy {
    /** The recording is older than this item. */
    UNKNOWN,
    PRESENT,
    SUBMIT,
    /** A mark in the graphics API, such as {@code VkFrameBoundaryEXT}. */
    MARK,
    /** The return of the method that {@code frame=} names. */
    METHOD,
    /** A call of the MXBean's {@code endFrame}. */
    CALL,
    /** Only in recordings of version 0.1.0: presents had stopped, and a frame's work had been submitted again. */
    REPEAT;

    /** True if the program itself has said what belongs to the frame. */
    public boolean isByProgram() {
        return this == METHOD || this == CALL;
    }

    /** The word in a recording. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static EndedBy ofText(@Nullable String text) {
        for (EndedBy value : values()) {
            if (value.text().equals(text)) {
                return value;
            }
        }
        return UNKNOWN;
    }
}
