package io.gpupass.timing.stats;

import static io.gpupass.model.Report.ms;

import io.gpupass.model.Calls;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Pass;
import io.gpupass.model.Report;
import io.gpupass.stacks.SiteDepths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds frames up into a report, in memory that grows with the names and not with the frames. Not thread-safe. */
public final class Tally implements Cloneable {
    /** This many different pairs of a pass and a part are kept. Later ones add up as {@code <other>} in their pass. */
    static final int MAX_PARTS = 8_192;

    /** A one-off's passes lie within this many frames. It is more than one, because each submit may be a frame. */
    private static final int ONE_OFF_FRAMES = 60;

    /** The run has at least this many times as many frames as a one-off. */
    private static final int MIN_RUN_FACTOR = 20;

    /** The note under a ranking for which {@link #isSkewed} is true. */
    public static final String SKEWED = "The ranking may be skewed: each submit is a frame, and those that were dropped"
            + " may be the same step of a job each time.";

    /** The number of the last frame that a {@link Ledger} has had, whether or not it counts here. */
    long lastFrame;

    private NameGroups groups;
    private @Nullable NameTally[] byId = {};

    /** The ids whose sums this tally may change. It shares the others with the tally that it is a copy of. */
    private BitSet owned = new BitSet();

    private int distinctParts;
    private long frames;
    private long spanNs;
    private long occupancyNs;
    private long busyNs;
    private long idleNs;
    private long wallNs;
    private long blockedNs;
    private long presentNs;
    private long otherBlockedNs;
    private long droppedPasses;
    private long droppedFrames;
    private boolean submitsAreFrames;
    private Calls calls = Calls.NONE;

    /** The directory is asked for every id up to the highest that a frame uses. */
    public Tally(NameDirectory directory) {
        this(new NameGroups(directory));
    }

    Tally(NameGroups groups) {
        this.groups = groups;
    }

    /** Returns a tally that takes the next frames in place of this one, which stays readable. */
    Tally copy() {
        try {
            Tally copy = (Tally) clone();
            copy.byId = byId.clone();
            copy.owned = new BitSet();
            return copy;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    public void add(Frame frame) {
        add(frame, groups.covering(frame));
    }

    /** Adds a frame, all of whose names {@code names} has. */
    void add(Frame frame, NameGroups names) {
        groups = names;
        byId = byId.length < names.count() ? Arrays.copyOf(byId, names.count()) : byId;
        frames++;
        submitsAreFrames |= frame.endedBy() == EndedBy.SUBMIT;
        spanNs += frame.spanNs();
        idleNs += frame.idleNs();
        wallNs += frame.host().wallNs();
        blockedNs += frame.host().blockedNs();
        presentNs += frame.host().presentNs();
        otherBlockedNs += frame.host().otherBlockedNs();
        droppedPasses += frame.droppedPasses();
        calls = calls.plus(frame.calls());
        for (Pass pass : frame.passes()) {
            occupancyNs += pass.durationNs();
            busyNs += pass.exclusiveNs();
            distinctParts += use(pass.label()).add(pass, frames, MAX_PARTS - distinctParts);
            use(names.group(pass.label())).addToFrame(pass.durationNs());
        }
        for (Pass pass : frame.passes()) {
            use(names.group(pass.label())).endFrame(names);
        }
    }

    private NameTally use(int id) {
        NameTally name = byId[id];
        if (name == null || !owned.get(id)) {
            name = name == null ? new NameTally(id) : name.copy();
            byId[id] = name;
            owned.set(id);
        }
        return name;
    }

    public void addDroppedPasses(long count) {
        droppedPasses += count;
    }

    public void addDroppedFrames(long count) {
        droppedFrames += count;
    }

    public long frames() {
        return frames;
    }

    /** Returns the totals so far, under the current names. {@code frame} is the last frame number that they cover. */
    public Report report(String device, String api, int deviceNumber, long frame) {
        return report(groups.refreshed(), this, device, api, deviceNumber, frame);
    }

    /** Does the same under the given names, with the smoothed times of a tally that may reach further back. */
    Report report(NameGroups names, Tally smoothing, String device, String api, int deviceNumber, long frame) {
        List<Report.Entry> entries = new ArrayList<>();
        for (List<NameTally> members : byText(names)) {
            NameTally sum = NameTally.sum(members);
            long meanNs = sum.totalNs / Math.min(sum.passes, frames);
            entries.add(sum.entry(members, names, meanNs, smoothing.smoothedNs(sum.id, names, meanNs)));
        }
        entries.sort((a, b) -> NameTally.longestFirst(a.totalMs(), a.label(), b.totalMs(), b.label()));
        boolean explicitWaits = api.equals(DeviceInfo.DEFAULT_API);
        Bound bound = Bound.of(
                wallNs, spanNs - idleNs, blockedNs, presentNs, otherBlockedNs, droppedPasses == 0, explicitWaits);
        return new Report(
                device,
                api,
                deviceNumber,
                frame,
                frames,
                ms(spanNs),
                ms(occupancyNs),
                ms(busyNs),
                ms(idleNs),
                ms(wallNs),
                ms(blockedNs),
                bound.text(),
                droppedPasses,
                droppedFrames,
                List.copyOf(entries),
                calls);
    }

    /** Returns the ids of each text that a pass has had. */
    private List<List<NameTally>> byText(NameGroups names) {
        List<NameTally> used = Arrays.stream(byId).filter(Objects::nonNull).toList();
        return SiteDepths.groups(used, name -> names.group(name.id)).stream()
                .filter(members -> members.stream().anyMatch(name -> name.passes > 0))
                .toList();
    }

    /** Returns the passes that are no part of the usual frame, such as one that fills a look-up table at the start. */
    public Set<String> oneOffs() {
        NameGroups names = groups.refreshed();
        List<NameTally> sums = byText(names).stream().map(NameTally::sum).toList();
        Set<String> oneOffs = new HashSet<>();
        for (NameTally sum : sums) {
            if (sum.lastFrame - sum.firstFrame < Math.min(ONE_OFF_FRAMES, frames / MIN_RUN_FACTOR)) {
                oneOffs.add(names.info(sum.id).text());
            }
        }
        // If no pass recurs, the program has no usual frame, and so no pass is an exception.
        return oneOffs.size() == sums.size() ? Set.of() : oneOffs;
    }

    /** Returns true if the drops may have hit some passes more often than others. */
    public boolean isSkewed() {
        return submitsAreFrames && droppedFrames > 0;
    }

    /** Returns the smoothed time of an id's group, or {@code fallbackNs} if that has not run since it last split. */
    double smoothedNs(int id, NameGroups names, long fallbackNs) {
        NameTally group = names.group(id) < byId.length ? byId[names.group(id)] : null;
        return group != null && group.hasFrameTimes(names) ? group.smoothedNs : (double) fallbackNs;
    }
}
