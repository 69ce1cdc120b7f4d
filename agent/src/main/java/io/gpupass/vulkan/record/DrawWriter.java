package io.gpupass.vulkan.record;

import static java.util.Objects.requireNonNull;

import io.gpupass.draws.DrawCursor;
import io.gpupass.draws.DrawSampler;
import io.gpupass.draws.SampleCounter;
import io.gpupass.model.PassKind;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceDraws;
import io.gpupass.vulkan.driver.DeviceTraits;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.VulkanCause;
import org.jspecify.annotations.Nullable;

/**
 * Writes the timestamps that the sampler of draws asks for into one command buffer, where they are allowed.
 *
 * <p>No reset may be recorded inside a pass. So queries are reset from the host where that is possible, once a draw
 * needs them and again before each further run. Otherwise the buffer resets some before each pass, in case a draw needs them.
 */
final class DrawWriter implements DrawCursor.Wing {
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
    private final TrackedBuffer buffer;
    private final Queries samples;
    private final SampleCounter counter = new SampleCounter();
    private final DrawCursor cursor;

    /** The kind of the pass that is open. It is null if there is none, or if its draws cannot be sampled. */
    private @Nullable PassKind kind;

    /** True if the recording is expected to be submitted in many frames. */
    private boolean resubmitted;

    private long descriptorBinds;

    DrawWriter(DeviceContext device, DeviceDraws shared, TrackedBuffer buffer) {
        this.device = device;
        this.shared = shared;
        this.buffer = buffer;
        samples = buffer.recording.samples;
        cursor = new DrawCursor(shared.sampler, this, counter);
    }

    /** {@code lastSubmits} is how often the buffer's last recording ran. */
    void begin(boolean oneTime, int lastSubmits) {
        kind = null;
        resubmitted = !oneTime && !(lastSubmits > 0 ? lastSubmits == 1 : shared.runsOnce(buffer.secondary));
        cursor.begin(resubmitted);
        // The host may reset the queries for another submit only once the last results have been read. Only an event
        // tells that early enough: even where reads are direct, one may be in line behind a copy.
        DeviceTraits traits = device.traits;
        boolean canResetAgain = (!resubmitted || buffer.secondary) && traits.events();
        samples.begin(
                buffer.handle, traits.hostReset() && !buffer.recording.simultaneous && (oneTime || canResetAgain));
    }

    /** Call before a render pass that may be timed begins, and before its first timestamp. */
    void beginPass(boolean viewsKnown) {
        if (!viewsKnown) {
            device.health.say(VulkanCause.DRAWS_UNSEEN_PASS);
            return;
        }
        int ample = resubmitted ? RESUBMITTED_RUN : 2 * shared.sampler.stretch();
        int wanted = buffer.pool.leases.pools.timestampPools < FEW_POOLS ? ample : STRETCH_RUN;
        if (!samples.fromHost && left() <= wanted / 2) {
            lease(wanted);
        }
        kind = PassKind.RENDER;
    }

    /** Call when the buffer continues a pass that began elsewhere. It then had no place to reset its queries. */
    void continuePass(boolean timed) {
        if (buffer.secondary && buffer.recording.simultaneous) {
            device.health.say(VulkanCause.DRAWS_SIMULTANEOUS);
        } else if (timed && !samples.fromHost) {
            device.health.say(VulkanCause.DRAWS_NO_RESET);
        } else if (timed) {
            kind = PassKind.RENDER;
        }
    }

    /** Call before a draw. */
    void draw(long vertices, long instances) {
        if (kind == PassKind.RENDER) {
            counter.size(vertices, instances, SampleCounter.UNKNOWN_MODE);
            work(PassKind.RENDER);
        }
    }

    /** Every bind counts as a change, since the same sets may come with other offsets or contents. */
    void bindDescriptors() {
        counter.boundTexture(++descriptorBinds);
    }

    /** Call before a dispatch of a pass that is timed. */
    void dispatch(PassKind passKind) {
        kind = passKind;
        work(passKind);
    }

    private void work(PassKind passKind) {
        counter.boundPipeline(buffer.programs.pipeline(passKind));
        cursor.draw();
    }

    /** Call before the end of a subpass, and before work in a pass that is not a draw. */
    void pause() {
        cursor.pause();
    }

    /** Call before the end of a pass or of the buffer. */
    void leave() {
        cursor.pause();
        kind = null;
    }

    /** Leases more queries if two timestamps are not left and a reset is possible here. */
    @Override
    public boolean hasTwoStamps() {
        if (left() < 2 && (samples.fromHost || kind != PassKind.RENDER)) {
            lease(samples.run == null ? FIRST_RUN : Math.min(2 * samples.count + 2, RESUBMITTED_RUN));
        }
        if (left() < 2) {
            device.health.say(VulkanCause.DRAWS_NO_QUERIES);
        }
        return left() >= 2;
    }

    @Override
    public int stamp() {
        int stamp = samples.stamp(false);
        if (device.traits.defersTimestamps()) {
            // Lavapipe delays a timestamp until the next draws are done. A second one, never read, prevents that.
            QueryRun run = requireNonNull(samples.run);
            device.gpu.writeTimestamp(buffer.handle, false, run.pool.handle, run.nextQuery() - run.stride / 2);
        }
        if (kind != PassKind.RENDER) {
            device.gpu.flushTimestamp(buffer.handle);
        }
        return stamp;
    }

    @Override
    public String pipeline() {
        return buffer.programs.name(requireNonNull(kind), shared.names);
    }

    @Override
    public void sample(int beginStamp, int endStamp, int node, long turn, long counts, long sizes) {
        Step sample = buffer.recording.add(Step.Type.SAMPLE);
        sample.begin = beginStamp;
        sample.end = endStamp;
        sample.node = node;
        sample.turn = turn;
        sample.counts = counts;
        sample.sizes = sizes;
    }

    private int stride() {
        return shared.mostViews.get() * (device.traits.defersTimestamps() ? 2 : 1);
    }

    private int left() {
        return samples.run == null || samples.run.stride < stride() ? 0 : samples.left();
    }

    private void lease(int stamps) {
        int stride = stride();
        int size = Math.min(stamps * stride, buffer.pool.leases.pools.queries);
        if (size >= 2 * stride && samples.count < MAX_STAMPS) {
            samples.lease(QueryType.TIMESTAMP, size, stride, MAX_POOLS);
        }
    }
}
