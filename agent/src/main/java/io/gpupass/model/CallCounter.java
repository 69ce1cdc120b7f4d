package io.gpupass.model;

/** Counts what {@link Calls} reports. It is mutable and reused, because host threads fill it and must not allocate. */
public final class CallCounter {
    /** False if the options leave some of the calls unseen. The counts then mean nothing. */
    public boolean isComplete;

    public long draws;
    public long dispatches;
    public long pipelines;
    public long textures;
    public long uploads;
    public long uploadedBytes;
    public long readbacks;

    public void upload(long bytes) {
        uploads++;
        uploadedBytes += bytes;
    }

    public void add(CallCounter other) {
        isComplete |= other.isComplete;
        draws += other.draws;
        dispatches += other.dispatches;
        pipelines += other.pipelines;
        textures += other.textures;
        uploads += other.uploads;
        uploadedBytes += other.uploadedBytes;
        readbacks += other.readbacks;
    }

    /** Adds the other's counts, and lets it count on from zero. */
    public void take(CallCounter other) {
        add(other);
        boolean wasComplete = other.isComplete;
        other.clear();
        other.isComplete = wasComplete;
    }

    public void clear() {
        isComplete = false;
        draws = 0;
        dispatches = 0;
        pipelines = 0;
        textures = 0;
        uploads = 0;
        uploadedBytes = 0;
        readbacks = 0;
    }

    public Calls ofOneFrame() {
        return isComplete
                ? new Calls(1, draws, dispatches, pipelines, textures, uploads, uploadedBytes, readbacks)
                : Calls.NONE;
    }
}
