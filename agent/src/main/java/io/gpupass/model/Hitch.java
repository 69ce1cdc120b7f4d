package io.gpupass.model;

import java.util.Locale;

/**
 * A frame far above the recent usual.
 *
 * @param endNanos {@link System#nanoTime()} when the host ended that frame
 * @param label the pass that grew, or empty for another cause
 * @param causeNs the time that the cause took
 */
public record Hitch(long frame, long endNanos, long frameNs, long usualNs, Cause cause, String label, long causeNs) {
    /** What took the time. */
    public enum Cause {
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
}
