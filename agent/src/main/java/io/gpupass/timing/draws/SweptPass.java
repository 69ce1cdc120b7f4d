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

    private long ns;
    private long stallNs;
    private long passes;
    private long frames;
    private double squaredFrameNs;
    private long costNs;
    private boolean hasExactSamples;
    private boolean satOut;

    /** The shortest gaps between a pass's ends and its samples. With all its draws sampled, they are its load and store. */
    private long beforeNs = Long.MAX_VALUE;

    private long afterNs = Long.MAX_VALUE;

    void add(Pass pass) {
        passes++;
        List<DrawSample> samples = pass.draws();
        if (samples.isEmpty()) {
            return;
        }
        DrawSample first = samples.get(0);
        DrawSample last = samples.get(samples.size() - 1);
        beforeNs = Math.min(beforeNs, first.startNs() - pass.startNs());
        afterNs = Math.min(afterNs, pass.startNs() + pass.durationNs() - last.startNs() - last.durationNs());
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

    /**
     * A sample stands for all frames of its sweep, which is exact only if the pass took as long in each. The spread
     * assumes the worst: that all of the difference lies in one draw. A pass that sat some frames out may also have
     * missed the turn of its first or last draw, so its load and store are not known.
     */
    DrawShare share(int label, long heldFrames, long sweepFrames) {
        // A sweep's first frames may have been held with the sweep before. They matter only if the pass missed them.
        long allFrames = satOut ? Math.max(heldFrames, sweepFrames) : heldFrames;
        boolean sawEnds = beforeNs != Long.MAX_VALUE && (hasExactSamples || frames == allFrames);
        long ownNs = sawEnds ? (beforeNs + afterNs) * passes : 0;
        if (hasExactSamples) {
            return new DrawShare(label, DrawNode.ROOT.id(), ns, ownNs, passes);
        }
        double variance = (double) allFrames * squaredFrameNs - (double) ns * (double) ns;
        long spreadNs = Math.round(Math.sqrt(Math.max(0, variance)));
        return new DrawShare(label, DrawNode.ROOT.id(), ns, ownNs, stallNs, spreadNs, passes);
    }
}
