package io.gpupass.timing.draws;

import io.gpupass.model.Pass;
import io.gpupass.model.draws.DrawNode;
import io.gpupass.model.draws.DrawSample;
import io.gpupass.model.draws.DrawShare;
import java.util.List;

/** The passes with one name, as wholes, over the frames of one sweep. */
final class SweptPass {
    /** What one timestamp may add to a pass. */
    private static final long STAMP_NS = 600;

    private final PassEnds ends;
    private long ns;
    private long stallNs;
    private long passes;
    private long frames;
    private double squaredFrameNs;
    private long costNs;
    private boolean hasExactSamples;
    private boolean satOut;
    private boolean mayDraw;

    SweptPass(PassEnds ends) {
        this.ends = ends;
    }

    void add(Pass pass) {
        passes++;
        mayDraw |= pass.kind().runsShaders();
        ends.add(pass);
        List<DrawSample> samples = pass.draws();
        if (samples.isEmpty()) {
            return;
        }
        DrawSample first = samples.get(0);
        hasExactSamples |= first.weight() == 1;
        if (first.turn() != DrawSample.EVERY_FRAME) {
            costNs += (samples.size() + 1L) * STAMP_NS * first.weight();
        }
    }

    /** Call this once for each frame that has such passes, with the time that they took together. */
    void addFrame(long frameNs, long frameStallNs, boolean ranInFrameBefore) {
        satOut |= !ranInFrameBefore;
        frames++;
        ns += frameNs;
        stallNs += frameStallNs;
        squaredFrameNs += (double) frameNs * (double) frameNs;
    }

    long ns() {
        return ns;
    }

    /** What the sweep's timestamps would have cost if they had been written in every frame. */
    long costNs() {
        return costNs;
    }

    /** Returns the part of the sweep's frames in which the pass ran, from 0 to 1. */
    double presence(long heldFrames, long sweepFrames) {
        return (double) frames / (double) allFrames(heldFrames, sweepFrames);
    }

    /** A sweep's first frames may have been held with the sweep before. They matter only if the pass missed them. */
    private long allFrames(long heldFrames, long sweepFrames) {
        return satOut ? Math.max(heldFrames, sweepFrames) : heldFrames;
    }

    /**
     * Ends the sweep. A sample stands for all its frames, which is exact only if the pass took as long in each. The spread
     * assumes the worst: that all of the difference lies in one draw.
     */
    DrawShare finish(int label, long heldFrames, long sweepFrames) {
        ends.endSweep(hasExactSamples || !mayDraw ? 1 : presence(heldFrames, sweepFrames));
        long ownNs = ends.ns(passes, ns);
        if (hasExactSamples) {
            return new DrawShare(label, DrawNode.ROOT.id(), ns, ownNs, passes);
        }
        double variance = (double) allFrames(heldFrames, sweepFrames) * squaredFrameNs - (double) ns * (double) ns;
        long spreadNs = Math.round(Math.sqrt(Math.max(0, variance)));
        // What only may be load and store is, like a stall, neither the pass's for sure nor open to its tiny draws.
        return ends.isKnown()
                ? new DrawShare(label, DrawNode.ROOT.id(), ns, ownNs, stallNs, spreadNs, passes)
                : new DrawShare(label, DrawNode.ROOT.id(), ns, 0, Math.min(ns, stallNs + ownNs), spreadNs, passes);
    }
}
