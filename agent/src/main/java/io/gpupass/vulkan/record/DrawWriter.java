package io.gpupass.vulkan.record;

import static java.util.Objects.requireNonNull;

import io.gpupass.draws.DrawCursor;
import io.gpupass.draws.DrawSampler;
import io.gpupass.draws.SampleCounter;
import io.gpupass.model.PassKind;
import io.gpupass.vulkan.driver.BoundPrograms;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceDraws;
import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.VulkanCause;
import org.jspecify.annotations.Nullable;

/**
 * Writes the timestamps that the sampler of draws asks for into one command buffer, where they are allowed. Their queries belong to a {@link Recording} of their own, so that they take nothing from the passes.
 *
 * <p>No reset may be recorded inside a pass. So queries are reset from the host where that is possible, once a draw
 * needs them and again before each further run. Otherwise the buffer resets some before each pass, in case a draw needs them.
 */
public final class DrawWriter implements DrawCursor.Wing {
    /** The most timestamps in one recording. */
    private static final int MAX_STAMPS = 1_024;

    private static final int FIRST_RUN = 8;

    /** A stretch of draws needs no more, even if each of them is a pass of its own. */
    private static final int STRETCH_RUN = 2 * DrawSampler.STRETCH;

    /** A resubmitted recording samples all its draws. While the device has few pools, a pass gets this many timestamps. */
    private static final int RESUBMITTED_RUN = 256;

    private static final int FEW_POOLS = 8;

    /** Draws use only this many of the device's pools, so the others are left to the passes. */
    private static final int MAX_POOLS = 28;

    private final DeviceContext device;
    private final DeviceDraws shared;
    private final HostPool pool;
    private final SampleCounter counter = new SampleCounter();
    private final DrawCursor cursor;
    private final BoundPrograms programs;

    /** The host's object for the buffer, and what is being recorded into it. Both are null between recordings. */
    private @Nullable Object commands;

    private @Nullable Recording recording;

    /** The kind of the pass that is open. It is null if there is none, or if its draws cannot be sampled. */
    private @Nullable PassKind kind;

    private @Nullable QueryRun run;
    private boolean fromHost;
    private boolean starved;
    private boolean secondary;
    private boolean reusable;

    /** True if the recording is expected to be submitted in many frames. */
    private boolean resubmitted;

    private boolean hasHistory;
    private boolean ranOnce;
    private long descriptorBinds;

    DrawWriter(DeviceContext device, DeviceDraws shared, HostPool pool, BoundPrograms programs) {
        this.programs = programs;
        this.device = device;
        this.shared = shared;
        this.pool = pool;
        cursor = new DrawCursor(shared.sampler, this, counter);
    }

    void allocated(boolean isSecondary) {
        secondary = isSecondary;
        hasHistory = false;
    }

    public boolean isSecondary() {
        return secondary;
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
        fromHost = traits.hostReset() && !begun.simultaneous && (oneTime || canResetAgain);
        run = null;
        starved = false;
    }

    /** The host has discarded a recording. */
    void discarded(Recording old) {
        cursor.begin(false);
        if (old.submits > 0) {
            hasHistory = true;
            ranOnce = old.submits == 1;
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
            int ample = resubmitted ? RESUBMITTED_RUN : 2 * shared.sampler.stretch();
            int wanted = pool.leases.pools.count < FEW_POOLS ? ample : STRETCH_RUN;
            if (!fromHost && left() <= wanted / 2) {
                lease(hostCommands, wanted);
            }
            kind = PassKind.RENDER;
        }
    }

    /** Call when the buffer continues a pass that began elsewhere. It then had no place to reset its queries. */
    void continuePass(boolean timed) {
        if (secondary && recording != null && recording.simultaneous) {
            device.health.say(VulkanCause.DRAWS_SIMULTANEOUS);
        } else if (timed && !fromHost) {
            device.health.say(VulkanCause.DRAWS_NO_RESET);
        } else if (timed) {
            kind = PassKind.RENDER;
        }
    }

    /** Call before a draw. */
    public void draw(Object hostCommands, long vertices, long instances) {
        if (kind == PassKind.RENDER) {
            counter.size(vertices, instances, SampleCounter.UNKNOWN_MODE);
            work(hostCommands, PassKind.RENDER);
        }
    }

    /** Every bind counts as a change, since the same sets may come with other offsets or contents. */
    void bindDescriptors() {
        counter.boundTexture(++descriptorBinds);
    }

    /** Call before a dispatch of a pass that is timed. */
    void dispatch(Object hostCommands, PassKind passKind) {
        kind = passKind;
        work(hostCommands, passKind);
    }

    private void work(Object hostCommands, PassKind passKind) {
        use(hostCommands);
        counter.boundPipeline(programs.pipeline(passKind));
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

    /** Leases more queries if two timestamps are not left and a reset is possible here. */
    @Override
    public boolean hasTwoStamps() {
        if (left() < 2 && (fromHost || kind != PassKind.RENDER)) {
            Recording samples = requireNonNull(recording).samples;
            lease(
                    requireNonNull(commands),
                    samples == null ? FIRST_RUN : Math.min(2 * samples.stamps + 2, RESUBMITTED_RUN));
        }
        if (left() < 2) {
            device.health.say(VulkanCause.DRAWS_NO_QUERIES);
        }
        return left() >= 2;
    }

    @Override
    public int stamp() {
        Object into = requireNonNull(commands);
        QueryRun current = requireNonNull(run);
        int query = current.first + current.stamps++ * current.stride;
        device.gpu.writeTimestamp(into, false, current.pool.timestamps, query);
        if (device.traits.defersTimestamps()) {
            // Lavapipe delays a timestamp until the next draws are done. A second one, never read, prevents that.
            device.gpu.writeTimestamp(into, false, current.pool.timestamps, query + current.stride / 2);
        }
        if (kind != PassKind.RENDER) {
            device.gpu.flushTimestamp(into);
        }
        return requireNonNull(requireNonNull(recording).samples).stamps++;
    }

    @Override
    public String pipeline() {
        return programs.name(requireNonNull(kind), shared.names);
    }

    @Override
    public void sample(int beginStamp, int endStamp, int node, long turn, long counts, long sizes) {
        Step sample = requireNonNull(recording).add(Step.Type.SAMPLE);
        sample.begin = beginStamp;
        sample.end = endStamp;
        sample.node = node;
        sample.turn = turn;
        sample.counts = counts;
        sample.sizes = sizes;
    }

    private int stride() {
        return shared.queriesPerStamp() * (device.traits.defersTimestamps() ? 2 : 1);
    }

    private int left() {
        return run == null || run.stride < stride() ? 0 : run.reset / run.stride - run.stamps;
    }

    private void lease(Object hostCommands, int stamps) {
        Recording owner = requireNonNull(recording);
        Recording samples = owner.samples;
        int stride = stride();
        int size = Math.min(stamps * stride, pool.leases.pools.queries);
        starved |= size < 2 * stride || (samples != null && samples.stamps >= MAX_STAMPS);
        QueryRun leased = starved ? null : pool.leases.lease(size, MAX_POOLS);
        if (leased == null) {
            starved = true;
            return;
        }
        if (samples == null) {
            samples = pool.leases.newRecording();
            owner.samples = samples;
        }
        leased.begin(size, stride);
        samples.runs.add(leased);
        if (fromHost) {
            device.gpu.resetQueriesOnHost(leased.pool.timestamps, leased.first, size);
            samples.resetOnce = true;
        } else {
            device.gpu.resetQueries(hostCommands, leased.pool.timestamps, leased.first, size);
        }
        run = leased;
    }
}
