package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import io.gpupass.frames.Frames;
import io.gpupass.model.PassKind;
import io.gpupass.options.Options;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A context that draws, which is to its device what a queue is in Vulkan. This class says what each of the host's calls
 * means for its passes. The context's lock guards it.
 */
final class GlQueue {
    /** A smaller upload goes into the driver's buffer with the draws. */
    static final long LARGE_UPLOAD_BYTES = 256 << 10;

    private static final long DRAIN_NS = 2_000_000_000L;
    private static final long DRAIN_POLL_NS = 200_000L;

    final GlContext context;
    final GlState state;
    final GlDevice device;
    final GlQueries queries;
    final GlBatches batches;
    final GlPasses passes;
    final GlWaits waits = new GlWaits();
    final int index;

    /** The count of quick draws when {@link #countDraws} last saw it. */
    private int quickSeen;

    private long drawsSinceFlush;

    /**
     * When the method of {@code frame=} was entered. It is zero once the method has made an OpenGL call, and so cannot
     * be a bare swap.
     */
    private long methodEnteredNanos;

    private boolean beganPiece;

    GlQueue(GlContext context, GlDevice device, Frames frames, Options options, int index) {
        this.context = context;
        this.device = device;
        this.index = index;
        state = context.state;
        state.calls.clear();
        state.calls.isComplete = options.counts();
        queries = new GlQueries(state);
        batches = new GlBatches(this, frames);
        passes = new GlPasses(this);
        passes.countsStatistics = options.stats() && state.driver.traits().hasStatistics();
        if (options.stats() && !passes.countsStatistics) {
            device.say(GlCause.NO_STATISTICS);
        }
        stopCountingIfHostCounts();
    }

    /** Returns true if {@link #after} is needed. The state has followed the call already. */
    boolean before(GlCall call, int @Nullable [] array, long a, long b, long c) {
        boolean isWork = call.isWork(a);
        methodEnteredNanos = 0;
        countDraws(isWork ? 1 : 0);
        switch (call) {
            case DRAW, BEGIN, CLEAR, CALL_LIST, NEW_LIST -> {
                beganPiece = isWork && passes.draw(call);
                if (call == GlCall.NEW_LIST) {
                    passes.beforeList();
                } else if (call != GlCall.CLEAR) {
                    countDraw();
                }
                return isWork && call != GlCall.BEGIN && waits.isFirstWork(state.framebuffer == 0, state.naming.serial);
            }
            case DISPATCH -> {
                long workgroups = (a & 0xFFFFFFFFL) * (b & 0xFFFFFFFFL) * (c & 0xFFFFFFFFL);
                passes.command(PassKind.COMPUTE, workgroups, intervalOf(call));
                passes.countCommand();
                state.calls.dispatches++;
                return device.isLlvmpipe;
            }
            case BLIT, TRANSFER, READ_BACK -> {
                if (call == GlCall.READ_BACK) {
                    state.calls.readbacks++;
                    passes.end();
                }
                beganPiece = true;
                return passes.command(PassKind.TRANSFER, 0, intervalOf(call));
            }
            case UPLOAD, QUESTION, COMPILE -> passes.endPiece();
            case FLUSH -> {
                passes.endPiece();
                drawsSinceFlush = 0;
            }
            case FINISH, FENCE, WAIT, MAP, MAP_RANGE -> passes.beforeWait();
            case SWAP -> {
                state.inBegin = false;
                submit();
            }
            case MAKE_CURRENT -> leave();
            case PUSH_GROUP -> passes.groupPushed(Objects.requireNonNull(state.pushed));
            case POP_GROUP -> passes.groupPopped();
            case USE_QUERY, END_QUERY -> {
                if (a == Gl.TIME_ELAPSED && !device.clock.hasTimestamps) {
                    // The agent's query gives way, and the passes under the host's are dropped.
                    passes.end();
                    queries.endElapsed();
                }
                hostUsesQuery((int) b);
                stopCountingIfHostCounts();
            }
            case DELETE_QUERIES -> {
                for (int i = 0; i < GlState.length(array, b, c); i++) {
                    hostUsesQuery(state.element(array, b, c, i));
                }
            }
            default -> {}
        }
        return call == GlCall.FLUSH;
    }

