package io.gpupass.vulkan.submit;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.model.DrawSample;
import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the recordings of a {@link BatchGroup} in the order in which they will run. It follows their labels,
 * names each pass, and adds a row for it to the group's read.
 */
final class Replay {
    private static final String DISPATCHES = "<consecutive dispatches>";
    private static final String TRANSFERS = "<consecutive transfers>";

    private final DeviceContext device;
    private final QueueState queue;

    private @Nullable BatchGroup group;
    private @Nullable PendingRead read;

    /** How many more rows the frame has room for. */
    private int room;

    /** A suspended pass whose end has not come yet. It is always the read's last row. */
    private @Nullable Row suspended;

    /** The last pass, for as long as the next one may still be merged into it. */
    private @Nullable Row previous;

    /** True while the read's last pass is the one that is running, so that samples of draws belong to it. */
    private boolean inTimedPass;

    /** The recording whose samples were included last, and where they land. */
    private @Nullable Recording sampled;

    private PendingRead.@Nullable Slice sampleSlice;

    Replay(DeviceContext device, QueueState queue) {
        this.device = device;
        this.queue = queue;
    }

    /** Without a read, the labels are still followed, and the passes are counted as dropped. */
    void begin(BatchGroup newGroup, @Nullable PendingRead newRead) {
        group = newGroup;
        read = newRead;
        sampled = null;
        room = newGroup.submit.room();
        queue.queueRegions.beginFrame(newGroup.submit.serial());
        queue.bufferRegions.beginFrame(newGroup.submit.serial());
        suspended = null;
    }

    void run(Recording recording) {
        previous = null;
        // Only a suspended pass goes on from one primary buffer into the next.
        inTimedPass = suspended != null;
        group().submit.calls().add(recording.calls);
        play(recording);
    }

    private void play(Recording recording) {
        Cause obstacle = group().add(recording);
        drop(recording.dropped, recording.cause);
        PendingRead into = read;
        boolean overlaps =
                recording.simultaneous && recording.stamps > 0 && queue.runSimultaneous(recording, into != null);
        if (obstacle == null && overlaps) {
            obstacle = VulkanCause.TWO_QUEUES;
        }
        boolean wanted = obstacle == null && recording.stamps > 0 && (room > 0 || suspended != null);
        PendingRead.Slice slice = into != null && wanted ? into.include(recording) : null;
        Cause cause = obstacle != null ? obstacle : FrameCause.FRAME_FULL;
        for (int i = 0; i < recording.stepCount(); i++) {
            Step step = recording.step(i);
            switch (step.type) {
                case PUSH -> queue.bufferRegions.push(step.label(), step.rule);
                case POP -> queue.bufferRegions.pop();
                case PASS -> pass(recording, step, slice, cause);
                case RESUMED -> {
                    if (suspended != null) {
                        suspended.commands += step.commands;
                    }
                }
                case TAIL -> tail(step, slice);
                case EXECUTE -> play(step.secondary());
                case SAMPLE -> sample(recording, step, obstacle == null);
                case INNER, PART, CANCELLED -> {}
            }
        }
    }

    private void pass(Recording recording, Step step, PendingRead.@Nullable Slice slice, Cause cause) {
        dropSuspended();
        PendingRead into = read;
        inTimedPass = false;
        boolean inseparable = sharesEncoder(step);
        Row before = step.follows || inseparable ? previous : null;
        previous = null;
        if (into == null || slice == null || !slice.covers(step) || (room == 0 && before == null)) {
            drop(1, cause);
            return;
        }
        int name = name(recording, step);
        if (before != null && (before.name == name || inseparable) && step.end != Step.NONE) {
            before.extend(slice, step, before.name == name ? name : consecutive(step.kind));
            group().passes--;
            previous = before;
            inTimedPass = true;
            return;
        }
        if (room == 0) {
            drop(1, cause);
            return;
        }
        room--;
        Row row = into.addRow(slice, step, name, step.kind);
        inTimedPass = true;
        if (step.end == Step.NONE) {
            suspended = row;
        } else {
            previous = row;
            parts(recording, step, into, slice);
        }
    }

    /** {@code readable} is false if this run of the recording leaves no usable timestamps. */
    private void sample(Recording recording, Step step, boolean readable) {
        Recording holder = recording.samples;
        if (!readable || !inTimedPass || read == null || holder == null) {
            return;
        }
        if (recording != sampled || sampleSlice == null) {
            sampled = recording;
            sampleSlice = read.includeSamples(holder);
        }
        long turn = step.turn;
        if (recording.submits > 1 && turn != DrawSample.EVERY_FRAME) {
            // The same draws are measured in every run, so they must not stand for other frames as well.
            turn = DrawSample.EVERY_FRAME;
            device.health.say(VulkanCause.DRAWS_RUN_AGAIN);
        }
        if (sampleSlice.covers(step)) {
            Row row = read.addRow(sampleSlice, step, 0, step.kind);
            row.node = step.node;
            row.turn = turn;
            row.counts = step.counts;
            row.sizes = step.sizes;
        } else {
            device.health.say(VulkanCause.DRAWS_NO_QUERIES);
        }
    }

    private int consecutive(PassKind kind) {
        return device.names.ofPart(device.labels.of(kind == PassKind.COMPUTE ? DISPATCHES : TRANSFERS));
    }

    /** True if the driver takes the timestamps of this pass and the one before only when both have ended. */
    private boolean sharesEncoder(Step pass) {
        return previous != null
                && previous.kind == pass.kind
                && pass.kind != PassKind.RENDER
                && !device.traits.driver().stampsAtOnce();
    }

    private void parts(Recording recording, Step pass, PendingRead into, PendingRead.Slice slice) {
        for (int i = pass.detailsFrom; i < pass.detailsTo; i++) {
            Step part = recording.step(i);
            if (part.type == Step.Type.PART && room == 0) {
                drop(1, FrameCause.FRAME_FULL);
            } else if (part.type == Step.Type.PART) {
                room--;
                into.addRow(slice, part, device.names.ofPart(part.label()), pass.kind);
            }
        }
    }

    private int name(Recording recording, Step pass) {
        LabelPath path = queue.bufferRegions.pathUnder(queue.queueRegions.pathUnder(device.labels.root()), pass.rule);
        for (int i = pass.detailsFrom; i < pass.detailsTo && recording.step(i).type == Step.Type.INNER; i++) {
            path = device.labels.child(path, recording.step(i).label());
        }
        return device.names.ofPass(
                path, pass.target(), pass.site, group().submit.serial());
    }

    private void tail(Step step, PendingRead.@Nullable Slice slice) {
        if (suspended != null && slice != null && step.end != Step.NONE && slice.covers(step)) {
            suspended.endAt(slice, step);
            suspended = null;
        }
        dropSuspended();
    }

    /** Call also for a buffer of which nothing is known, since it may hold the end of the suspended pass. */
    void dropSuspended() {
        if (suspended != null && read != null) {
            suspended = null;
            read.removeLastPass();
            inTimedPass = false;
            room++;
            drop(1, VulkanCause.SPLIT_PASS);
        }
    }

    private void drop(int passes, @Nullable Cause cause) {
        // A failed call, and the reason why there is no read, have been logged where they happened.
        boolean said = cause == VulkanCause.CALL_FAILED || (cause == FrameCause.FRAME_FULL && read == null && room > 0);
        group().submit.dropPasses(passes, said ? null : cause);
    }

    private BatchGroup group() {
        return Objects.requireNonNull(group);
    }
}
