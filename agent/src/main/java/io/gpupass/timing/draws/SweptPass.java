package io.gpupass.timing.draws;

import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawSample;
import io.gpupass.model.DrawShare;
import io.gpupass.model.Pass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/**
 * Turns a sweep's samples of one pass, such as the frame's second {@code shadow}, into shares. Laid side by side, the
 * samples picture one run of the pass, and each stands for the whole sweep. What does not fit into that picture is
 * marked as an upper bound.
 */
final class SweptPass {
    /** On an NVIDIA GPU, two timestamps around next to nothing usually lie up to this far apart: their floor. */
    private static final long FLOOR_NS = 3_000;

    /** Where timestamps crowd each other, some come later still, though by less than this. */
    private static final long LATE_NS = 10_000;

    /** The timestamps of a pass crowd each other if more than this fraction of its samples is at the floor. */
    private static final double CROWDED = 0.2;

    /** What one timestamp may add to a pass. */
    private static final long STAMP_NS = 600;

    /** A pass that has run for this many sweeps' worth of frames has had a given draw sampled in 98 cases of 100. */
    private static final int ENOUGH_SWEEPS = 4;

    private static final long UNSEEN_NS = Long.MAX_VALUE / 2;

    /**
     * A sample, or several short ones that touch.
     *
     * @param offsetNs counts from the begin of the pass
     * @param runNs what the whole pass took in that frame
     */
    private record SampleGroup(
            DrawNode node, long offsetNs, long ns, boolean isShort, int weight, long runNs, List<DrawSample> samples) {
        /** Returns where it begins in its pass, from 0 to 1. */
        double place() {
            return (double) offsetNs / (double) Math.max(1, runNs);
        }
    }

    long lastFrame;

    /** What the sweep's timestamps would cost if each were written in every frame of it. */
    long stampsNs;

    private final int label;
    private final IntFunction<DrawNode> nodes;
    private final DrawSums shares;
    private final List<SampleGroup> held = new ArrayList<>();
    private LongStream.Builder runsNs = LongStream.builder();
    private long framesInARow;

    /** It is true if the latest run had all its draws sampled, or can have none. */
    private boolean isSeenWhole;

    // These are the shortest gaps before the first sample and after the last, in the latest gapRuns runs.
    private long beforeNs = UNSEEN_NS;
    private long afterNs = UNSEEN_NS;
    private long gapRuns;

    /** What one run takes outside its draws, to load and store attachments. It is negative until that is measured. */
    private long ownNs = -1;

    SweptPass(int label, IntFunction<DrawNode> nodes, DrawSums shares) {
        this.label = label;
        this.nodes = nodes;
        this.shares = shares;
    }

    void add(Pass pass, long frame) {
        runsNs.add(pass.durationNs());
        framesInARow = frame == lastFrame + 1 ? framesInARow + 1 : 1;
        lastFrame = frame;
        gapRuns++;
        isSeenWhole = !pass.kind().runsShaders();
        if (!pass.draws().isEmpty() && pass.draws().get(0).isOfSweep()) {
            stampsNs +=
                    (pass.draws().size() + 1L) * STAMP_NS * pass.draws().get(0).weight();
        }
        for (SampleGroup group : groupsOf(pass)) {
            beforeNs = Math.min(beforeNs, group.offsetNs);
            afterNs = Math.min(afterNs, group.runNs - group.offsetNs - group.ns);
            if (group.weight == 1) {
                isSeenWhole = true;
                addShare(group, 0, 0, 1);
            } else {
                held.add(group);
            }
        }
    }

    /** Short samples that touch cannot be told apart, so they go to the node that they have in common. */
    private List<SampleGroup> groupsOf(Pass pass) {
        List<DrawSample> samples = pass.draws();
        long atFloor = samples.stream()
                .filter(sample -> sample.durationNs() < FLOOR_NS)
                .count();
        long joinedBelowNs = CROWDED * (double) samples.size() < atFloor ? LATE_NS : FLOOR_NS;
        List<SampleGroup> groups = new ArrayList<>();
        long joinAtNs = Long.MIN_VALUE;
        int first = 0;
        for (int i = 0; i < samples.size(); i++) {
            DrawSample sample = samples.get(i);
            DrawNode node = nodes.apply(sample.node());
            long offsetNs = sample.startNs() - pass.startNs();
            long endNs = offsetNs + sample.durationNs();
            boolean joins = sample.durationNs() < joinedBelowNs;
            if (joins && offsetNs == joinAtNs) {
                SampleGroup before = groups.remove(groups.size() - 1);
                node = node.sharedWith(before.node);
                offsetNs = before.offsetNs;
            } else {
                first = i;
            }
            boolean isShort = sample.durationNs() < LATE_NS;
            groups.add(new SampleGroup(
                    node,
                    offsetNs,
                    endNs - offsetNs,
                    isShort,
                    sample.weight(),
                    pass.durationNs(),
                    samples.subList(first, i + 1)));
            joinAtNs = joins ? endNs : Long.MIN_VALUE;
        }
        return groups;
    }

