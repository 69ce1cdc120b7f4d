package io.gpupass.vulkan.submit;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.model.DrawSample;
import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.stream.RawPasses;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceDraws;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.record.Queries;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.Step;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the recordings of a {@link BatchGroup} in the order in which they will run on one queue. It follows their
 * labels, names each pass, and enters it in the group's submit.
 */
@SuppressWarnings("NullAway.Init") // It has a group from begin() on, and a pass whenever it has an entry.
final class Replay {
    private static final String DISPATCHES = "<consecutive dispatches>";
    private static final String TRANSFERS = "<consecutive transfers>";

    /** Regions opened in command buffers. They balance on the queue, not within a buffer (01912). */
    final LabelStack bufferRegions;

    final LabelStack queueRegions;
    private final DeviceContext device;
    private final QueueReads queue;
    private BatchGroup group;
    private RawPasses raw;

    // The room that is left: for passes and parts in the frame, and for timestamps of passes and draws in the group.
    private int room;
    private int stampRoom;
    private int sampleRoom;

    // The last pass: its entry, the step that began it, and the sums of that and of the steps that were merged into it.
    private int entry;
    private Step pass;
    private int commands;
    private long workgroups;

    /** The first word of the recording that the last pass began in, which tells one command buffer from another. */
    private int bufferWord;

    /** True if the last pass is suspended, and its end has not come yet. */
    private boolean suspended;

    /** True for as long as the next pass may still be merged into the last. */
    private boolean mayMerge;

    /** True while the last pass is the one that is running, so that samples of draws belong to it. */
    private boolean running;

    Replay(DeviceContext device, QueueReads queue) {
        this.device = device;
        this.queue = queue;
        bufferRegions = new LabelStack(device.labels);
        queueRegions = new LabelStack(device.labels);
    }

    /** If the group is not read, the labels are still followed, and the passes are counted as dropped. */
    void begin(BatchGroup newGroup) {
        group = newGroup;
        raw = group.raw;
        room = group.submit.room();
        stampRoom = device.maxStamps;
        sampleRoom = DeviceDraws.MAX_STAMPS;
        bufferWord = Step.NONE;
        suspended = false;
        queueRegions.beginFrame(group.submit.serial());
        bufferRegions.beginFrame(group.submit.serial());
    }

    void runPrimary(Recording recording) {
        mayMerge = false;
        // Only a suspended pass goes on from one primary buffer into the next.
        running = suspended;
        group.submit.calls().add(recording.calls);
        run(recording);
    }

    /** Call also for a buffer of which nothing is known, since it may hold the end of the suspended pass. */
    void dropSuspended() {
        if (suspended) {
            suspended = false;
            running = false;
            raw.truncate(entry);
            group.entries--;
            room++;
            drop(1, VulkanCause.SPLIT_PASS);
        }
    }

    private void run(Recording recording) {
        Cause obstacle = recording.startRun();
        group.passes += recording.passes;
        if (recording.hasUncountedWork) {
            group.submit.noteUnseenBuffer();
        }
        if (recording.dropped > 0) {
            drop(recording.dropped, recording.cause);
        }
        if (obstacle == null && group.isAwaited && recording.stamps.count > 0 && (room > 0 || suspended)) {
            stampRoom = group.include(recording.stamps, stampRoom);
            // A pass has one statistics query at most, and two timestamps or more.
            group.include(recording.statistics, recording.stamps.fetched / 2);
        }
        for (int i = 0, secondaries = 0; i < recording.stepCount; i++) {
            Step step = recording.steps[i];
            switch (step.type) {
                case PUSH -> bufferRegions.push(step.label, step.rule);
                case POP -> bufferRegions.pop();
                case PASS -> {
                    if (!enter(recording, i)) {
                        drop(1, obstacle != null ? obstacle : FrameCause.FRAME_FULL);
                    }
                }
                case RESUMED, TAIL -> resume(recording, step);
                case EXECUTE -> run(recording.secondaries.get(secondaries++));
                case SAMPLE -> {
                    if (running && obstacle == null) {
                        sample(recording, step);
                    }
                }
                case INNER, PART, IGNORED -> {}
            }
        }
    }

