package io.gpupass.vulkan.submit;

import io.gpupass.frames.Cause;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingSubmit;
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
    PendingSubmit submit;
    int lastBatch;
    private long serial;
    private @Nullable PendingRead read;
    int passes;
    boolean endsFrame;

    BatchGroup(PendingSubmit submit) {
        this.submit = submit;
    }

    /** Reuses the group for a submit, which is held until {@link #commit} or {@link #rollBack}. */
    void begin(PendingSubmit newSubmit, int batch, long newSerial) {
        submit = newSubmit;
        lastBatch = batch;
        serial = newSerial;
        recordings.clear();
        read = null;
        passes = 0;
        endsFrame = false;
    }

    /** Counts a run of the recording. Returns why its timestamps will be unusable, or null if they can be read. */
    @Nullable
    Cause add(Recording recording) {
        recordings.add(recording);
        passes += recording.passes;
        if (recording.hasUncountedWork) {
            submit.noteUnseenBuffer();
        }
        return recording.startRun();
    }

    void readWith(PendingRead newRead) {
        read = newRead;
        newRead.holdQueries(1);
        submit.reserve(newRead.passRows);
    }

    void spoilIfReading(Recording recording, boolean sameQueue, Cause cause) {
        if (read != null) {
            read.spoilIfReading(recording, sameQueue, cause);
        }
    }

    void commit(Frames frames, QueueReads reads, long nowNanos) {
        frames.submitted(submit, passes, nowNanos);
        if (read != null) {
            reads.submitted(read, submit, serial);
        }
        if (endsFrame) {
            frames.end(nowNanos);
        } else if (submit.hasWork()) {
            frames.worked(passes, nowNanos);
        }
        frames.release(submit);
    }

    void rollBack(Frames frames, QueueReads reads) {
        PendingRead unused = read;
        if (unused != null) {
            unused.holdQueries(-1);
            reads.giveBack(unused);
        }
        recordings.forEach(Recording::cancelRun);
        frames.cancel(submit);
    }
}
