package io.gpupass.bench.hooks;

import static java.util.Objects.requireNonNull;

import io.gpupass.bench.workload.Renderer;
import io.gpupass.vulkan.record.TrackedBuffer;
import io.gpupass.vulkan.submit.Queues;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A thread with a queue, and a command pool and buffer for each frame in flight. It makes the calls that the hooks make. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up.
public class HostThread {
    private static final int SETTLING_RECORDINGS = 30;

    private final long[] pools = new long[Renderer.IN_FLIGHT];
    private final OneBuffer[] submits = new OneBuffer[Renderer.IN_FLIGHT];
    private SharedDevice device;
    private long queue;
    private int slot;
    private long recordedPasses;
    private long timestamps;

    @Setup
    public void create(SharedDevice shared) {
        device = shared;
        queue = device.gpu.newHandle();
        device.capture.queues.queueGot(queue, 0);
        for (int i = 0; i < pools.length; i++) {
            pools[i] = device.gpu.newHandle();
            submits[i] = new OneBuffer(device.gpu.newHandle());
            device.capture.buffers.poolCreated(pools[i], 0, false);
            device.capture.buffers.allocated(pools[i], submits[i].handle(), false);
        }
        // The stack walks of the first recordings happen here: JMH itself comes by two ways, taking turns.
        for (int i = 0; i < SETTLING_RECORDINGS; i++) {
            record();
        }
    }

    void record() {
        slot = (slot + 1) % pools.length;
        device.capture.buffers.poolReset(pools[slot]);
        device.capture.buffers.begin(submits[slot].handle(), true, false, false);
        recorder().programs.bindPipeline(0, device.pipeline);
        for (int pass = 0; pass < device.passes; pass++) {
            if (device.labelled) {
                recorder().beginLabel(device.labels[pass]);
            }
            TrackedBuffer recorder = recorder();
            recorder.attachments.classic(device.renderPass, device.framebuffer);
            recorder.beginPass(true, false, false);
            recorder().endPass();
            if (device.labelled) {
                recorder().endLabel();
            }
        }
        TrackedBuffer ended = recorder();
        ended.end();
        timestamps += ended.recording.stamps.count;
        recordedPasses += device.passes;
    }

    /** Each submit also harvests the one before. */
    void submit() {
        Queues queues = device.capture.queues;
        if (queues.submitting(queue, submits[slot])) {
            queues.submitted(queue, true);
        }
        device.drain(1);
    }

    @TearDown
    public void checkEveryPassWasStamped() {
        if (timestamps != 2 * recordedPasses) {
            throw new IllegalStateException(timestamps + " timestamps for " + recordedPasses + " passes");
        }
    }

    /** Every hook looks its buffer up anew. */
    private TrackedBuffer recorder() {
        return requireNonNull(device.capture.buffers.recording(submits[slot].handle()));
    }
}
