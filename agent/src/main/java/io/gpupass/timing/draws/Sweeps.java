package io.gpupass.timing.draws;

import io.gpupass.model.DrawSample;
import io.gpupass.model.DrawShare;
import io.gpupass.model.DrawSource;
import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/**
 * Holds samples back until their sweep is over, on the timing thread. A sweep visits each stretch of the frame's draws
 * once, so half a sweep has seen half of the draws, and the costliest one may be missing.
 */
public final class Sweeps {
    /** The timestamps may add this fraction to a pass, or {@link #ALLOWED_NS} to a short one. */
    private static final double ALLOWED_FRACTION = 0.01;

    private static final long ALLOWED_NS = 300;

    /** The sampler has stopped after this many sweeps without a sample. A pass is gone if it sits as many out. */
    private static final int QUIET_SWEEPS = 4;

    /** Identifies a pass by its name, and by how many passes with that name come before it in the frame. */
    private record PassKey(int label, int index) {}

    private final DrawSource source;
    private final ObjLongConsumer<List<DrawShare>> output;
    private final DrawSums shares = new DrawSums();
    private final Map<PassKey, SweptPass> passes = new HashMap<>();
    private long frames;
    private int sweep;
    private int sweepFrames;
    private long heldFrames;
    private long heldSinceNanos;

    /** This many of the sweep's first frames had no sample, and so were released with the sweep before. */
    private long missedFrames;

    /** This many frames have passed since the last sample of a sweep. */
    private long quietFrames;

    /** This is the length of the longest sweep that has been seen or asked for. */
    private long longestSweepFrames;

    /** {@code output} gets the shares of each sweep, and the instant at which its first frame was submitted. */
    public Sweeps(DrawSource source, ObjLongConsumer<List<DrawShare>> output) {
        this.source = source;
        this.output = output;
    }

    public void add(Frame frame) {
        boolean hasSamples = false;
        boolean isOfSweep = false;
        for (Pass pass : frame.passes()) {
            for (DrawSample sample : pass.draws()) {
                hasSamples = true;
                isOfSweep |= sample.isOfSweep();
                follow(sample);
            }
        }
        quietFrames = isOfSweep ? 0 : quietFrames + 1;
        // The sampler stands still while no draw is recorded, as when the program runs its old buffers again.
        boolean standsStill = quietFrames > QUIET_SWEEPS * longestSweepFrames;
        if (standsStill && sweepFrames > 1) {
            // This frame is complete by itself. The unfinished sweep stays held, since it may yet go on.
            Sweeps alone = new Sweeps(source, output);
            alone.hold(frame);
            alone.release(1);
            return;
        }
        hold(frame);
        if ((hasSamples || standsStill) && sweepFrames <= 1) {
            release(1);
        }
    }

    private void hold(Frame frame) {
        if (heldFrames++ == 0) {
            heldSinceNanos = frame.host().submitNanos();
        }
        frames++;
        Map<Integer, Integer> counts = new HashMap<>();
        for (Pass pass : frame.passes()) {
            PassKey key = new PassKey(pass.label(), counts.merge(pass.label(), 1, Integer::sum) - 1);
            passes.computeIfAbsent(key, unused -> new SweptPass(key.label, source::node, shares))
                    .add(pass, frames);
        }
    }

    /** No more frames will come. The last sweep counts only if it is complete. */
    public void finish() {
        if (heldFrames >= sweepFrames) {
            release(1);
        }
    }

    /** Releases the held frames if the sample belongs to a later sweep. */
    private void follow(DrawSample sample) {
        if (sample.sweep() - sweep > 0) {
            // Frames without samples may have begun the next sweep unseen. They are released with this one.
            long earlyFrames = sweepFrames > 1 ? Math.min(sample.position(), Math.min(quietFrames, heldFrames)) : 0;
            if (sweepFrames > 1) {
                // The position counts dropped and paused frames too. They must not make a sweep count more than once.
                long leastFrames = Math.max(1, Math.min(heldFrames, sweepFrames));
                release((double) heldFrames / Math.max(leastFrames, heldFrames - earlyFrames + missedFrames));
            }
            missedFrames = earlyFrames;
            sweep = sample.sweep();
            sweepFrames = sample.weight();
            longestSweepFrames = Math.max(longestSweepFrames, sweepFrames);
        }
    }

    /**
     * Hands on the shares of the held frames, which are this many sweeps. It then asks for sweeps so long that neither
     * a pass nor the frame pays more than is allowed for the timestamps.
     */
    private void release(double sweeps) {
        double leastFrames = 1;
        long allStampsNs = 0;
        long allPassesNs = 0;
        for (SweptPass pass : passes.values()) {
            long passNs = pass.endSweep(heldFrames, sweepFrames, sweeps);
            leastFrames = Math.max(leastFrames, (double) pass.stampsNs / allowedNs(passNs));
            allPassesNs += passNs;
            allStampsNs += pass.stampsNs;
            pass.stampsNs = 0;
        }
        if (allStampsNs > 0) {
            int askedFrames = (int) Math.ceil(Math.max(leastFrames, (double) allStampsNs / allowedNs(allPassesNs)));
            longestSweepFrames = Math.max(longestSweepFrames, askedFrames);
            source.spreadOver(askedFrames);
        }
        passes.values().removeIf(pass -> frames - pass.lastFrame > QUIET_SWEEPS * longestSweepFrames);
        heldFrames = 0;
        output.accept(shares.take(), heldSinceNanos);
    }

    private double allowedNs(long passNs) {
        return Math.max(ALLOWED_FRACTION * (double) passNs, (double) ALLOWED_NS * Math.max(heldFrames, sweepFrames));
    }
}
