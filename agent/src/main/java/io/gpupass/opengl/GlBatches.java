package io.gpupass.opengl;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.frames.PendingSubmit;
import io.gpupass.model.CallCounter;
import io.gpupass.model.PassKind;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Takes a context's batches through their life: each joins a frame, is named when it is sealed, and is read later. */
final class GlBatches {
    final GlPacing pacing;
    private final GlContext context;
    private final GlState state;
    private final GlQueries queries;
    private final GlDevice device;
    private final int queue;
    private final CallCounter calls;
    private final ArrayDeque<GlBatch> sealed = new ArrayDeque<>();
    private final ArrayDeque<GlBatch> spare = new ArrayDeque<>();
    private @Nullable GlBatch open;

    /** False if the open batch's passes are only counted: timing is paused, or the frame is dropped. */
    private boolean timed;

    private long lastTick;

    GlBatches(GlContext context, GlState state, GlQueries queries, GlDevice device, int queue, CallCounter calls) {
        this.calls = calls;
        this.context = context;
        this.state = state;
        this.queries = queries;
        this.device = device;
        this.queue = queue;
        pacing = new GlPacing(device.isTileBased);
        checkDisjoint();
    }

    @Nullable
    GlBatch open() {
        return open;
    }

    /** Returns the batch that has awaited its results longest. */
    @Nullable
    GlBatch oldest() {
        return sealed.isEmpty() ? open : sealed.getFirst();
    }

    /** Returns true if the open batch has a render or compute pass. */
    boolean hasWork() {
        return open != null && open.submit.hasWork();
    }

    /** Counts a pass, and returns the batch in which it is to be timed, or null if it is not. */
    @Nullable
    GlBatch admit(PassKind kind, @Nullable Cause obstacle) {
        if (kind.runsShaders() && !hasWork()) {
            // Transfers that come first stay apart, since they may be loading work.
            seal();
        }
        GlBatch batch = open != null ? open : begin(kind.runsShaders());
        device.submitted(batch.submit);
        if (obstacle != null) {
            batch.submit.dropPasses(1, obstacle);
        }
        return obstacle == null && timed && takeRoom(batch) ? batch : null;
    }

    /** Takes room for a pass or a part. If there is none, it counts as dropped. */
    boolean takeRoom(GlBatch batch) {
        boolean room = batch.submit.room() > 0;
        if (room) {
            device.reserve(batch.submit);
        } else {
            batch.submit.dropPasses(1, FrameCause.FRAME_FULL);
        }
        return room;
    }

    /** True while the batch has used less than half of a frame's room. */
    boolean hasAmpleRoom(GlBatch batch) {
        return batch.submit.room() > device.frameRoom() / 2;
    }

    /** Names the open batch's passes, all of which have ended, and queues it for reading. */
    void seal() {
        GlBatch batch = open;
        if (batch == null) {
            return;
        }
        open = null;
        batch.submit.calls().take(calls);
        state.naming.name(batch, state.finder);
        if (batch.size() > 0) {
            sealed.addLast(batch);
        } else {
            release(batch);
        }
    }

    /** The host is about to make a call that flushes. */
    void flushed() {
        if (!sealed.isEmpty()) {
            sealed.getLast().stamps.flushed();
        }
        if (open != null) {
            open.stamps.flushed();
        }
    }

    /** Reads the batches that the GPU has finished, and never waits. Returns true if none is left. */
    boolean harvest() {
        GlDriver driver = state.driver;
        int queryBuffer = sealed.isEmpty() || !state.mayQuery() ? -1 : driver.beginReading();
        try {
            while (queryBuffer >= 0 && !sealed.isEmpty() && sealed.getFirst().isAvailable(driver)) {
                device.clock.refresh(driver);
                checkDisjoint();
                GlBatch batch = sealed.removeFirst();
                if (batch.isSpoiled) {
                    device.giveUp(batch.submit, GlCause.DISJOINT);
                } else {
                    lastTick = batch.stamps.read(lastTick);
                    batch.readInto(batch.submit.resultsAt(System.nanoTime()), driver, queue, device);
                    pacing.learn(batch.drawsPerFlush, batch.draws, batch.stamps.gpuWasBehind(), batch.inDoubt);
                }
                release(batch);
            }
        } finally {
            driver.endReading(queryBuffer);
        }
        return sealed.isEmpty();
    }

    /** An event spoils every batch that has not been read. One before the first batch spoils nothing. */
    void checkDisjoint() {
        if (state.driver.takeDisjoint()) {
            state.owesDisjoint = true;
            lastTick = 0;
            sealed.forEach(batch -> batch.isSpoiled = true);
            if (open != null) {
                open.isSpoiled = true;
            }
        }
    }

    /**
     * Counts the passes of all batches as dropped, or as set aside if there is no cause. It makes no call to the
     * driver. The open pass must have been forgotten.
     */
    void giveUp(@Nullable GlCause cause) {
        if (open != null) {
            open.submit.calls().take(calls);
            sealed.addLast(open);
            open = null;
        }
        while (!sealed.isEmpty()) {
            device.giveUp(sealed.getFirst().submit, cause);
            release(sealed.removeFirst());
        }
    }

    /** The same for the open batch alone. */
    void giveUpOpen(GlCause cause) {
        if (open != null) {
            open.clear();
            device.giveUp(open.submit, cause);
            seal();
        }
    }

    private GlBatch begin(boolean isWork) {
        PendingSubmit submit = device.begin(context, isWork);
        timed = device.claimSlot(context, submit);
        GlBatch batch = spare.isEmpty()
                ? new GlBatch(queries, new GlStamps(queries, state, device), submit)
                : spare.removeFirst();
        batch.submit = submit;
        batch.beganNanos = System.nanoTime();
        batch.framesBefore = device.framesEnded();
        batch.drawsPerFlush = pacing.drawsPerFlush();
        batch.draws = 0;
        batch.isSpoiled = false;
        open = batch;
        return batch;
    }

    private void release(GlBatch batch) {
        device.release(batch.submit);
        batch.clear();
        spare.addLast(batch);
    }
}
