package io.gpupass.opengl;

import io.gpupass.frames.Cause;
import io.gpupass.frames.FrameCause;
import io.gpupass.frames.Frames;
import io.gpupass.frames.PendingSubmit;
import io.gpupass.model.PassKind;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Takes a context's batches through their life: each joins a frame, is named when it is sealed, and is read later. */
final class GlBatches {
    /** Frames wait this long for the results of a context that has been left. */
    private static final long OVERDUE_NS = 500_000_000L;

    final GlPacing pacing;

    /** The batch that takes further passes. */
    @Nullable
    GlBatch open;

    /** True if the start of the first frame has gone unseen, so that it must count nowhere. */
    boolean startsLate;

    private final GlQueue queue;
    private final GlState state;
    private final GlDevice device;
    private final Frames frames;
    private final ArrayDeque<GlBatch> sealed = new ArrayDeque<>();
    private final ArrayDeque<GlBatch> spare = new ArrayDeque<>();
    private long lastTick;

    GlBatches(GlQueue queue, Frames frames) {
        this.queue = queue;
        this.frames = frames;
        state = queue.state;
        device = queue.device;
        pacing = new GlPacing(device.isTileBased, device.showsArrivals());
        checkDisjoint();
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
        synchronized (state.naming) {
            open = open != null ? open : begin(kind.runsShaders());
            frames.submitted(open.submit, 1);
            if (obstacle != null) {
                open.submit.dropPasses(1, obstacle);
            }
            return obstacle == null && open.isTimed && takeRoom(open) ? open : null;
        }
    }

    /** Takes room for a pass or a part. If there is none, it counts as dropped. */
    boolean takeRoom(GlBatch batch) {
        synchronized (state.naming) {
            if (batch.submit.room() <= 0) {
                batch.submit.dropPasses(1, FrameCause.FRAME_FULL);
                return false;
            }
            batch.submit.reserve(1);
            return true;
        }
    }

    /** Names the open batch's passes, all of which have ended, and queues it for reading. */
    void seal() {
        GlBatch batch = open;
        if (batch == null) {
            return;
        }
        state.finder.endBuffer(batch.submit.isMeasured());
        pacing.ended(batch.draws);
        close(batch);
        if (batch.submit.results().size() == 0) {
            release(batch, false);
            return;
        }
        synchronized (state.naming) {
            batch.name(state.naming.names, state.naming.serial);
        }
        sealed.addLast(batch);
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

    /** Returns how long the driver takes to answer a question, if a harvest is about to ask it one anyway. */
    long timeQuestion() {
        long startNanos = System.nanoTime();
        if (!sealed.isEmpty() && state.mayQuery()) {
            queue.queries.awaitDriver();
        }
        return System.nanoTime() - startNanos;
    }

    /** Reads the batches that the GPU has finished, and never waits. Returns true if none is left. */
    boolean harvest() {
        GlDriver driver = state.driver;
        int queryBuffer = sealed.isEmpty() || !state.mayQuery() ? -1 : driver.beginReading();
        try {
            while (queryBuffer >= 0 && !sealed.isEmpty() && sealed.getFirst().isAvailable()) {
                device.clock.refresh(driver);
                checkDisjoint();
                GlBatch batch = sealed.removeFirst();
                if (batch.isSpoiled) {
                    drop(batch, GlCause.DISJOINT);
                } else {
                    boolean gpuWasBehind = batch.stamps.gpuWasBehind(lastTick);
                    lastTick = batch.stamps.read(lastTick);
                    pacing.learn(batch.drawsPerFlush, batch.draws, gpuWasBehind, batch.read(pacing));
                    release(batch, true);
                }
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

    /** Keeps a context that shows no frames from holding up those of the others. It makes no call to the driver. */
    void review(long nowNanos) {
        GlBatch oldest = sealed.isEmpty() ? open : sealed.getFirst();
        if (oldest == null || oldest.submit.isSetAside()) {
            return;
        }
        if (device.isInBackground(queue.context)) {
            giveUp(null);
        } else if (device.framesContext != queue.context
                && device.framesEnded() > oldest.framesBefore + 1
                && nowNanos - oldest.beganNanos > OVERDUE_NS) {
            giveUp(GlCause.UNREAD);
        }
    }

    /**
     * Counts the passes of all batches as dropped, or as set aside if there is no cause. It makes no call to the
     * driver.
     */
    void giveUp(@Nullable GlCause cause) {
        while (!sealed.isEmpty()) {
            drop(sealed.removeFirst(), cause);
        }
        giveUpOpen(cause);
    }

    /** Does the same for the open batch alone. */
    void giveUpOpen(@Nullable GlCause cause) {
        queue.passes.forget();
        if (open != null) {
            drop(close(open), cause);
        }
    }

    private GlBatch begin(boolean isWork) {
        if (frames.beginsAnew()) {
            state.naming.nextFrame();
        }
        long nowNanos = System.nanoTime();
        PendingSubmit submit = frames.begin(isWork, startsLate, nowNanos);
        startsLate = false;
        if (device.isInBackground(queue.context)) {
            submit.setAside();
        }
        GlBatch batch = spare.isEmpty() ? new GlBatch(queue, submit) : spare.removeFirst();
        batch.submit = submit;
        // Only the context that ends frames takes slots. Another may be left for long, and would block them all.
        batch.isTimed = frames.claimSlot(submit, device.endsFramesElsewhere(queue.context));
        batch.beganNanos = nowNanos;
        batch.framesBefore = device.framesEnded();
        batch.drawsPerFlush = pacing.drawsPerFlush();
        batch.draws = 0;
        batch.isSpoiled = false;
        return batch;
    }

    private GlBatch close(GlBatch batch) {
        open = null;
        batch.submit.calls().take(state.calls);
        state.finder.beginBuffer(true);
        return batch;
    }

    private void drop(GlBatch batch, @Nullable GlCause cause) {
        synchronized (state.naming) {
            if (cause == null) {
                batch.submit.setAside();
            } else if (cause != GlCause.UNREAD || frames.isAwaited(batch.submit)) {
                device.say(cause);
            }
        }
        release(batch, false);
    }

    private void release(GlBatch batch, boolean wasRead) {
        batch.finish(wasRead);
        spare.addLast(batch);
        synchronized (state.naming) {
            if (!device.closed()) {
                frames.release(batch.submit);
            }
        }
    }
}
