package io.gpupass.vulkan;

import io.gpupass.naming.labels.LabelStack;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the host's queues. Serials count its stretches of batches, which complete in order. */
final class QueueState {
    /** A fence of ours, which proves all up to its serial complete. */
    static final class Fence {
        final long handle;
        long serial;

        Fence(long handle) {
            this.handle = handle;
        }
    }

    final int index;

    /** Regions balance on the queue, not in a command buffer (01912). */
    final LabelStack bufferRegions;

    final LabelStack regionsBeforeSubmit;
    final LabelStack queueRegions;

    /** The submit that the host is making, in order. */
    final List<BatchGroup> stretches = new ArrayList<>();

    final List<Recording> planned = new ArrayList<>();
    int stretchCount;
    long submitNanos;

    final ArrayDeque<Copy> idle = new ArrayDeque<>();
    final ArrayDeque<Copy> unread = new ArrayDeque<>();

    /** Read, but pending for all that Vulkan promises, until a fence says otherwise. */
    final ArrayDeque<Copy> spent = new ArrayDeque<>();

    final ArrayDeque<Fence> fences = new ArrayDeque<>();
    final ArrayDeque<Fence> idleFences = new ArrayDeque<>();

    /** Null for a queue that was got unseen, until its use gives it away. */
    @Nullable
    QueueFamily family;

    /** The host's object for the queue, for the last fence when the device is destroyed. */
    @Nullable
    Object queue;

    long serial;
    long completedSerial;
    long fencedSerial;
    int copies;
    int copiesSinceFence;
    boolean wantsFence;

    /** Whether the host has another queue that can run the same command buffers. */
    boolean sharesFamily;

    QueueState(int index, DeviceContext device) {
        this.index = index;
        bufferRegions = new LabelStack(device.labels);
        regionsBeforeSubmit = new LabelStack(device.labels);
        queueRegions = new LabelStack(device.labels);
    }

    /** Another queue is to write the recording's queries. */
    void taintCopiesOf(Recording recording) {
        for (Copy copy : unread) {
            copy.tainted |= copy.reads(recording);
        }
        for (int i = 0; i < stretchCount; i++) {
            Copy planned = stretches.get(i).copy;
            if (planned != null) {
                planned.tainted |= planned.reads(recording);
            }
        }
    }

    BatchGroup addStretch(PendingFrame frame) {
        if (stretchCount == stretches.size()) {
            stretches.add(new BatchGroup(frame));
        }
        BatchGroup stretch = stretches.get(stretchCount++);
        stretch.reset(frame);
        return stretch;
    }
}
