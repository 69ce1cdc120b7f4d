package io.gpupass.it.faults;

import java.util.regex.Pattern;

/** Slow Java code that runs inside the JDK, so that the innermost frame of the program is the planted line. */
final class Work {
    static final Pattern PATH = Pattern.compile("[ab]*c");
    static final String MAZE = "ab".repeat(150);

    private Work() {}

    static long after(long ms) {
        return System.nanoTime() + ms * 1_000_000;
    }

    /**
     * Work until then leaves the GPU idle after a wait, and is shorter than the wait on any machine. It grows from frame
     * to frame, since a steady rate could be a display's by chance.
     */
    static long aboutHalfAsLongAgain(long startNanos, int frame) {
        long nowNanos = System.nanoTime();
        return nowNanos + Math.round((double) (nowNanos - startNanos) * (0.4 + 0.2 * frame / Fault.STALL.frames));
    }

    static boolean isBefore(long endNanos) {
        return System.nanoTime() - endNanos < 0;
    }
}