    /** Gives the pass at this index an entry, or merges it into the last. Returns false if it is not timed. */
    private boolean enter(Recording recording, int index) {
        dropSuspended();
        Step step = recording.steps[index];
        // Such a driver takes the timestamps of this pass and the one before only when both have ended.
        boolean inseparable = mayMerge
                && step.kind != PassKind.RENDER
                && step.kind == pass.kind
                && !device.traits.driver().stampsAtOnce();
        boolean follows = inseparable || (mayMerge && step.follows);
        mayMerge = false;
        running = false;
        if (!recording.stamps.isFetched(step) || (room == 0 && !follows)) {
            return false;
        }
        int name = name(recording, index);
        boolean merges = follows && step.end != Step.NONE && (inseparable || name == raw.label(entry));
        if (merges) {
            group.passes--;
            if (name != raw.label(entry)) {
                String both = step.kind == PassKind.COMPUTE ? DISPATCHES : TRANSFERS;
                raw.setLabel(entry, device.names.ofPart(device.labels.of(both)));
            }
        } else if (room > 0) {
            pass = step;
            commands = 0;
            workgroups = 0;
            entry = add(recording, step, name);
        } else {
            return false;
        }
        if (recording.statistics.count > 0 || merges) {
            boolean isWhole = !merges || group.hasStatistics(entry);
            group.addStatistics(entry, isWhole ? recording.statistics.word(step.statistic) : Step.NONE);
        }
        extend(recording, step);
        running = true;
        suspended = step.end == Step.NONE;
        mayMerge = !suspended;
        for (int i = index + 1; i < step.partsEnd; i++) {
            Step part = recording.steps[i];
            if (part.type == Step.Type.PART && room == 0) {
                drop(1, FrameCause.FRAME_FULL);
            } else if (part.type == Step.Type.PART) {
                add(recording, part, device.names.ofPart(part.label));
            }
        }
        return true;
    }

    /** Adds the entry of the last pass, or of a part of it. */
    private int add(Recording recording, Step step, int name) {
        Queries stamps = recording.stamps;
        room--;
        group.entries++;
        int added = raw.add(name, pass.kind, queue.index, queue.family.validBits(), step != pass);
        raw.setTicks(added, stamps.firstWord + step.begin, stamps.firstWord + step.end);
        if (bufferWord == stamps.firstWord) {
            raw.markSameBuffer(added);
        }
        bufferWord = stamps.firstWord;
        return added;
    }

    /** Counts the step's work for the last pass, which now ends where the step ends. */
    private void extend(Recording recording, Step step) {
        commands += step.commands;
        workgroups += step.workgroups;
        raw.setCommands(entry, commands, pass.width, pass.height);
        raw.setWorkgroups(entry, workgroups);
        raw.setTicks(entry, raw.beginTick(entry), recording.stamps.firstWord + step.end);
    }

    private void resume(Recording recording, Step step) {
        if (suspended && (step.type == Step.Type.RESUMED || recording.stamps.isFetched(step))) {
            extend(recording, step);
            suspended = step.type == Step.Type.RESUMED;
        } else {
            dropSuspended();
        }
    }

    private void sample(Recording recording, Step step) {
        Queries samples = recording.samples;
        if (samples.fetched == 0) {
            sampleRoom = group.include(samples, sampleRoom);
        }
        if (recording.submits > 1 && step.turn != DrawSample.EVERY_FRAME) {
            device.health.say(VulkanCause.DRAWS_RUN_AGAIN);
        }
        if (samples.isFetched(step)) {
            // If the same draws are measured in every run, they must not stand for other frames as well.
            long turn = recording.submits > 1 ? DrawSample.EVERY_FRAME : step.turn;
            int added = raw.addDraw(step.node, turn, step.counts, step.sizes);
            raw.setTicks(added, samples.firstWord + step.begin, samples.firstWord + step.end);
        } else {
            device.health.say(VulkanCause.DRAWS_NO_QUERIES);
        }
    }

    private int name(Recording recording, int index) {
        Step step = recording.steps[index];
        LabelPath path = bufferRegions.pathUnder(queueRegions.pathUnder(device.labels.root()), step.rule);
        for (int i = index + 1; i < step.partsEnd; i++) {
            if (recording.steps[i].type == Step.Type.INNER) {
                path = device.labels.child(path, recording.steps[i].label);
            }
        }
        return device.names.ofPass(path, step.target, step.site, group.submit.serial());
    }

    private void drop(int passes, @Nullable Cause cause) {
        // A failed call, and the reason why the group is not read, have been logged where they happened.
        boolean said =
                cause == VulkanCause.CALL_FAILED || (cause == FrameCause.FRAME_FULL && !group.isAwaited && room > 0);
        group.submit.dropPasses(passes, said ? null : cause);
    }
}
