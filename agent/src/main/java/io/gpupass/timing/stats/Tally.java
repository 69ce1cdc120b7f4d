package io.gpupass.timing.stats;

import static io.gpupass.model.Report.ms;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Pass;
import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Adds frames up into a report, in memory that grows with the names and not with the frames. Not thread-safe. */
public final class Tally {
    /** This many different pairs of a pass and a part are kept. Later ones add up as {@code <other>} in their pass. */
    static final int MAX_PARTS = 8_192;

    /** What a ranking says of itself when {@link #isSkewed} holds. */
    public static final String SKEWED = "The ranking may be skewed: each submit is a frame, and those that were dropped"
            + " may be the same step of a job each time.";

    private final NameGroups groups;
    private final List<NameTally> byId = new ArrayList<>();
    private final BitSet used = new BitSet();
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

    /** The directory is asked for every id up to the highest that a frame uses. */
    public Tally(NameDirectory directory) {
        this(new NameGroups(directory));
    }

    Tally(NameGroups groups) {
        this.groups = groups;
    }

    /** Returns a copy that goes by {@code names}. It only reads this tally, so several threads may copy one at once. */
    Tally copy(NameGroups names) {
        Tally copy = new Tally(names);
        for (NameTally name : byId) {
            copy.byId.add(name.copy());
        }
        copy.used.or(used);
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
        return copy;
    }

    public void add(Frame frame) {
        frames++;
        submitsAreFrames |= frame.endedBy() == EndedBy.SUBMIT;
        spanNs += frame.spanNs();
        idleNs += frame.idleNs();
        wallNs += frame.host().wallNs();
        blockedNs += frame.host().blockedNs();
        presentNs += frame.host().presentNs();
        otherBlockedNs += frame.host().otherBlockedNs();
        droppedPasses += frame.droppedPasses();
        for (int i = 0; i < frame.passes().size(); i++) {
            add(frame.passes().get(i));
        }
        for (int i = 0; i < inFrame.size(); i++) {
            inFrame.get(i).forgetFramesIfSplit(groups);
            inFrame.get(i).endFrame();
        }
        inFrame.clear();
    }

    private void add(Pass pass) {
        occupancyNs += pass.durationNs();
        busyNs += pass.exclusiveNs();
        NameTally own = use(pass.label());
        own.add(pass, frames);
        for (int i = 0; i < pass.parts().size(); i++) {
            add(own, pass.parts().get(i));
        }
        NameTally group = use(groups.group(pass.label()));
        if (group.frameNs < 0) {
            group.frameNs = 0;
            inFrame.add(group);
        }
        group.frameNs += pass.durationNs();
    }

    private void add(NameTally pass, Pass.Part part) {
        NameTally.PartSum sum = pass.parts.get(part.label());
        if (sum == null) {
            boolean room = distinctParts < MAX_PARTS;
            distinctParts += room ? 1 : 0;
            sum = pass.parts.computeIfAbsent(room ? part.label() : Entries.OTHER_PARTS, id -> new NameTally.PartSum());
        }
        sum.totalNs += part.durationNs();
        sum.passes++;
    }

    private NameTally use(int id) {
        while (byId.size() <= id) {
            byId.add(new NameTally(byId.size()));
        }
        used.set(id);
        return byId.get(id);
    }

    public void addDroppedPasses(long count) {
        droppedPasses += count;
    }

    public void addDroppedFrames(long count) {
        droppedFrames += count;
    }

    /** How many name ids this has room for. */
    int names() {
        return byId.size();
    }

    public long frames() {
        return frames;
    }

    /** Returns the totals so far, under the current names. {@code frame} is the last frame number that they cover. */
    public Report report(String device, String api, int deviceNumber, long frame) {
        groups.refresh();
        List<NameTally> tallies = new ArrayList<>();
        for (int id = used.nextSetBit(0); id >= 0; id = used.nextSetBit(id + 1)) {
            tallies.add(byId.get(id));
        }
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
                Entries.of(tallies, groups, frames));
    }

    /** Returns the current texts of the names that ran only in one short stretch of the frames. */
    public Set<String> oneOffs() {
        groups.refresh();
        return OneOffs.of(byId, groups, frames);
    }

    /** Returns true if the drops may have hit some passes more often than others. */
    public boolean isSkewed() {
        return submitsAreFrames && droppedFrames > 0;
    }

    /** Returns a negative number if the group has not run yet. */
    double smoothedNs(int group) {
        return group < byId.size() ? byId.get(group).smoothedNs : -1;
    }

    /** Forgets everything except the smoothed times. */
    public void clear() {
        for (int id = used.nextSetBit(0); id >= 0; id = used.nextSetBit(id + 1)) {
            byId.get(id).clear();
        }
        used.clear();
        distinctParts = 0;
        frames = 0;
        spanNs = 0;
        occupancyNs = 0;
        busyNs = 0;
        idleNs = 0;
        wallNs = 0;
        blockedNs = 0;
        presentNs = 0;
        otherBlockedNs = 0;
        droppedPasses = 0;
        droppedFrames = 0;
        submitsAreFrames = false;
    }
}
