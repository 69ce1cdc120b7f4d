package io.gpupass.naming.labels;

/**
 * Whether the program has forgotten to close a region with a certain label. Only the submitting thread changes it.
 *
 * <p>Vulkan lets a region stay open for any time, so age alone proves nothing. A region is given up only if it is old
 * and also spoils names. If it is closed after all, the names are restored, and it may stay open for twice as long.
 */
final class Leak {
    private static final int NOT_SUSPECTED = Integer.MAX_VALUE;

    private volatile boolean found;
    private int patienceFrames = NOT_SUSPECTED;
    private long longestClosedFrames;

    /** Returns true if names leave out the regions with this label that were opened in an earlier frame. */
    boolean isFound() {
        return found;
    }

    void find() {
        found = true;
    }

    void suspect(int frames) {
        patienceFrames = Math.min(patienceFrames, frames);
    }

    boolean isOverdue(long openFrames) {
        return openFrames >= patienceFrames && openFrames > 2 * longestClosedFrames;
    }

    void closedAfter(long openFrames) {
        longestClosedFrames = Math.max(longestClosedFrames, openFrames);
        patienceFrames = NOT_SUSPECTED;
        found = false;
    }
}
