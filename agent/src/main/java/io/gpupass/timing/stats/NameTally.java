package io.gpupass.timing.stats;

import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Statistics;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sums of one name id. The lowest id of those that share a text also keeps their joint time in each frame. */
@SuppressWarnings("EnumOrdinal") // An array indexed by kind.
final class NameTally {
    private static final double SMOOTHING_WEIGHT = 0.1;

    /** Later ids get histograms an eighth the size, so that thousands of names fit a small heap. */
    static final int FINE_NAMES = 512;

    private static final PassKind[] KINDS = PassKind.values();

    /** The sums of the parts with one name. */
    static final class PartSum {
        long totalNs;
        long passes;

        void add(PartSum other) {
            totalNs += other.totalNs;
            passes += other.passes;
        }
    }

    final int id;
    final Distribution perFrame;
    final Map<Integer, PartSum> parts = new HashMap<>();
    long passes;
    long totalNs;
    long exclusiveNs;
    long workgroups;
    long statisticsPasses;
    long uncountedPasses;

    /** The first and the last frame with one of the passes, counted among the frames of the tally. */
    long firstFrame = Long.MAX_VALUE;

    long lastFrame;

    @Nullable
    Statistics statistics;

    /** {@link #clear} keeps this. It is negative before the first frame. */
    double smoothedNs = -1;

    /** The group's time in the frame being added. It is negative until one of its passes has come. */
    long frameNs = -1;

    private final long[] weightByKind = new long[KINDS.length];
    private int splits;

    NameTally(int id) {
        this(id, new Distribution(id < FINE_NAMES ? 2 : 1));
    }

    private NameTally(int id, Distribution perFrame) {
        this.id = id;
        this.perFrame = perFrame;
    }

    NameTally copy() {
        NameTally copy = new NameTally(id, perFrame.copy());
        copy.addSums(this);
        copy.smoothedNs = smoothedNs;
        copy.splits = splits;
        parts.forEach((partId, part) ->
                copy.parts.computeIfAbsent(partId, key -> new PartSum()).add(part));
        return copy;
    }

    void add(Pass pass, long frame) {
        firstFrame = Math.min(firstFrame, frame);
        lastFrame = frame;
        passes++;
        totalNs += pass.durationNs();
        exclusiveNs += pass.exclusiveNs();
        workgroups += pass.workgroups();
        // One is added to the time, so that a pass shorter than a tick still has its kind.
        weightByKind[pass.kind().ordinal()] += pass.durationNs() + 1;
        addStatistics(pass.statistics(), 1);
        uncountedPasses += pass.isUncounted() ? 1 : 0;
    }

    /** Adds everything except the parts, which the caller merges by their text. */
    void addAll(NameTally other) {
        addSums(other);
        perFrame.addAll(other.perFrame);
    }

    private void addSums(NameTally other) {
        firstFrame = Math.min(firstFrame, other.firstFrame);
        lastFrame = Math.max(lastFrame, other.lastFrame);
        passes += other.passes;
        totalNs += other.totalNs;
        exclusiveNs += other.exclusiveNs;
        workgroups += other.workgroups;
        for (int kind = 0; kind < KINDS.length; kind++) {
            weightByKind[kind] += other.weightByKind[kind];
        }
        addStatistics(other.statistics, other.statisticsPasses);
        uncountedPasses += other.uncountedPasses;
    }

    private void addStatistics(@Nullable Statistics more, long covered) {
        if (more != null) {
            statistics = statistics == null ? more : statistics.plus(more);
            statisticsPasses += covered;
        }
    }

    void endFrame() {
        perFrame.add(frameNs);
        smoothedNs = smooth(smoothedNs, frameNs);
        frameNs = -1;
    }

    static double smooth(double before, long valueNs) {
        return before < 0 ? valueNs : before + SMOOTHING_WEIGHT * (valueNs - before);
    }

    void forgetFramesIfSplit(NameGroups groups) {
        if (splits != groups.splits(id)) {
            splits = groups.splits(id);
            perFrame.clear();
            smoothedNs = -1;
        }
    }

    PassKind mainKind() {
        int most = 0;
        for (int kind = 1; kind < KINDS.length; kind++) {
            most = weightByKind[kind] > weightByKind[most] ? kind : most;
        }
        return KINDS[most];
    }

    void clear() {
        firstFrame = Long.MAX_VALUE;
        lastFrame = 0;
        passes = 0;
        totalNs = 0;
        exclusiveNs = 0;
        workgroups = 0;
        statisticsPasses = 0;
        uncountedPasses = 0;
        statistics = null;
        Arrays.fill(weightByKind, 0);
        perFrame.clear();
        parts.clear();
    }
}
