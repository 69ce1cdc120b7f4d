package io.gpupass.timing.stats;

import static io.gpupass.model.Report.ms;

import io.gpupass.model.NameInfo;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Report;
import io.gpupass.model.Statistics;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The sums of one name id. Where several ids share a text, the lowest also keeps their sum in each frame. */
@SuppressWarnings("EnumOrdinal") // An array indexed by kind.
final class NameTally {
    private static final double SMOOTHING_WEIGHT = 0.1;

    /** Later ids get histograms an eighth the size, so that thousands of names fit a small heap. */
    private static final int FINE_NAMES = 512;

    /** The id of the parts past {@link Tally#MAX_PARTS}. */
    private static final int OTHER_PARTS = -1;

    private static final PassKind[] KINDS = PassKind.values();

    /** The sums of the parts with one name. */
    private record PartSum(long totalNs, long passes) {
        PartSum plus(PartSum other) {
            return new PartSum(totalNs + other.totalNs, passes + other.passes);
        }
    }

    final int id;
    long passes;
    long totalNs;

    // The first and the last frame with one of the passes, counted among the frames of the tally.
    long firstFrame = Long.MAX_VALUE;
    long lastFrame;

    /** This is negative before the first frame. */
    double smoothedNs = -1;

    private final Map<Integer, PartSum> parts = new HashMap<>();
    private final long[] weightByKind = new long[KINDS.length];
    private long exclusiveNs;
    private long workgroups;
    private long draws;
    private long dispatches;
    private @Nullable Statistics statistics;
    private long statisticsPasses;
    private long uncountedPasses;

    // The size of the latest target.
    private int width;
    private int height;

    private Distribution perFrame;

    /** The group's time in the frame being added. It is negative until one of its passes has come. */
    private long frameNs = -1;

    /** How often the group had split when the last frame was added. */
    private int splits;

    NameTally(int id) {
        this.id = id;
        perFrame = noFrames(id);
    }

    private static Distribution noFrames(int id) {
        return new Distribution(id < FINE_NAMES ? 2 : 1);
    }

    NameTally copy() {
        NameTally copy = new NameTally(id);
        copy.addSums(this);
        copy.perFrame = perFrame.copy();
        copy.smoothedNs = smoothedNs;
        copy.splits = splits;
        return copy;
    }

    /** Adds up the ids of a group. The sum has the id with most time, whose name source and call site its entry shows. */
    static NameTally sum(List<NameTally> members) {
        NameTally sum = new NameTally(Collections.max(members, Comparator.comparingLong(one -> one.totalNs)).id);
        members.forEach(sum::addSums);
        return sum;
    }

    /** Returns how many of the pass's parts were new, which is at most {@code roomForParts}. */
    int add(Pass pass, long frame, int roomForParts) {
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
        int added = 0;
        for (Pass.Part part : pass.parts()) {
            boolean known = parts.containsKey(part.label());
            boolean fits = known || added < roomForParts;
            added += fits && !known ? 1 : 0;
            parts.merge(fits ? part.label() : OTHER_PARTS, new PartSum(part.durationNs(), 1), PartSum::plus);
        }
        return added;
    }

    /** Adds everything except the times per frame. */
    private void addSums(NameTally other) {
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
        other.parts.forEach((part, sum) -> parts.merge(part, sum, PartSum::plus));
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

    /** Adds a pass of any of the group's ids to the frame being added. */
    void addToFrame(long ns) {
        frameNs = Math.max(0, frameNs) + ns;
    }

    /** Only the first call for a frame has an effect. */
    void endFrame(NameGroups names) {
        if (splits != names.splits(id)) {
            splits = names.splits(id);
            perFrame = noFrames(id);
            smoothedNs = -1;
        }
        if (frameNs >= 0) {
            perFrame.add(frameNs);
            smoothedNs = smooth(smoothedNs, frameNs);
            frameNs = -1;
        }
    }

    static double smooth(double before, long valueNs) {
        return before < 0 ? valueNs : before + SMOOTHING_WEIGHT * (valueNs - before);
    }

    /** Returns true if this has kept the times per frame of a group that has not split since. */
    boolean hasFrameTimes(NameGroups names) {
        return smoothedNs >= 0 && splits == names.splits(id);
    }

    /** Reports the {@link #sum} of these members. If they have not run since their group split, only the mean is known. */
    Report.Entry entry(List<NameTally> members, NameGroups names, long meanNs, double smoothedFrameNs) {
        TreeMap<Long, Long> frames = new TreeMap<>();
        for (NameTally member : members) {
            if (member.hasFrameTimes(names)) {
                member.perFrame.addTo(frames);
            }
        }
        frames.putAll(frames.isEmpty() ? Map.of(meanNs, 1L) : Map.of());
        int mainKind = 0;
        for (int kind = 1; kind < KINDS.length; kind++) {
            mainKind = weightByKind[kind] > weightByKind[mainKind] ? kind : mainKind;
        }
        NameInfo info = names.info(id);
        return new Report.Entry(
                info.text(),
                KINDS[mainKind].text(),
                info.nameSource(),
                info.callSite(),
                ms(totalNs),
                passes,
                ms(exclusiveNs),
                ms(smoothedFrameNs),
                ms(Distribution.percentile(frames, 50)),
                ms(Distribution.percentile(frames, 95)),
                ms(Distribution.percentile(frames, 99)),
                ms(frames.lastKey()),
                workgroups,
                statistics == null ? Map.of() : statistics.byName(),
                statisticsPasses,
                uncountedPasses,
                parts.isEmpty() ? List.of() : partsByText(names),
                draws,
                dispatches,
                width,
                height);
    }

    private List<Report.Part> partsByText(NameGroups names) {
        Map<String, PartSum> byText = new HashMap<>();
        parts.forEach((part, sum) -> byText.merge(
                part == OTHER_PARTS ? Report.OTHER : names.info(part).text(), sum, PartSum::plus));
        return byText.entrySet().stream()
                .map(part -> new Report.Part(part.getKey(), ms(part.getValue().totalNs), part.getValue().passes))
                .sorted((a, b) -> longestFirst(a.totalMs(), a.label(), b.totalMs(), b.label()))
                .toList();
    }

    static int longestFirst(double oneMs, String one, double otherMs, String other) {
        return oneMs != otherMs ? Double.compare(otherMs, oneMs) : one.compareTo(other);
    }
}
