package io.gpupass.vulkan;

import io.gpupass.naming.labels.LabelPath;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Goes through the recordings of a stretch in the order in which they will run, naming the passes for its copy. */
final class Replay {
    private final DeviceContext device;
    private final QueueState lane;

    private @Nullable BatchGroup stretch;
    private @Nullable Copy copy;
    private int room;

    /** A pass that awaits its TAIL. It is always the copy's last row. */
    private @Nullable Row suspended;

    /** The last pass, while the next one may still be merged into it. */
    private @Nullable Row previous;

    Replay(DeviceContext device, QueueState lane) {
        this.device = device;
        this.lane = lane;
    }

    /** Without a copy the labels are followed and the passes counted as dropped. */
    void begin(BatchGroup newStretch, @Nullable Copy newCopy) {
        stretch = newStretch;
        copy = newCopy;
        room = device.maxEntries - newStretch.frame.reserved;
        suspended = null;
    }

    void end() {
        dropSuspended();
    }

    /** A buffer of which nothing is known may hold the end of a suspended pass. */
    void unknownBuffer() {
        dropSuspended();
    }

    void run(Recording recording) {
        BatchGroup counts = Objects.requireNonNull(stretch);
        counts.passes += recording.passes;
        counts.makesFrame |= recording.makesFrame;
        recording.submits++;
        lane.planned.add(recording);
        drop(recording.dropped, recording.cause);
        Cause obstacle = obstacle(recording);
        Copy into = copy;
        boolean wanted = obstacle == null && recording.stamps > 0 && (room > 0 || suspended != null);
        Copy.Source source = into != null && wanted ? into.include(recording) : null;
        Cause cause = obstacle != null ? obstacle : Cause.FRAME_FULL;
        previous = null;
        for (int i = 0; i < recording.stepCount(); i++) {
            Step step = recording.step(i);
            switch (step.type) {
                case PUSH -> lane.bufferRegions.push(Objects.requireNonNull(step.label));
                case POP -> lane.bufferRegions.pop();
                case PASS -> pass(recording, step, source, cause);
                case TAIL -> tail(step, source);
                case EXECUTE -> run(Objects.requireNonNull(step.secondary));
                case INNER, PART, CANCELLED -> {}
            }
        }
    }

    /** Why this run's stamps cannot be trusted, if they cannot. */
    private @Nullable Cause obstacle(Recording recording) {
        boolean mayOverlap = recording.simultaneous && recording.stamps > 0 && meetsOtherQueues(recording);
        if (--recording.runsLeft > 0) {
            return Cause.RUN_TWICE;
        }
        if (recording.resetOnce && recording.submits > 1) {
            return Cause.ONE_TIME_AGAIN;
        }
        return mayOverlap ? Cause.TWO_QUEUES : null;
    }

    /** Notes this run, and spoils those on other queues that may not be over. */
    private boolean meetsOtherQueues(Recording recording) {
        boolean meets = false;
        for (int i = 0; i < recording.visits.size(); i++) {
            QueueState other = recording.visits.lane(i);
            if (other != lane && recording.visits.mayBePending(i)) {
                other.taintCopiesOf(recording);
                other.wantsFence = true;
                meets = true;
            }
        }
        recording.visits.add(lane);
        // Without a copy's event, only a fence can tell another queue that this run is over.
        lane.wantsFence |= meets || (copy == null && lane.sharesFamily);
        return meets;
    }

    private void pass(Recording recording, Step step, Copy.@Nullable Source source, Cause cause) {
        dropSuspended();
        Copy into = copy;
        Row before = step.follows ? previous : null;
        previous = null;
        boolean copied = source != null && Math.max(step.begin, step.end) < source.stamps;
        if (into == null || source == null || !copied || (room == 0 && before == null)) {
            drop(1, cause);
            return;
        }
        int label = name(recording, step);
        boolean counted = step.statistic != Step.NONE && step.statistic < source.statistics;
        if (before != null && before.label == label && step.end != Step.NONE) {
            before.endWord = source.stampWord + step.end;
            before.workgroups += step.workgroups;
            before.statisticsQueries = counted && before.statisticsQueries > 0 ? before.statisticsQueries + 1 : 0;
            Objects.requireNonNull(stretch).passes--;
            previous = before;
            return;
        }
        if (room == 0) {
            drop(1, cause);
            return;
        }
        Row row = addRow(into, source, step, label, false);
        row.kind = step.kind;
        row.workgroups = step.workgroups;
        row.statisticsType = recording.statisticsType;
        row.statisticsWord = source.statisticsWord + step.statistic * recording.statisticsType.words();
        row.statisticsQueries = counted ? 1 : 0;
        if (step.end == Step.NONE) {
            suspended = row;
        } else {
            previous = row;
            parts(recording, step, into, source);
        }
    }

    private void parts(Recording recording, Step pass, Copy into, Copy.Source source) {
        for (int i = pass.detailsFrom; i < pass.detailsTo; i++) {
            Step part = recording.step(i);
            if (part.type == Step.Type.PART && room == 0) {
                drop(1, Cause.FRAME_FULL);
            } else if (part.type == Step.Type.PART) {
                addRow(into, source, part, device.names.ofPart(Objects.requireNonNull(part.label)), true).kind =
                        pass.kind;
            }
        }
    }

    private Row addRow(Copy into, Copy.Source source, Step step, int label, boolean part) {
        room--;
        Row row = into.addRow();
        row.label = label;
        row.part = part;
        row.beginWord = source.stampWord + step.begin;
        row.endWord = source.stampWord + step.end;
        row.workgroups = 0;
        row.statisticsQueries = 0;
        return row;
    }

    private int name(Recording recording, Step pass) {
        LabelPath path = lane.bufferRegions.pathUnder(lane.queueRegions.pathUnder(device.labels.root()));
        for (int i = pass.detailsFrom; i < pass.detailsTo && recording.step(i).type == Step.Type.INNER; i++) {
            path = device.labels.child(path, Objects.requireNonNull(recording.step(i).label));
        }
        long frame = Objects.requireNonNull(stretch).frame.serial;
        return device.names.ofPass(path, Objects.requireNonNull(pass.target), pass.site, frame);
    }

    private void tail(Step step, Copy.@Nullable Source source) {
        if (suspended != null && source != null && step.end != Step.NONE && step.end < source.stamps) {
            suspended.endWord = source.stampWord + step.end;
            suspended = null;
        }
        dropSuspended();
    }

    private void dropSuspended() {
        if (suspended != null && copy != null) {
            suspended = null;
            copy.removeLastRow();
            room++;
            drop(1, Cause.SPLIT_PASS);
        }
    }

    void drop(int passes, @Nullable Cause cause) {
        BatchGroup counts = Objects.requireNonNull(stretch);
        counts.dropped += passes;
        // A failed call, and the want of a copy, have been said where they happened.
        boolean said = cause == Cause.CALL_FAILED || (cause == Cause.FRAME_FULL && copy == null && room > 0);
        if (passes > 0 && cause != null && !said) {
            counts.causes.add(cause);
        }
    }
}
