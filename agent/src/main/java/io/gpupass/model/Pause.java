package io.gpupass.model;

import java.util.List;

/**
 * The time in a frame for which the render thread waited for input, rather than being slow.
 *
 * @param ns an upper bound, since the wait may have reached to the samples on either side of it
 * @param stack where it waited, innermost frame first; only a long pause has one
 */
public record Pause(long frame, long ns, List<String> stack) {
    /** A wait in Java must be longer than this to be a pause, and any pause must be to be listed. */
    public static final long LONG_NS = 1_000_000_000;

    public boolean isLong() {
        return ns > LONG_NS;
    }
}
