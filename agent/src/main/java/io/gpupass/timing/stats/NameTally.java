package io.gpupass.timing.stats;

import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Statistics;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sums of one label id; and, while the id stands for its group, the group's times per frame. */
@SuppressWarnings("EnumOrdinal") // An array indexed by kind.
public final class NameTally {
    public static final double SMOOTHING_WEIGHT = 0.1;

    /** Later ids get histograms an eighth the size, so that thousands of labels fit a small heap. */
    static final int FINE_LABELS = 512;

    private static final PassKind[] KINDS = PassKind.values();

    /** The sums of one part label. */
    static final class PartSum {
        long totalNs;
        long passes;
    }

    final int id;
    final Distribution perFrame;
    final Map<Integer, PartSum> parts = new HashMap<>();
    long passes;
    long totalNs;
    long exclusiveNs;
    long workgroups;
    long statisticsPasses;

    @Nullable
    Statistics statistics;

    /** Outlives {@link #clear}; negative before the first frame. */
    double smoothedNs = -1;

    /** The group's sum in the frame being added; negative while it has no pass there. */
    long frameNs = -1;

    private final long[] weightByKind = new long[KINDS.length];
    private int splits;

    NameTally(int id) {
        this.id = id;
        perFrame = new Distribution(id < FINE_LABELS ? 2 : 1);
    }

    void add(Pass pass) {
        passes++;
        totalNs += pass.durationNs();
        exclusiveNs += pass.exclusiveNs();
        workgroups += pass.workgroups();
        // One more than the time, so that a pass shorter than a tick still has its kind.
        weightByKind[pass.kind().ordinal()] += pass.durationNs() + 1;
        addStatistics(pass.statistics(), 1);
    }

    /** Adds all but the parts, which go by text. */
    void addAll(NameTally other) {
        passes += other.passes;
        totalNs += other.totalNs;
        exclusiveNs += other.exclusiveNs;
        workgroups += other.workgroups;
        for (int kind = 0; kind < KINDS.length; kind++) {
            weightByKind[kind] += other.weightByKind[kind];
        }
        addStatistics(other.statistics, other.statisticsPasses);
        perFrame.addAll(other.perFrame);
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
        passes = 0;
        totalNs = 0;
        exclusiveNs = 0;
        workgroups = 0;
        statisticsPasses = 0;
        statistics = null;
        Arrays.fill(weightByKind, 0);
        perFrame.clear();
        parts.clear();
    }
}
