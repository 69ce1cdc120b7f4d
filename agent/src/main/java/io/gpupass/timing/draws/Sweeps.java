package io.gpupass.timing.draws;

import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import io.gpupass.model.draws.DrawNode;
import io.gpupass.model.draws.DrawSample;
import io.gpupass.model.draws.DrawShare;
import io.gpupass.model.draws.DrawSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/**
 * Holds samples back until their sweep is over, on the timing thread. A sweep visits each stretch of the frame's draws
 * once, so half of one is a picture of half of the frame, in which the costliest draw may be missing.
 */
public final class Sweeps {
    /**
     * On an NVIDIA card, two timestamps around next to nothing lie 0.6 to 1.6 us apart. A sample below this length may
     * be mostly that.
     */
    static final long FLOOR_NS = 3_000;

    /** Where timestamps crowd each other, about one in a hundred stalls, though for less than this. */
    private static final long STALL_NS = 10_000;

    /** What one timestamp may add to a pass. */
    private static final long STAMP_NS = 600;

    /** The timestamps may add this share to a pass, or {@link #ALLOWED_NS} to a short one. */
    private static final double ALLOWED_SHARE = 0.01;

    private static final long ALLOWED_NS = 300;

    /** Two samples can lie two sweeps apart. After this many sweeps without one, the sampler is taken to stand still. */
    private static final int QUIET_SWEEPS = 4;

    private final DrawSource source;
    private final ObjLongConsumer<List<DrawShare>> output;

    /** Holds the passes' times, and the samples that are taken in every frame. */
    private final DrawSums exact = new DrawSums();

    private final DrawSums sampled = new DrawSums();
    private final ShortSamples shortSamples = new ShortSamples(sampled);
    private final LoadsAndStores loadsAndStores = new LoadsAndStores();

    /** For each pass name, what the timestamps would have cost if they had been written in every frame. */
    private final Map<Integer, Long> costNs = new HashMap<>();

    /** For each pass name, the time of its passes so far in the frame that is being added. */
    private final Map<Integer, Long> frameNs = new HashMap<>();

    private int sweep;
    private int sweepFrames;
    private long heldFrames;
    private long heldSinceNanos;

    /** The first frames of this sweep, which were released with the sweep before. */
    private long missedFrames;

    /** The frames since the last one that had a sample of a sweep. */
    private long quietFrames;

    /** The frames of the longest sweep that has been seen or asked for. */
    private long longestSweepFrames;

    /** {@code output} gets the shares of each sweep, and the instant at which its first frame was submitted. */
    public Sweeps(DrawSource source, ObjLongConsumer<List<DrawShare>> output) {
        this.source = source;
        this.output = output;
    }

    public void add(Frame frame) {
        boolean hasSamples = false;
        boolean hasTurn = false;
        for (Pass pass : frame.passes()) {
            for (DrawSample sample : pass.draws()) {
                hasSamples = true;
                hasTurn |= sample.turn() != DrawSample.EVERY_FRAME;
                follow(sample);
            }
        }
        quietFrames = hasTurn ? 0 : quietFrames + 1;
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
        frameNs.clear();
        for (Pass pass : frame.passes()) {
            exact.add(new DrawShare(pass.label(), DrawNode.ROOT.id(), pass.durationNs(), 0, 1));
            loadsAndStores.add(pass);
            addSamples(pass, frameNs.merge(pass.label(), pass.durationNs(), Long::sum) - pass.durationNs());
        }
    }

    /** No more frames will come. The last sweep counts only if it is complete. */
    public void finish() {
        if (heldFrames >= sweepFrames) {
            release(1);
        }
    }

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

    /** Short samples that touch cannot be told apart, so they go together to the node that they share. */
    private void addSamples(Pass pass, long earlierNs) {
        List<DrawSample> samples = pass.draws();
        long trustedNs = isCrowded(samples) ? STALL_NS : FLOOR_NS;
        for (int at = 0; at < samples.size(); ) {
            DrawSample first = samples.get(at++);
            DrawNode node = source.node(first.node());
            boolean isShort = first.durationNs() < trustedNs;
            long ns = first.durationNs();
            while (isShort && at < samples.size() && isShortAndAt(samples.get(at), first.startNs() + ns, trustedNs)) {
                node = node.sharedWith(source.node(samples.get(at).node()));
                ns += samples.get(at++).durationNs();
            }
            if (node.isRoot()) {
                continue;
            }
            if ((isShort || ns < STALL_NS) && first.weight() > 1) {
                long offsetNs = earlierNs + first.startNs() - pass.startNs();
                shortSamples.add(new ShortSamples.Sample(pass.label(), node.id(), offsetNs, ns, first.weight()));
            } else {
                DrawShare share = new DrawShare(pass.label(), node.id(), ns * first.weight(), isShort ? ns : 0, 1);
                (first.weight() == 1 ? exact : sampled).add(share);
            }
        }
        if (!samples.isEmpty() && samples.get(0).turn() != DrawSample.EVERY_FRAME) {
            long stamps = samples.size() + 1L;
            costNs.merge(pass.label(), stamps * STAMP_NS * samples.get(0).weight(), Long::sum);
        }
    }

    private static boolean isCrowded(List<DrawSample> samples) {
        int atFloor = 0;
        for (DrawSample sample : samples) {
            atFloor += sample.durationNs() < FLOOR_NS ? 1 : 0;
        }
        return 2 * atFloor > samples.size();
    }

    private static boolean isShortAndAt(DrawSample sample, long startNs, long trustedNs) {
        return sample.durationNs() < trustedNs && sample.startNs() == startNs;
    }

    /** The weights assume that the held frames are one sweep, so {@code sweeps} says how many they really are. */
    private void release(double sweeps) {
        shortSamples.flush();
        loadsAndStores.moveTo(exact);
        List<DrawShare> shares = new ArrayList<>(exact.take());
        pace(shares);
        sampled.take().forEach(share -> shares.add(share.times(sweeps)));
        heldFrames = 0;
        output.accept(shares, heldSinceNanos);
    }

    /** Asks for sweeps so long that no pass, and no frame, pays more than is allowed for the timestamps. */
    private void pace(List<DrawShare> shares) {
        double frames = 1;
        double allCostNs = 0;
        double allPassesNs = 0;
        for (DrawShare share : shares) {
            if (share.isWholePass()) {
                double ns = costNs.getOrDefault(share.label(), 0L);
                frames = Math.max(frames, ns / allowedNs((double) share.ns()));
                allCostNs += ns;
                allPassesNs += (double) share.ns();
            }
        }
        if (!costNs.isEmpty()) {
            int spreadFrames = (int) Math.ceil(Math.max(frames, allCostNs / allowedNs(allPassesNs)));
            longestSweepFrames = Math.max(longestSweepFrames, spreadFrames);
            source.spreadOver(spreadFrames);
            costNs.clear();
        }
    }

    private double allowedNs(double passNs) {
        return Math.max(ALLOWED_SHARE * passNs, (double) ALLOWED_NS * Math.max(heldFrames, sweepFrames));
    }
}
