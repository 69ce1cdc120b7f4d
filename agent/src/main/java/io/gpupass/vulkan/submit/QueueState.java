package io.gpupass.vulkan.submit;

import io.gpupass.frames.Cause;
import io.gpupass.naming.labels.LabelStack;
import io.gpupass.naming.labels.Labels;
import io.gpupass.vulkan.driver.QueueFamily;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.record.Recording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is known of one of the host's queues: its family, its open label regions, and the submit that its {@link Planner} has in progress. */
final class QueueState {
    private final int index;
    final List<QueueState> all;
    final QueueReads reads;

    /** Regions opened in command buffers. They balance on the queue, not within a buffer (01912). */
    final LabelStack bufferRegions;

    final LabelStack queueRegions;

    /** The first {@code groupCount} are the groups of the submit in progress. */
    final List<BatchGroup> groups = new ArrayList<>();

    int groupCount;

    /** True if the submit in progress has a recording that may still be running on another queue. */
    boolean overlapsOtherQueue;

    /** The serial of the latest group of batches. */
    long serial;

    /** Null for a queue that the host got before the agent was attached, until a submit shows it. */
    @Nullable
    QueueFamily family;

    private boolean sharesFamily;

    /** The host's object for the queue, for the last fence when the device is destroyed. */
    @Nullable
    Object hostQueue;

    /** {@code all} is the list of the device's queues, to which the caller adds this one. */
    QueueState(List<QueueState> all, Labels labels, QueueReads reads) {
        this.all = all;
        index = all.size();

        this.reads = reads;
        bufferRegions = new LabelStack(labels);

        queueRegions = new LabelStack(labels);
    }

    void setFamily(@Nullable QueueFamily newFamily) {
        family = newFamily;
        for (QueueState other : all) {
            if (other != this
                    && newFamily != null
                    && other.family != null
                    && other.family.index() == newFamily.index()) {
                other.sharesFamily = true;
                sharesFamily = true;
            }
        }
    }

    /**
     * Notes that a simultaneous-use recording runs here. Returns true if it may still be running on another queue,
     * whose results from it are then spoiled as well.
     */
    boolean runSimultaneous(Recording recording, boolean isRead) {
        boolean overlaps = false;
        for (int i = 0; i < all.size(); i++) {
            QueueState other = all.get(i);
            if (other != this && other.mayBeRunning(recording)) {
                other.spoilReadsOf(recording, false, VulkanCause.TWO_QUEUES);
                other.reads.fences.request();
                overlaps = true;
            }
        }
        recording.ranOn(index, serial);
        // If this run is not read, only a fence can tell another queue of the family that it is over.
        if (overlaps || (!isRead && sharesFamily)) {
            reads.fences.request();
        }
        overlapsOtherQueue |= overlaps;
        return overlaps;
    }

    /** Returns true if all of the agent's work on this queue is complete by the deadline. */
    boolean awaitOwnWork(long deadlineNanos) {
        Object queue = hostQueue;
        return queue == null || reads.awaitAll(queue, serial, deadlineNanos);
    }

    private boolean mayBeRunning(Recording recording) {
        // A run with a serial beyond the queue's own belongs to a submit that failed.
        return !reads.isComplete(Math.min(recording.lastRunOn(index), serial));
    }

    /** Another run, on this queue or not, is about to write the queries of the recording. */
    void spoilReadsOf(Recording recording, boolean sameQueue, Cause cause) {
        reads.spoilReadsOf(recording, sameQueue, cause);
        for (int i = 0; i < groupCount; i++) {
            groups.get(i).spoilIfReading(recording, sameQueue, cause);
        }
    }
}
