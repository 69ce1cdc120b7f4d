package io.gpupass.vulkan.record;

import io.gpupass.draws.DrawSampler;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceDraws;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Leases, resets and writes the queries for one command buffer's draws. They belong to a {@link Recording} of their own,
 * so that they take nothing from the passes.
 *
 * <p>No reset may be recorded inside a pass. So queries are reset from the host where that is possible, once a draw
 * needs them and again before each further run. Otherwise the buffer resets some before each pass, in case a draw needs them.
 */
final class DrawStamper {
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
    private @Nullable QueryRun run;
    private boolean fromHost;
    private boolean starved;

    DrawStamper(DeviceContext device, DeviceDraws shared, HostPool pool) {
        this.device = device;
        this.shared = shared;
        this.pool = pool;
    }

    void begin(boolean resetsFromHost) {
        fromHost = resetsFromHost;
        run = null;
        starved = false;
    }

    boolean resetsFromHost() {
        return fromHost;
    }

    /** Call before a render pass begins. */
    void reserve(Object commands, Recording recording, boolean resubmitted) {
        int wanted = resubmitted && pool.leases.pools.count() < FEW_POOLS ? RESUBMITTED_RUN : STRETCH_RUN;
        if (!fromHost && left() <= wanted / 2) {
            lease(commands, recording, wanted);
        }
    }

    /** Leases more if two timestamps are not left and a reset is possible here. */
    boolean hasTwo(Object commands, Recording recording, boolean insidePass) {
        if (left() < 2 && (fromHost || !insidePass)) {
            Recording samples = recording.samples();
            lease(
                    commands,
                    recording,
                    samples == null ? FIRST_RUN : Math.min(2 * samples.stamps() + 2, RESUBMITTED_RUN));
        }
        return left() >= 2;
    }

    int stamp(Object commands, Recording recording) {
        QueryRun current = Objects.requireNonNull(run);
        int query = current.first + current.stamps++ * current.stride;
        device.gpu.writeTimestamp(commands, false, current.pool.timestamps, query);
        if (device.traits.defersTimestamps()) {
            // Lavapipe delays a timestamp until the next draws are done. A second one, never read, prevents that.
            device.gpu.writeTimestamp(commands, false, current.pool.timestamps, query + current.stride / 2);
        }
        return Objects.requireNonNull(recording.samples()).stamps++;
    }

    private int stride() {
        return shared.queriesPerStamp() * (device.traits.defersTimestamps() ? 2 : 1);
    }

    private int left() {
        return run == null || run.stride < stride() ? 0 : run.reset / run.stride - run.stamps;
    }

    private void lease(Object commands, Recording recording, int stamps) {
        Recording samples = recording.samples();
        int stride = stride();
        int size = Math.min(stamps * stride, pool.leases.pools.queries);
        starved |= size < 2 * stride || (samples != null && samples.stamps() >= MAX_STAMPS);
        QueryRun leased = starved ? null : pool.leases.lease(size, MAX_POOLS);
        if (leased == null) {
            starved = true;
            return;
        }
        if (samples == null) {
            samples = pool.leases.newRecording();
            recording.samples = samples;
        }
        leased.begin(size, stride);
        samples.runs.add(leased);
        if (fromHost) {
            device.gpu.resetQueriesOnHost(leased.pool.timestamps, leased.first, size);
            samples.resetOnce = true;
        } else {
            device.gpu.resetQueries(commands, leased.pool.timestamps, leased.first, size);
        }
        run = leased;
    }
}
