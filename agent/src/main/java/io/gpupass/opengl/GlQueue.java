package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import io.gpupass.model.CallCounter;
import io.gpupass.options.Options;
import java.util.concurrent.locks.LockSupport;

/**
 * A context that draws, which is to its device what a queue is in Vulkan. This class says what each of the host's calls
 * means for its passes. The context's lock guards it.
 */
final class GlQueue {
    private static final long DRAIN_NS = 2_000_000_000L;
    private static final long DRAIN_POLL_NS = 200_000L;

    /** Frames wait this long for the results of a context that has been left. */
    private static final long OVERDUE_NS = 500_000_000L;

    /** A smaller upload goes into the driver's buffer with the draws. */
    private static final long LARGE_UPLOAD_BYTES = 256 << 10;

    final GlContext context;
    final GlDevice device;
    final GlQueries queries;
    final GlPasses passes;
    final GlWaits waits = new GlWaits();
    final int index;

    /** The calls since the last batch was sealed. */
    final CallCounter calls = new CallCounter();

    private final GlState state;
    private final GlBatches batches;

    /** The draws that have taken the quick way since they were last counted, and how many may. */
    private int uncounted;

    private int allowed;
    private long drawsSinceFlush;

    /**
     * When the method of {@code frame=} was entered. It is zero once the method has made an OpenGL call, and so cannot
     * be a bare swap.
     */
    private long methodEnteredNanos;

    private boolean beganPiece;

    GlQueue(GlContext context, GlState state, GlDevice device, Options options, int index) {
        this.context = context;
        this.state = state;
        this.device = device;
        this.index = index;
        calls.isComplete = options.counts();
        queries = new GlQueries(state, device, options.stats());
        batches = new GlBatches(context, state, queries, device, index, calls);
        passes = new GlPasses(context, state, queries, batches, device);
    }

    /** Returns true if a draw needs nothing more. It comes without the lock. */
    boolean continuesPass() {
        if (uncounted < allowed && passes.continuesPass()) {
            uncounted++;
            countDraw();
            return true;
        }
        return false;
    }

    /** Returns true if the call needs neither the driver nor the lock, because there is no piece for it to end. */
    boolean ignores(GlCall call, long bytes) {
        return !passes.isInPiece() || (call == GlCall.UPLOAD && bytes < LARGE_UPLOAD_BYTES);
    }

    /** Returns true if {@link #after} is needed. */
    boolean before(GlCall call, boolean isWork, long a, long b, long c) {
        methodEnteredNanos = 0;
        countDraws(isWork ? 1 : 0);
        switch (call) {
            case DRAW, BEGIN, CLEAR, CALL_LIST, CLEAR_NAMED, NEW_LIST -> {
                if (!isWork && call == GlCall.CLEAR_NAMED) {
                    return passes.transfer(transferInterval());
                }
                beganPiece = isWork && passes.draw(call);
                if (call == GlCall.DRAW || call == GlCall.BEGIN || call == GlCall.CALL_LIST) {
                    countDraw();
                }
                if (call == GlCall.NEW_LIST) {
                    passes.beforeList();
                }
                return isWork && call != GlCall.BEGIN && waits.isFirstWork(state.framebuffer == 0, state.naming.serial);
            }
            case DISPATCH -> {
                passes.dispatch((a & 0xFFFFFFFFL) * (b & 0xFFFFFFFFL) * (c & 0xFFFFFFFFL));
                calls.dispatches++;
                passes.countCommand();
                return device.isLlvmpipe;
            }
            case BLIT -> {
                return passes.transfer(isIntoWindow(a) ? GlStamps.Stretch.WORK : transferInterval());
            }
            case TRANSFER -> {
                return passes.transfer(transferInterval());
            }
            case READ_BACK -> {
                calls.readbacks++;
                passes.end();
                return passes.transfer(device.isLlvmpipe ? GlStamps.Stretch.IN_CALL : GlStamps.Stretch.READ_BACK);
            }
            case UPLOAD, QUESTION, COMPILE -> passes.endPiece();
            case FLUSH -> {
                passes.endPiece();
                drawsSinceFlush = 0;
                return true;
            }
            case FINISH, FENCE, WAIT, MAP, MAP_RANGE -> {
                passes.beforeWait();
                return call == GlCall.FINISH;
            }
            case SWAP, SWAP_DC, MAKE_CURRENT -> {
                state.inBegin &= call == GlCall.MAKE_CURRENT;
                leave(call == GlCall.MAKE_CURRENT);
            }
            case USE_QUERY, END_QUERY -> {
                if (a == Gl.TIME_ELAPSED && !device.clock.hasTimestamps) {
                    // The agent's query gives way, and the passes under the host's are dropped.
                    passes.end();
                    queries.endElapsed();
                }
                hostUsesQuery((int) b);
            }
            default -> {}
        }
        return false;
    }

    /** The call has returned after this many nanoseconds. */
    void after(GlCall call, long a, long nanos) {
        switch (call) {
            case SWAP, SWAP_DC -> batches.harvest();
            case FLUSH, FINISH -> flushed();
            case DISPATCH -> passes.endPiece();
            case DRAW, CLEAR, CALL_LIST, NEW_LIST -> waited(call == GlCall.CLEAR && state.framebuffer == 0, nanos);
            case BLIT, TRANSFER, READ_BACK, CLEAR_NAMED -> {
                if (call == GlCall.CLEAR_NAMED && a == state.framebuffer) {
                    waited(a == 0, nanos);
                    return;
                }
                if (call == GlCall.BLIT && isIntoWindow(a)) {
                    beganPiece = true;
                    waited(true, nanos);
                }
                passes.end();
            }
            default -> {}
        }
    }

