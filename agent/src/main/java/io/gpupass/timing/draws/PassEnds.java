package io.gpupass.timing.draws;

import io.gpupass.model.Pass;
import io.gpupass.model.draws.DrawSample;
import java.util.List;

/**
 * The load and store of the passes with one name: the shortest gaps between their ends and their samples. These are upper
 * bounds until the first and the last draw have had their turn. A pass that sits frames out can miss those turns, so its
 * gaps are gathered over several sweeps.
 */
final class PassEnds {
    /** After running for this many sweeps' worth of frames, a pass has met a given turn in 98 cases of 100. */
    private static final double SURE_SWEEPS = 4;

    private static final long UNSEEN = Long.MAX_VALUE;

    private long beforeNs = UNSEEN;
    private long afterNs = UNSEEN;
    private double sweeps;
    private boolean isKnown;
    private long ns = UNSEEN;

    void add(Pass pass) {
        List<DrawSample> samples = pass.draws();
        if (!samples.isEmpty()) {
            DrawSample last = samples.get(samples.size() - 1);
            beforeNs = Math.min(beforeNs, samples.get(0).startNs() - pass.startNs());
            afterNs = Math.min(afterNs, pass.startNs() + pass.durationNs() - last.startNs() - last.durationNs());
        }
    }

    /** {@code presence} is the part of the sweep's turns that the pass met, from 0 to 1. */
    void endSweep(double presence) {
        sweeps += presence;
        if (beforeNs != UNSEEN) {
            ns = Math.min(ns, beforeNs + afterNs);
        }
        if (presence == 1 || sweeps >= SURE_SWEEPS) {
            // Starting afresh lets the figure grow, as it does after a resize.
            ns = beforeNs == UNSEEN ? ns : beforeNs + afterNs;
            isKnown = true;
            beforeNs = UNSEEN;
            afterNs = UNSEEN;
            sweeps = 0;
        }
    }

    /** Returns false while {@link #ns} is only an upper bound. */
    boolean isKnown() {
        return isKnown;
    }

    /** Returns the load and store of so many passes, which took {@code wholeNs}. Without any sample, that is all of it. */
    long ns(long passes, long wholeNs) {
        return ns == UNSEEN ? wholeNs : Math.min(wholeNs, ns * passes);
    }
}
