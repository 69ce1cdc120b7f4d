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

    /** Work until then leaves the GPU idle after a wait, and is shorter than the wait on any machine. */
    static long halfAsLongAgain(long startNanos) {
        long nowNanos = System.nanoTime();
        return nowNanos + (nowNanos - startNanos) / 2;
    }

    static boolean isBefore(long endNanos) {
        return System.nanoTime() - endNanos < 0;
    }
}