    /** The host is about to begin, stamp or delete a query. In a compatibility context it may have made its name up. */
    void hostUsesQuery(int name) {
        if (queries.isOurs(name)) {
            giveUp(GlCause.QUERY_TAKEN);
            queries.deleteAll();
        }
        if (queries.giveUpCountingIfHostCounts()) {
            passes.stopCounting();
        }
    }

    void checkDisjoint() {
        batches.checkDisjoint();
    }

    /** Deletes the agent's queries, which would otherwise clash with the host's statistics or the names it makes up. */
    void withdraw() {
        passes.forget();
        if (state.mayQuery()) {
            queries.deleteAll();
        }
    }

    /** Counts what has not been read as dropped. It makes no call to the driver. */
    void giveUp(GlCause cause) {
        passes.forget();
        batches.giveUp(cause);
    }

    /** Keeps a context that shows no frames from holding up those of the others. It makes no call to the driver. */
    void review(long nowNanos) {
        GlBatch oldest = batches.oldest();
        if (oldest == null || oldest.submit.isSetAside()) {
            return;
        }
        if (device.isInBackground(context)) {
            passes.forget();
            batches.giveUp(null);
        } else if (!device.endsFramesIn(context)
                && device.framesEnded() > oldest.framesBefore + 1
                && nowNanos - oldest.beganNanos > OVERDUE_NS) {
            giveUp(GlCause.UNREAD);
        }
    }

    /** Reads the last frames before the context, which is current, is destroyed. Call it without the lock. */
    void drain() {
        long startNanos = System.nanoTime();
        while (!harvestAll() && System.nanoTime() - startNanos < DRAIN_NS) {
            LockSupport.parkNanos(DRAIN_POLL_NS);
        }
    }

    /** Ends the open batch, and returns true if nothing is left to read. The context is current. */
    boolean harvestAll() {
        synchronized (context) {
            if (device.closed()) {
                return true;
            }
            leave(false);
            return batches.harvest();
        }
    }

    /** If the method of {@code frame=} is a swap, the wait in it must not count as the last pass's time. */
    void frameMethodEntered(boolean mayBeSwap) {
        passes.endPiece();
        methodEnteredNanos = mayBeSwap ? System.nanoTime() : 0;
    }

    /** The program ends a frame while the context is current. */
    void beforeFrameEnd() {
        if (methodEnteredNanos != 0) {
            device.blocked(Blocking.PRESENT, System.nanoTime() - methodEnteredNanos);
            methodEnteredNanos = 0;
        }
        countDraws(0);
        passes.submit();
    }

    private void leave(boolean harvests) {
        review(System.nanoTime());
        if (device.submitsAreFrames()) {
            // Only a flush ends the frame there, and needs the batch to be open still.
            passes.endPiece();
            if (harvests) {
                batches.harvest();
                return;
            }
        }
        passes.submit();
        batches.flushed();
        drawsSinceFlush = 0;
        if (harvests) {
            batches.harvest();
        }
    }

    private void flushed() {
        if (device.submitsAreFrames() && batches.hasWork()) {
            passes.submit();
            device.endFrameAtFlush(context);
            batches.harvest();
        } else if (device.isInBackground(context)) {
            // It may never swap or be left, so this is the only chance to read.
            leave(true);
        }
    }

    /** A driver that has no free image waits in the first call that needs one. A draw may hide a compile instead. */
    private void waited(boolean forDisplay, long nanos) {
        if (nanos >= GlWaits.MIN_WAIT_NS) {
            device.blocked(forDisplay ? Blocking.PRESENT : Blocking.DRIVER, nanos);
            GlBatch batch = passes.batch();
            if (batch != null && beganPiece) {
                batch.stamps.waitedUntil(System.nanoTime());
            }
        }
    }

    /** Counts the draws since the last call, and flushes if the driver's buffer may soon be full. */
    private void countDraws(int more) {
        int draws = uncounted + more;
        uncounted = 0;
        GlBatch open = batches.open();
        if (open != null) {
            open.draws += draws;
        }
        if (draws > 0 && device.worked(context, draws)) {
            passes.cut();
        }
        drawsSinceFlush += draws;
        int perFlush = batches.pacing.drawsPerFlush();
        if (more > 0 && drawsSinceFlush > perFlush && state.mayQuery()) {
            drawsSinceFlush = more;
            if (passes.batch() != null) {
                passes.endPiece();
                state.driver.flush();
            }
        }
        // Draws come this way at least once in a frame's worth, so that swaps that have stopped are noticed.
        allowed = (int) Math.max(0, Math.min(perFlush - drawsSinceFlush, device.drawsToNotice()));
    }

    /** A draw that only goes into a display list is none. The call of that list is one. */
    private void countDraw() {
        if (state.listMode == 0 || state.listMode == Gl.COMPILE_AND_EXECUTE) {
            calls.draws++;
            passes.countCommand();
        }
    }

    private boolean isIntoWindow(long framebuffer) {
        return (framebuffer == GlCallTable.BOUND ? state.framebuffer : framebuffer) == 0;
    }

    private GlStamps.Stretch transferInterval() {
        return device.isLlvmpipe ? GlStamps.Stretch.IN_CALL : GlStamps.Stretch.WORK;
    }
}
