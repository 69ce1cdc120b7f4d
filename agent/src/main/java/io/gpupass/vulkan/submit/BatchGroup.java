package io.gpupass.vulkan.submit;

import io.gpupass.frames.Cause;
import io.gpupass.frames.Drops;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingFrame;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.readback.PendingRead;
import io.gpupass.vulkan.readback.QueueReads;
import io.gpupass.vulkan.record.Recording;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive batches of one submit whose results are read together. A group ends where the host could learn that its
 * work is done, or where a frame ends. It counts for its frame only if the submit succeeds.
 */
final class BatchGroup {
    private final List<Recording> recordings = new ArrayList<>();
    private final Drops drops = new Drops();
    private PendingFrame frame;
    private long serial;
    private @Nullable PendingRead read;
    private int passes;
    private boolean hasWork;
    private boolean endsFrame;

    BatchGroup(PendingFrame frame) {
        this.frame = frame;
    }

    /** Starts afresh, and holds the frame until {@link #commit} or {@link #rollBack}. */
    void begin(PendingFrame newFrame, long newSerial) {
        newFrame.hold();
        frame = newFrame;
        serial = newSerial;
        recordings.clear();
        drops.clear();
        read = null;
        passes = 0;
        hasWork = false;
        endsFrame = false;
    }

    PendingFrame frame() {
        return frame;
    }

    /** True if it has render, compute or ray-tracing passes. */
    boolean hasWork() {
        return hasWork;
    }

    /** Counts a run of the recording. Returns why its timestamps will be unusable, or null if they can be read. */
    @Nullable
    Cause add(Recording recording) {
        recordings.add(recording);
        passes += recording.passes();
        if (recording.hasWork()) {
            hasWork = true;
            frame.markWork();
        }
        if (recording.hasUncountedWork()) {
            frame.noteUnseenBuffer();
        }
        return recording.startRun();
    }

    /** Counts a buffer that the agent has no room to follow as one dropped pass. */
    void addUntrackedBuffer() {
        passes++;
        drop(1, VulkanCause.BUFFERS_FULL);
    }

    /** Two passes that were counted have turned out to be one. */
    void mergePasses() {
        passes--;
    }

    /** The cause is null if it has been logged already. */
    void drop(int count, @Nullable Cause cause) {
        drops.add(count, cause);
    }

    void readWith(PendingRead newRead) {
        read = newRead;
        newRead.retainQueries();
        frame.reserve(newRead.rowCount());
    }

    void spoilIfReading(Recording recording, boolean sameQueue, Cause cause) {
        if (read != null) {
            read.spoilIfReading(recording, sameQueue, cause);
        }
    }

    /** Makes this the last group of its frame. Later work joins the next frame. */
    void endFrame(Frames frames) {
        endsFrame = true;
        frames.detach();
    }

    void commit(Frames frames, QueueReads reads, long submitNanos, long nowNanos) {
        frame.addSubmitted(passes, drops, submitNanos);
        if (hasWork) {
            frames.workSubmitted(submitNanos, nowNanos);
        }
        if (read != null) {
            reads.submitted(read, frame, serial);
        }
        if (endsFrame) {
            frames.end(frame, nowNanos);
        }
        frames.release(frame);
    }

    void rollBack(Frames frames, QueueReads reads) {
        PendingRead unused = read;
        if (unused != null) {
            frame.unreserve(unused.rowCount());
            unused.releaseQueries();
            reads.giveBack(unused);
        }
        recordings.forEach(Recording::cancelRun);
        frames.cancel(frame, endsFrame);
    }
}
