package io.gpupass.opengl;

import io.gpupass.frames.DeviceHealth;
import io.gpupass.frames.FrameCause;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingSubmit;
import io.gpupass.model.PassKind;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Takes a context's batches through their life: each joins a frame, is named when it is sealed, and is read later. */
final class GlBatches {
    private final GlState state;
    private final GlQueries queries;
    private final Frames frames;
    private final DeviceHealth health;
    private final GlNaming naming;
    private final int validBits;
    private final GlTiles tiles;
    private final ArrayDeque<GlBatch> sealed = new ArrayDeque<>();
    private final ArrayDeque<GlBatch> spare = new ArrayDeque<>();
    private @Nullable GlBatch open;

    /** False if the open batch's passes are only counted: timing is paused, or the frame is dropped. */
    private boolean timed;

    private boolean startsLate;
    private long lastTick;

    GlBatches(GlState state, GlQueries queries, Frames frames, DeviceHealth health, String renderer, GlNaming naming) {
        this.state = state;
        this.queries = queries;
        this.frames = frames;
        this.health = health;
        this.naming = naming;
        validBits = state.driver.counterBits();
        tiles = new GlTiles(state, renderer, validBits);
    }

    /** The start of the first frame may have gone unseen, so that frame is to count nowhere. */
    void skipFirstFrame() {
        startsLate = true;
    }

    /** Returns true if the open batch has a render or compute pass. */
    boolean hasWork() {
        return open != null && open.submit().hasWork();
    }

    /** Returns true if a measurement needs the open batch. */
    boolean isMeasured() {
        return open != null && open.submit().isMeasured();
    }

    /** Counts a pass, and returns the batch in which it is to be timed, or null if it is not. */
    @Nullable
    GlBatch admit(PassKind kind) {
        long nowNanos = System.nanoTime();
        boolean isWork = kind.runsShaders();
        if (isWork && !hasWork()) {
            // Transfers that come first stay apart, since they may turn out to be a loading phase.
            seal();
        }
        GlBatch batch = open != null ? open : begin(isWork, nowNanos);
        frames.submitted(batch.submit(), 1, nowNanos);
        return timed && takeRoom(batch) ? batch : null;
    }

    /** Takes room for a pass or a part. If there is none, it counts as dropped. */
    boolean takeRoom(GlBatch batch) {
        boolean room = batch.submit().room() > 0;
        if (room) {
            batch.submit().reserve(1);
        } else {
            batch.submit().dropPasses(1, FrameCause.FRAME_FULL);
        }
        return room;
    }

    /** Names the open batch's passes, all of which have ended, and queues it for reading. */
    void seal() {
        GlBatch batch = open;
        if (batch == null) {
            return;
        }
        naming.name(batch);
        open = null;
        if (batch.size() > 0) {
            sealed.addLast(batch);
        } else {
            frames.release(batch.submit());
            recycle(batch);
        }
    }

    /** Reads the batches that the GPU has finished, and never waits. Returns true if none is left. */
    boolean harvest() {
        GlDriver driver = state.driver;
        int queryBuffer = sealed.isEmpty() || !state.mayQuery() ? -1 : driver.beginReading();
        try {
            while (queryBuffer >= 0 && !sealed.isEmpty() && sealed.getFirst().isAvailable(driver)) {
                GlBatch batch = sealed.removeFirst();
                lastTick = batch.read(driver, validBits, lastTick);
                frames.release(batch.submit());
                recycle(batch);
            }
        } finally {
            driver.endReading(queryBuffer);
        }
        return sealed.isEmpty();
    }

    /** Counts the frames of all unread batches as dropped. It makes no call to the driver. */
    void abandonAll(GlCause cause) {
        while (!sealed.isEmpty()) {
            abandon(sealed.removeFirst(), cause);
        }
        abandonOpen(cause);
    }

    /** Drops the frame of the open batch. Its remaining passes are only counted. */
    void abandonOpen(GlCause cause) {
        GlBatch batch = open;
        if (batch != null && timed) {
            timed = false;
            batch.clear();
            // The batch goes on holding its submit until it is sealed.
            batch.submit().hold();
            frames.abandon(batch.submit());
            if (cause != GlCause.UNREAD) {
                health.say(cause);
            }
        }
    }

    private GlBatch begin(boolean isWork, long nowNanos) {
        if (frames.beginsAnew()) {
            naming.nextFrame();
        }
        PendingSubmit submit = frames.begin(isWork, startsLate, nowNanos);
        startsLate = false;
        timed = frames.claimSlot(submit);
        GlBatch batch = spare.isEmpty() ? new GlBatch(queries, tiles, submit) : spare.removeFirst();
        batch.reopen(submit);
        open = batch;

        return batch;
    }

    private void abandon(GlBatch batch, GlCause cause) {
        if (frames.isAwaited(batch.submit()) || cause != GlCause.UNREAD) {
            health.say(cause);
        }
        frames.abandon(batch.submit());
        recycle(batch);
    }

    private void recycle(GlBatch batch) {
        batch.clear();
        spare.addLast(batch);
    }
}
