package io.gpupass.timing.draws;

import static java.util.stream.Collectors.groupingBy;

import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import io.gpupass.model.draws.DrawSample;
import io.gpupass.model.draws.DrawShare;
import io.gpupass.model.draws.DrawSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ObjLongConsumer;

/**
 * Holds samples back until their sweep is over, on the timing thread. A sweep visits each stretch of the frame's draws
 * once, so half of one is a picture of half of the frame, in which the costliest draw may be missing.
 */
public final class Sweeps {
    /** The timestamps may add this share to a pass, or {@link #ALLOWED_NS} to a short one. */
    private static final double ALLOWED_SHARE = 0.01;

    private static final long ALLOWED_NS = 300;

    /** Two samples can lie two sweeps apart. After this many sweeps without one, the sampler is taken to stand still. */
    private static final int QUIET_SWEEPS = 4;

    private final DrawSource source;
    private final ObjLongConsumer<List<DrawShare>> output;
    private final SampleWeigher weigher;
    private final Stalls stalls = new Stalls();
    private final Map<Integer, PassEnds> ends = new HashMap<>();

    /** For each pass name, its passes in the held frames. */
    private final Map<Integer, SweptPass> passes = new HashMap<>();

    /** The labels of the last frame that was held. */
    private Set<Integer> lastLabels = Set.of();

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
        weigher = new SampleWeigher(source, this::presence);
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
        Map<Integer, List<Pass>> byLabel = frame.passes().stream().collect(groupingBy(Pass::label));
        byLabel.forEach(this::hold);
        lastLabels = byLabel.keySet();
    }

    private void hold(int label, List<Pass> ofFrame) {
        long frameNs = ofFrame.stream().mapToLong(Pass::durationNs).sum();
        SweptPass swept =
                passes.computeIfAbsent(label, key -> new SweptPass(ends.computeIfAbsent(key, same -> new PassEnds())));
        long stallNs = stalls.add(label, frameNs);
        swept.addFrame(frameNs, stallNs, lastLabels.contains(label));
        long earlierNs = 0;
        for (Pass pass : ofFrame) {
            swept.add(pass);
            weigher.add(pass, earlierNs, stallNs);
            earlierNs += pass.durationNs();
        }
    }

    private double presence(int label) {
        return Objects.requireNonNull(passes.get(label)).presence(heldFrames, sweepFrames);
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

    /** {@code sweeps} says how many sweeps the held frames are. */
    private void release(double sweeps) {
        List<DrawShare> shares = new ArrayList<>();
        passes.forEach((label, pass) -> shares.add(pass.finish(label, heldFrames, sweepFrames)));
        shares.addAll(weigher.take(sweeps));
        pace();
        passes.clear();
        heldFrames = 0;
        output.accept(shares, heldSinceNanos);
    }

    /** Asks for sweeps so long that no pass, and no frame, pays more than is allowed for the timestamps. */
    private void pace() {
        double frames = 1;
        double allCostNs = 0;
        double allPassesNs = 0;
        for (SweptPass pass : passes.values()) {
            frames = Math.max(frames, (double) pass.costNs() / allowedNs((double) pass.ns()));
            allCostNs += (double) pass.costNs();
            allPassesNs += (double) pass.ns();
        }
        if (allCostNs > 0) {
            int spreadFrames = (int) Math.ceil(Math.max(frames, allCostNs / allowedNs(allPassesNs)));
            longestSweepFrames = Math.max(longestSweepFrames, spreadFrames);
            source.spreadOver(spreadFrames);
        }
    }

    private double allowedNs(double passNs) {
        return Math.max(ALLOWED_SHARE * passNs, (double) ALLOWED_NS * Math.max(heldFrames, sweepFrames));
    }
}
