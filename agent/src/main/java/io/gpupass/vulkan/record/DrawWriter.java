package io.gpupass.vulkan.record;

import static java.util.Objects.requireNonNull;

import io.gpupass.draws.DrawCursor;
import io.gpupass.model.PassKind;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceDraws;
import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.pipelines.BoundPrograms;
import org.jspecify.annotations.Nullable;

/** Joins one command buffer to the sampler of draws. It knows where in the buffer a timestamp of a draw may stand. */
public final class DrawWriter {
    private final DeviceContext device;
    private final DeviceDraws shared;
    private final DrawStamper stamper;
    private final DrawCursor cursor;
    private final BoundPrograms programs;

    /** The host's object for the buffer, and what is being recorded into it. Both are null between recordings. */
    private @Nullable Object commands;

    private @Nullable Recording recording;

    /** The kind of the pass that is open. It is null if there is none, or if its draws cannot be sampled. */
    private @Nullable PassKind kind;

    private boolean secondary;
    private boolean reusable;

    /** True if the recording is expected to be submitted in many frames. */
    private boolean resubmitted;

    private boolean hasHistory;
    private boolean ranOnce;

    DrawWriter(DeviceContext device, DeviceDraws shared, HostPool pool, BoundPrograms programs) {
        this.programs = programs;
        this.device = device;
        this.shared = shared;
        stamper = new DrawStamper(device, shared, pool);
        cursor = new DrawCursor(shared.sampler, new Stamps());
    }

    void allocated(boolean isSecondary) {
        secondary = isSecondary;
        hasHistory = false;
    }

    public boolean isSecondary() {
        return secondary;
    }

    /** Returns true if the open recording is known to be made through this object of the host's. */
    public boolean isWritingTo(Object hostCommands) {
        return commands == hostCommands;
    }

    void begin(Recording begun, boolean oneTime) {
        recording = begun;
        reusable = !oneTime;
        resubmitted = reusable && !(hasHistory ? ranOnce : shared.runsOnce(secondary));

        cursor.begin(resubmitted);
        // The host may reset the queries for another submit only once the last results have been read. Only an event
        // or a direct read tells that early enough.
        DeviceTraits traits = device.traits;
        boolean canResetAgain = (!resubmitted || secondary) && (traits.events() || traits.readsDirectly());
        stamper.begin(traits.hostReset() && !begun.isSimultaneous() && (oneTime || canResetAgain));
    }

    /** The host has discarded a recording. */
    void discarded(Recording old) {
        cursor.begin(false);
        if (old.submits() > 0) {
            hasHistory = true;
            ranOnce = old.submits() == 1;
            if (reusable) {
                shared.noteRuns(secondary, ranOnce);
            }
        }
        commands = null;
        recording = null;
        kind = null;
    }

    /** Call before a render pass begins, and before its first timestamp. */
    void beginPass(Object hostCommands, boolean timed, boolean viewsKnown) {
        leave(hostCommands);
        if (timed && !viewsKnown) {
            device.health.say(VulkanCause.DRAWS_UNSEEN_PASS);
        } else if (timed && recording != null) {
            stamper.reserve(hostCommands, recording, resubmitted);
            kind = PassKind.RENDER;
        }
    }

    /** Call when the buffer continues a pass that began elsewhere. It then had no place to reset its queries. */
    void continuePass(boolean timed) {
        if (secondary && recording != null && recording.isSimultaneous()) {
            device.health.say(VulkanCause.DRAWS_SIMULTANEOUS);
        } else if (timed && !stamper.resetsFromHost()) {
            device.health.say(VulkanCause.DRAWS_NO_RESET);
        } else if (timed) {
            kind = PassKind.RENDER;
        }
    }

    /** Call before a draw. */
    public void draw(Object hostCommands) {
        if (kind == PassKind.RENDER) {
            use(hostCommands);
            cursor.draw();
        }
    }

    /** Call before a dispatch of a pass that is timed. */
    void dispatch(Object hostCommands, PassKind passKind) {
        kind = passKind;
        use(hostCommands);
        cursor.draw();
    }

    /** Call before the end of a subpass, and before work in a pass that is not a draw. */
    public void pause(Object hostCommands) {
        use(hostCommands);
        cursor.pause();
    }

    /** Call before the end of a pass or of the buffer. */
    public void leave(Object hostCommands) {
        pause(hostCommands);
        kind = null;
    }

    /** Call before per-tile execution begins (10640). */
    public void beginTiles(Object hostCommands) {
        leave(hostCommands);
        device.health.say(VulkanCause.DRAWS_PER_TILE);
    }

    /** The test is cheaper than the garbage collector's write barrier, and this runs for every draw. */
    private void use(Object hostCommands) {
        if (commands != hostCommands) {
            commands = hostCommands;
        }
    }

    private final class Stamps implements DrawCursor.Wing {
        @Override
        public boolean hasTwoStamps() {
            boolean has = stamper.hasTwo(requireNonNull(commands), requireNonNull(recording), kind == PassKind.RENDER);
            if (!has) {
                device.health.say(VulkanCause.DRAWS_NO_QUERIES);
            }
            return has;
        }

        @Override
        public int stamp() {
            int stamp = stamper.stamp(requireNonNull(commands), requireNonNull(recording));
            if (kind != PassKind.RENDER) {
                device.gpu.flushTimestamp(commands);
            }
            return stamp;
        }

        @Override
        public String pipeline() {
            return programs.name(requireNonNull(kind), shared.names);
        }

        @Override
        public void sample(int beginStamp, int endStamp, int node, long turn) {
            Step sample = requireNonNull(recording).add(Step.Type.SAMPLE);
            sample.begin = beginStamp;
            sample.end = endStamp;
            sample.node = node;
            sample.turn = turn;
        }
    }
}
