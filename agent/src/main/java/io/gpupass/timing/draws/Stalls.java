package io.gpupass.timing.draws;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Notices a frame in which a pass takes longer than it lately has. The GPU may have stood still or served another
 * program, and a sample that caught this must not stand for a whole sweep of frames.
 */
final class Stalls {
    private static final int RECENT_FRAMES = 16;

    /** This many of the recent frames may have stalled themselves. The longest of the others is the measure. */
    private static final int RECENT_STALLS = 3;

    private static final class LastTimes {
        final long[] ns = new long[RECENT_FRAMES];
        int next;
    }

    private final Map<Integer, LastTimes> byLabel = new HashMap<>();

    /** Adds the time of one frame's passes with this label. Returns by how much it stands out, or zero. */
    long add(int label, long frameNs) {
        LastTimes recent = byLabel.computeIfAbsent(label, key -> new LastTimes());
        long[] sorted = recent.ns.clone();
        Arrays.sort(sorted);
        long usualNs = sorted[RECENT_FRAMES - 1 - RECENT_STALLS];
        recent.ns[recent.next] = frameNs;
        recent.next = (recent.next + 1) % RECENT_FRAMES;
        return usualNs > 0 && frameNs - usualNs >= SampleWeigher.FLOOR_NS ? frameNs - usualNs : 0;
    }
}
