package io.gpupass.timing.stats;

import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Statistics;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sums of one name id. Where several ids share a text, the lowest also keeps their sum in each frame. */
@SuppressWarnings("EnumOrdinal") // An array indexed by kind.
final class NameTally {
    private static final double SMOOTHING_WEIGHT = 0.1;

    /** Later ids get histograms an eighth the size, so that thousands of names fit a small heap. */
    static final int FINE_NAMES = 512;

    private static final PassKind[] KINDS = PassKind.values();

    /** The sums of the parts with one name. */
    record PartSum(long totalNs, long passes) {
        PartSum plus(PartSum other) {
            return new PartSum(totalNs + other.totalNs, passes + other.passes);
        }
    }

    final int id;
    Distribution perFrame;
    final Map<Integer, PartSum> parts = new HashMap<>();
    long passes;
    long totalNs;
    long exclusiveNs;
    long workgroups;
    long draws;
    long dispatches;
    long statisticsPasses;
    long uncountedPasses;

    /** The size of the latest target. */
    int width;

    int height;

    /** The first and the last frame with one of the passes, counted among the frames of the tally. */
    long firstFrame = Long.MAX_VALUE;

    long lastFrame;

    @Nullable
    Statistics statistics;

    /** This is negative before the first frame. */
    double smoothedNs = -1;

    /** The group's time in the frame being added. It is negative until one of its passes has come. */
    long frameNs = -1;

    private final long[] weightByKind = new long[KINDS.length];

    /** How often the group had split when the last frame was added. */
    private int splits;

    NameTally(int id) {
        this(id, noFrames(id));
    }

    private NameTally(int id, Distribution perFrame) {
        this.id = id;
        this.perFrame = perFrame;
    }

    private static Distribution noFrames(int id) {
        return new Distribution(id < FINE_NAMES ? 2 : 1);
    }

    NameTally copy() {
        NameTally copy = new NameTally(id, perFrame.copy());
        copy.addSums(this);
        copy.smoothedNs = smoothedNs;
        copy.splits = splits;
        copy.parts.putAll(parts);
        return copy;
    }

    void add(Pass pass, long frame) {
        firstFrame = Math.min(firstFrame, frame);
        lastFrame = frame;
        passes++;
        totalNs += pass.durationNs();
        exclusiveNs += pass.exclusiveNs();
        workgroups += pass.workgroups();
        draws += pass.drawCount();
        dispatches += pass.dispatchCount();
        noteSize(pass.width(), pass.height());
        // One is added to the time, so that a pass shorter than a tick still has its kind.
        weightByKind[pass.kind().ordinal()] += pass.durationNs() + 1;
        addStatistics(pass.statistics(), 1);
        uncountedPasses += pass.isUncounted() ? 1 : 0;
    }

    /** Adds everything except the parts and the times per frame. */
    void addSums(NameTally other) {
        if (width == 0 || other.lastFrame > lastFrame) {
            noteSize(other.width, other.height);
        }
        firstFrame = Math.min(firstFrame, other.firstFrame);
        lastFrame = Math.max(lastFrame, other.lastFrame);
        passes += other.passes;
        totalNs += other.totalNs;
        exclusiveNs += other.exclusiveNs;
        workgroups += other.workgroups;
        draws += other.draws;
        dispatches += other.dispatches;
        for (int kind = 0; kind < KINDS.length; kind++) {
            weightByKind[kind] += other.weightByKind[kind];
        }
        addStatistics(other.statistics, other.statisticsPasses);
        uncountedPasses += other.uncountedPasses;
    }

    private void noteSize(int newWidth, int newHeight) {
        if (newWidth > 0) {
            width = newWidth;
            height = newHeight;
        }
    }

    private void addStatistics(@Nullable Statistics more, long covered) {
        if (more != null) {
            statistics = statistics == null ? more : statistics.plus(more);
            statisticsPasses += covered;
        }
    }

    void endFrame(int groupSplits) {
        if (splits != groupSplits) {
            splits = groupSplits;
            perFrame = noFrames(id);
            smoothedNs = -1;
        }
        perFrame.add(frameNs);
        smoothedNs = smooth(smoothedNs, frameNs);
        frameNs = -1;
    }

    static double smooth(double before, long valueNs) {
        return before < 0 ? valueNs : before + SMOOTHING_WEIGHT * (valueNs - before);
    }

    /** Returns true if this has kept the times per frame of a group that has not split since. */
    boolean hasFrameTimes(NameGroups groups) {
        return perFrame.count() > 0 && splits == groups.splits(id);
    }

    PassKind mainKind() {
        int most = 0;
        for (int kind = 1; kind < KINDS.length; kind++) {
            most = weightByKind[kind] > weightByKind[most] ? kind : most;
        }
        return KINDS[most];
    }
}