    /**
     * Adds the shares of the sweep that is over, and returns the time that the pass took in it.
     *
     * @param heldFrames the frames that arrived during the sweep, with or without this pass
     * @param sweeps how many sweeps those frames are, which is about one
     */
    long endSweep(long heldFrames, int sweepFrames, double sweeps) {
        long[] sortedNs = runsNs.build().sorted().toArray();
        runsNs = LongStream.builder();
        int runs = sortedNs.length;
        if (runs == 0) {
            return 0;
        }
        boolean ranThroughout = sweepFrames <= 1 || (runs == heldFrames && framesInARow >= sweepFrames);
        long medianNs = sortedNs[runs / 2];
        // A run that takes longer than three in four do may hold a stall of the GPU.
        long usualNs = sortedNs[(runs - 1) * 3 / 4];
        double presence = ranThroughout ? 1 : (double) runs / (double) Math.max(heldFrames, sweepFrames);
        addHeld(presence * (double) medianNs, usualNs, sweeps);

        if (ranThroughout || isSeenWhole || gapRuns >= (long) ENOUGH_SWEEPS * sweepFrames) {
            ownNs = Math.min(UNSEEN_NS, beforeNs + afterNs);
            beforeNs = UNSEEN_NS;
            afterNs = UNSEEN_NS;
            gapRuns = 0;
        }
        long ns = LongStream.of(sortedNs).sum();
        long allOwnNs = LongStream.of(sortedNs)
                .map(runNs -> Math.min(runNs, Math.max(0, ownNs)))
                .sum();
        long stallNs = LongStream.of(sortedNs)
                .map(runNs -> Math.max(0, runNs - usualNs))
                .sum();
        // While the load and store time is unknown, any part of the pass may be that.
        shares.add(new DrawShare(
                label, DrawNode.ROOT.id(), ns, allOwnNs, ownNs < 0 ? ns : stallNs, runs, DrawCounts.NONE));
        return ns;
    }

    /**
     * A short sample may end too late, but it begins at the right place. Sixty of them that each read 1.3 us and begin
     * 0.3 us apart have taken 19 us, not 78. So a short sample is sure only up to the begin of the next.
     *
     * @param pictureNs the time that the samples can fill. It is half a run for a pass that ran in half of the frames,
     *     since half of its draws were then missed.
     */
    private void addHeld(double pictureNs, long usualNs, double sweeps) {
        held.sort(Comparator.comparingDouble(SampleGroup::place));
        // Places vary a little from frame to frame, so the room that one sample leaves goes to the next.
        long spareNs = 0;
        for (int i = 0; i < held.size(); i++) {
            SampleGroup group = held.get(i);
            long gapNs = i + 1 < held.size()
                    ? Math.round(pictureNs * (held.get(i + 1).place() - group.place()))
                    : group.ns;
            long roomNs = spareNs + gapNs;
            long floorNs = group.isShort ? Math.max(0, group.ns - roomNs) : 0;
            long stallNs = group.isShort ? 0 : Math.min(group.ns, Math.max(0, group.runNs - usualNs));
            spareNs = group.isShort ? Math.min(LATE_NS, roomNs - group.ns + floorNs) : 0;
            addShare(group, floorNs, stallNs, sweeps * group.weight);
        }
        held.clear();
    }

    /** Draws are counted at their own node, wherever their time goes. */
    private void addShare(SampleGroup group, long floorNs, long stallNs, double weight) {
        for (DrawSample sample : group.samples) {
            DrawCounts counts = sample.node() == group.node.id()
                    ? sample.counts()
                    : sample.counts().allJoined();
            shares.add(new DrawShare(label, sample.node(), 0, 0, 0, 0, counts.times(weight)));
        }
        if (!group.node.isRoot()) {
            shares.add(new DrawShare(
                    label,
                    group.node.id(),
                    Math.round((double) group.ns * weight),
                    Math.round((double) floorNs * weight),
                    Math.round((double) stallNs * weight),
                    1,
                    DrawCounts.NONE));
        }
    }
}
