package io.gpupass.timing.stats;

import static io.gpupass.model.Report.ms;

import io.gpupass.model.Calls;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Pass;
import io.gpupass.model.Report;
import io.gpupass.timing.stats.NameTally.PartSum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Adds frames up into a report, in memory that grows with the names and not with the frames. Not thread-safe. */
public final class Tally {
    /** This many different pairs of a pass and a part are kept. Later ones add up as {@code <other>} in their pass. */
    static final int MAX_PARTS = 8_192;

    /** A one-off's passes lie within this many frames. It is more than one, because each submit may be a frame. */
    private static final int ONE_OFF_FRAMES = 60;

    /** The run has at least this many times as many frames as a one-off. */
    private static final int MIN_RUN_FACTOR = 20;

    /** The note under a ranking for which {@link #isSkewed} is true. */
    public static final String SKEWED = "The ranking may be skewed: each submit is a frame, and those that were dropped"
            + " may be the same step of a job each time.";

    /** A frame that was read back, or a number of frames that were dropped. */
    record Addend(@Nullable Frame frame, long droppedFrames) {}

    private NameGroups groups;
    private @Nullable NameTally[] byId = {};

    /** The ids whose sums this tally may change. It shares the others with the tally that it was made from. */
    private final BitSet owned = new BitSet();

    private final List<NameTally> inFrame = new ArrayList<>();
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

    /**
     * Returns a new tally with more frames, all of whose names {@code names} has. Only the sums of those names are
     * copied and the rest are shared, so later frames must go to the new tally, unless that is thrown away.
     */
    Tally plus(List<Addend> addends, NameGroups names) {
        Tally sum = copy(names);
        for (Addend addend : addends) {
            sum.droppedFrames += addend.droppedFrames;
            if (addend.frame != null) {
                sum.addNamed(addend.frame);
            }
        }
        return sum;
    }

    private Tally copy(NameGroups names) {
        Tally copy = new Tally(names);
        copy.byId = Arrays.copyOf(byId, names.count());
        copy.distinctParts = distinctParts;
        copy.frames = frames;
        copy.spanNs = spanNs;
        copy.occupancyNs = occupancyNs;
        copy.busyNs = busyNs;
        copy.idleNs = idleNs;
        copy.wallNs = wallNs;
        copy.blockedNs = blockedNs;
        copy.presentNs = presentNs;
        copy.otherBlockedNs = otherBlockedNs;
        copy.droppedPasses = droppedPasses;
        copy.droppedFrames = droppedFrames;
        copy.submitsAreFrames = submitsAreFrames;
        copy.calls = calls;
        return copy;
    }

    public void add(Frame frame) {
        groups = groups.covering(frame);
        if (byId.length < groups.count()) {
            byId = Arrays.copyOf(byId, groups.count());
        }
        addNamed(frame);
    }

    private void addNamed(Frame frame) {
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
        frame.passes().forEach(this::add);
        for (NameTally group : inFrame) {
            group.endFrame(groups.splits(group.id));
        }
        inFrame.clear();
    }

    private void add(Pass pass) {
        occupancyNs += pass.durationNs();
        busyNs += pass.exclusiveNs();
        NameTally own = use(pass.label());
        own.add(pass, frames);
        for (Pass.Part part : pass.parts()) {
            boolean known = own.parts.containsKey(part.label());
            boolean room = known || distinctParts < MAX_PARTS;
            distinctParts += room && !known ? 1 : 0;
            own.parts.merge(
                    room ? part.label() : Entries.OTHER_PARTS, new PartSum(part.durationNs(), 1), PartSum::plus);
        }
        NameTally group = use(groups.group(pass.label()));
        if (group.frameNs < 0) {
            group.frameNs = 0;
            inFrame.add(group);
        }
        group.frameNs += pass.durationNs();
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

    private Collection<List<NameTally>> byGroup(NameGroups names) {
        return Arrays.stream(byId)
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(name -> names.group(name.id)))
                .values();
    }

    public void addDroppedPasses(long count) {
        droppedPasses += count;
    }

    public void addDroppedFrames(long count) {
        droppedFrames += count;
    }

    boolean isBlank() {
        return frames == 0 && droppedFrames == 0;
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
        Bound bound = Bound.of(
                wallNs,
                spanNs - idleNs,
                blockedNs,
                presentNs,
                otherBlockedNs,
                droppedPasses == 0,
                api.equals(DeviceInfo.DEFAULT_API));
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
                Entries.of(byGroup(names), names, smoothing, frames),
                calls);
    }

    /** Returns the passes that are no part of the usual frame, such as one that fills a look-up table at the start. */
    public Set<String> oneOffs() {
        NameGroups names = groups.refreshed();
        List<NameTally> sums = byGroup(names).stream()
                .map(members -> Entries.sum(members, names))
                .filter(sum -> sum.passes > 0)
                .toList();
        Set<String> oneOffs = sums.stream()
                .filter(sum -> sum.lastFrame - sum.firstFrame < Math.min(ONE_OFF_FRAMES, frames / MIN_RUN_FACTOR))
                .map(sum -> names.info(sum.id).text())
                .collect(Collectors.toSet());
        // If no pass recurs, the program has no usual frame, and so no pass is an exception.
        return oneOffs.size() == sums.size() ? Set.of() : oneOffs;
    }

    /** Returns true if the drops may have hit some passes more often than others. */
    public boolean isSkewed() {
        return submitsAreFrames && droppedFrames > 0;
    }

    /** Returns the smoothed time of a group, or {@code fallbackNs} if it has not run since it last split. */
    double smoothedNs(int group, NameGroups names, double fallbackNs) {
        NameTally name = group < byId.length ? byId[group] : null;
        return name != null && name.hasFrameTimes(names) ? name.smoothedNs : fallbackNs;
    }
}