    /** The call has returned after this many nanoseconds. */
    void after(GlCall call, long nanos) {
        switch (call) {
            case SWAP -> batches.harvest();
            case FLUSH, FINISH -> flushed();
            case DISPATCH -> passes.endPiece();
            case DRAW, CLEAR, CALL_LIST, NEW_LIST -> waited(call == GlCall.CLEAR && state.framebuffer == 0, nanos);
            case BLIT -> {
                waited(true, nanos);
                passes.end();
            }
            case TRANSFER, READ_BACK -> passes.end();
            default -> {}
        }
    }

    /** Deletes the agent's queries, which would otherwise clash with the host's statistics or the names it makes up. */
    void withdraw() {
        synchronized (context) {
            batches.giveUp(null);
            if (state.mayQuery()) {
                queries.deleteAll();
            }
        }
    }

    /** Waits a bounded time for the last frames. The host is about to destroy the context, which waits for them too. */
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
            submit();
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
            device.openFrame().blocked(Blocking.PRESENT, System.nanoTime() - methodEnteredNanos);
            methodEnteredNanos = 0;
        }
        countDraws(0);
        passes.submit();
    }

    /** The host is about to begin, stamp or delete a query. In a compatibility context it may have made its name up. */
    private void hostUsesQuery(int name) {
        if (queries.isOurs(name)) {
            batches.giveUp(GlCause.QUERY_TAKEN);
            queries.deleteAll();
        }
    }

    private void stopCountingIfHostCounts() {
        if (passes.countsStatistics && state.hostCounts) {
            passes.countsStatistics = false;
            queries.endCounting(null, 0);
            device.say(GlCause.HOST_STATISTICS);
        }
    }

    /** Ends the open batch before a call that flushes. */
    private void submit() {
        batches.review(System.nanoTime());
        passes.submit();
        batches.flushed();
        drawsSinceFlush = 0;
    }

    /** The context may not be current again for a long time, so this reads what it can. */
    private void leave() {
        if (device.submitsAreFrames()) {
            // Only a flush ends the frame there, and needs the batch to be open still.
            batches.review(System.nanoTime());
            passes.endPiece();
        } else {
            submit();
        }
        batches.harvest();
    }

    private void flushed() {
        if (device.submitsAreFrames() && batches.hasWork()) {
            passes.submit();
            device.endFrameAtFlush(context);
            batches.harvest();
        } else if (device.isInBackground(context)) {
            // It may never swap or be left, so this is the only chance to read.
            leave();
        }
    }

    /** A driver that has no free image waits in the first call that needs one. A draw may hide a compile instead. */
    private void waited(boolean forDisplay, long nanos) {
        if (nanos >= GlWaits.MIN_WAIT_NS) {
            device.openFrame().blocked(forDisplay ? Blocking.PRESENT : Blocking.DRIVER, nanos);
            if (passes.batch != null && beganPiece) {
                passes.batch.stamps.waitedUntil(System.nanoTime());
            }
        }
    }

    /** Counts the draws since the last call, and flushes if the driver's buffer may soon be full. */
    private void countDraws(int more) {
        int draws = passes.quick.count - quickSeen + more;
        quickSeen += draws - more;
        if (batches.open != null) {
            batches.open.draws += draws;
        }
        if (draws > 0 && device.worked(context, draws)) {
            passes.cut();
        }
        drawsSinceFlush += draws;
        int perFlush = batches.pacing.drawsPerFlush();
        if (more > 0 && drawsSinceFlush > perFlush && state.mayQuery()) {
            drawsSinceFlush = more;
            GlBatch timed = passes.batch;
            if (timed != null) {
                passes.endPiece();
                timed.stamps.cut();
            }
        }
        // Draws come this way at least once in a frame's worth, so that swaps that have stopped are noticed.
        passes.quick.allow((int) Math.max(0, Math.min(perFlush - drawsSinceFlush, device.drawsToNotice)));
    }

    /** A draw that only goes into a display list is none. The call of that list is one. */
    private void countDraw() {
        if (state.listMode == 0 || state.listMode == Gl.COMPILE_AND_EXECUTE) {
            state.calls.draws++;
            passes.countCommand();
        }
    }

    /** llvmpipe dispatches and transfers inside the call, except for a blit into the window. */
    private GlStamps.Stretch intervalOf(GlCall call) {
        if (device.isLlvmpipe && call != GlCall.BLIT) {
            return GlStamps.Stretch.IN_CALL;
        }
        return call == GlCall.READ_BACK ? GlStamps.Stretch.READ_BACK : GlStamps.Stretch.WORK;
    }
}
