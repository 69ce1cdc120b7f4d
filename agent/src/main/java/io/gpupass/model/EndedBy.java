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
    /** Presents had stopped, and the work of a frame had been submitted once more. */
    REPEAT;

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
