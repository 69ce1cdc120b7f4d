package io.gpupass.opengl;

import io.gpupass.draws.DrawSampler;
import io.gpupass.frames.Blocking;
import io.gpupass.frames.DeviceHealth;
import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameMark;
import io.gpupass.frames.FrameSource;
import io.gpupass.frames.Reporter;
import io.gpupass.frames.SecondarySource;
import io.gpupass.frames.Signals;
import io.gpupass.model.DrawSource;
import io.gpupass.model.NameDirectory;
import io.gpupass.options.Options;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A context that draws: what its calls mean for its frames, and how the publishing side sees it. */
final class GlDevice extends FrameSource implements SecondarySource, DrawSource.Owner {
    private static final long DRAIN_NS = 2_000_000_000L;
    private static final long DRAIN_POLL_NS = 200_000L;
    private static final String NO_PASSES = "No passes seen yet: the program has an OpenGL context, but has not drawn.";
    private static final String NO_FRAME_END =
            "No frame end seen yet: the program draws with OpenGL, but has not swapped"
                    + " buffers through LWJGL. frame=Class.method ends a frame when that method returns, even if it is native,"
                    + " and frame=submit at each glFlush or glFinish.";

    final GlQueries queries;
    final GlPasses passes;

    private final GlContext context;
    private final GlState state;
    private final GlNaming naming;
    private final GlBatches batches;
    private final long[] surface = new long[1];
    private boolean drewToWindow;
    private boolean swapSeen;

    /**
     * When the method of {@code frame=} was entered. It is zero once the method has made an OpenGL call, and so cannot
     * be a bare swap.
     */
    private long methodEnteredNanos;

    /** Draws take the slow way at least once in a frame's worth, so that swaps that have stopped are noticed. */
    private long countAfter = Long.MAX_VALUE;

    private long uncountedDraws;
    private boolean gaveWay;
    private volatile boolean closed;

    /** {@code earlier} is the device of this context that {@link #gaveWay}, if there was one. */
    GlDevice(GlContext context, GlState state, Options options, Reporter reporter, @Nullable GlDevice earlier) {
        super(state.driver.describe(), options, new DeviceHealth(options, reporter), NO_PASSES, System.nanoTime());
        this.context = context;
        this.state = state;
        notes.wordNoFrameEnd(NO_FRAME_END);
        // Every context is taken to have a window, so that frame=auto never ends a frame at a flush.
        frames.ends().swapchainCreated(-1, 0);
        queries = new GlQueries(state, health, options.stats());

        naming = earlier != null ? earlier.naming : new GlNaming(state, health);
        naming.nextFrame();
        batches = new GlBatches(state, queries, frames, health, device().name(), naming);
        if (earlier != null) {
            earlier.queries.deleteAll();
            batches.skipFirstFrame();
        }
        passes = new GlPasses(
                context, state, queries, batches, naming, health, options.draws() ? new DrawSampler(health) : null);
    }

    /** Returns true if a draw needs nothing more. It comes without the lock. */
    boolean continuesPass() {
        boolean continues = uncountedDraws < countAfter && passes.continuesPass();
        uncountedDraws += continues ? 1 : 0;
        return continues;
    }

    /** Returns true if {@link #after} is needed. */
    boolean before(GlCall call, boolean isWork, long a, long b, long c) {
        if (closed) {
            withdraw();
            return false;
        }
        methodEnteredNanos = 0;
        if (isWork || call == GlCall.SWAP) {
            countDraws(isWork ? 1 : 0);
        }
        switch (call) {
            case DRAW, BEGIN, CLEAR, CALL_LIST, CLEAR_NAMED, NEW_LIST -> {
                if (isWork) {
                    passes.draw(call);
                } else if (call == GlCall.CLEAR_NAMED) {
                    return passes.transfer();
                }
                if (call == GlCall.NEW_LIST) {
                    passes.beforeList();
                }
                // A driver that has no free image makes the program wait in its first call that needs one.
                boolean first =
                        (call == GlCall.DRAW || call == GlCall.CLEAR) && state.framebuffer == 0 && !drewToWindow;
                drewToWindow |= first;
                return first;
            }
            case DISPATCH -> passes.dispatch((a & 0xFFFFFFFFL) * (b & 0xFFFFFFFFL) * (c & 0xFFFFFFFFL));
            case TRANSFER, READ_BACK -> {
                return passes.transfer();
            }
            case FLUSH -> {
                passes.beforeFlush();
                return true;
            }
            case FINISH, FENCE, MAP, MAP_RANGE -> {
                passes.beforeWait();
                return call == GlCall.FINISH;
            }
            case SWAP -> {
                state.inBegin = false;
                swapSeen = true;
                passes.submit();
                return true;
            }
            case MAKE_CURRENT -> {
                passes.beforeFlush();
                if (batches.isMeasured() && !passes.isOpen() && !frames.ends().endsAtSubmit()) {
                    // The measurement may end before this context is current again, so this is the last chance to read.
                    passes.submit();
                }
                batches.harvest();
            }
            case USE_QUERY -> hostUsesQuery((int) b);
            default -> {}
        }
        return false;
    }

    void after(GlCall call, long swapped) {
        if (closed) {
            return;
        }
        if (call == GlCall.SWAP) {
            drewToWindow = false;
            surface[0] = swapped;
            // With several windows, the swaps of only one end frames.
            if (frames.presented(surface, 1, FrameMark.NONE, Signals.NONE, System.nanoTime())) {
                passes.nextFrame();
            }
            batches.harvest();
        } else if (call == GlCall.FLUSH || call == GlCall.FINISH) {
            if (frames.ends().endsAtSubmit() && batches.hasWork()) {
                passes.submit();
                frames.closeFrame();
                frames.end(System.nanoTime());
                passes.nextFrame();
                batches.harvest();
            }
        } else if (call != GlCall.DRAW && call != GlCall.CLEAR) {
            passes.end();
        }
    }

    /** The host is about to begin, stamp or delete a query. In a compatibility context it may have made its name up. */
    void hostUsesQuery(int name) {
        if (queries.isOurs(name)) {
            passes.forget();
            batches.abandonAll(GlCause.QUERY_TAKEN);
            queries.deleteAll();
        }
        if (queries.giveUpCountingIfHostCounts()) {
            passes.stopCounting();
        }
    }

    /** Deletes the agent's queries, which would otherwise clash with the host's statistics or the names it makes up. */
    void withdraw() {
        passes.forget();
        closed = true;
        if (state.mayQuery()) {
            queries.deleteAll();
        }
    }

    boolean gaveWay() {
        return gaveWay;
    }

    void blocked(Blocking kind, long nanos) {
        frames.blocked(kind, nanos);
    }

    /** Reads the last frames before the context, which is current, is destroyed. */
    void drain() {
        long startNanos = System.nanoTime();
        while (!harvestAll() && System.nanoTime() - startNanos < DRAIN_NS) {
            LockSupport.parkNanos(DRAIN_POLL_NS);
        }
    }

    /** If the method is a swap, the wait in it must not count as the last pass's time. */
    @Override
    public void frameMethodEntered() {
        boolean current = context.isCurrent();
        synchronized (context) {
            if (!closed && current) {
                passes.beforeFlush();
                methodEnteredNanos = swapSeen ? 0 : System.nanoTime();
            }
        }
    }

    @Override
    public void endFrame() {
        boolean current = context.isCurrent();
        synchronized (context) {
            if (!closed) {
                if (methodEnteredNanos != 0) {
                    blocked(Blocking.PRESENT, System.nanoTime() - methodEnteredNanos);
                    methodEnteredNanos = 0;
                }
                passes.endFrame(current);
                frames.endByProgram(System.nanoTime());
                if (current) {
                    batches.harvest();
                }
            }
        }
    }

    @Override
    public void cut() {
        boolean current = context.isCurrent();
        synchronized (context) {
            if (!closed) {
                passes.cut(current);
            }
        }
    }

    @Override
    public boolean settle(Flush flush) {
        boolean current = context.isCurrent();
        synchronized (context) {
            if (current) {
                harvestAll();
            }
            return closed || frames.settle(flush, System.nanoTime());
        }
    }

    @Override
    public void tick() {
        if (!closed) {
            notes.explain(System.nanoTime(), false);
        }
    }

    @Override
    public void finish() {
        close(GlCause.UNREAD);
    }

    @Override
    public void giveWay() {
        synchronized (context) {
            gaveWay = !closed;
            close(GlCause.GAVE_WAY);
        }
    }

    @Override
    public NameDirectory labels() {
        return naming.names;
    }

    @Override
    public @Nullable DrawSource draws() {
        return passes.sampler();
    }

    @Override
    public boolean closed() {
        return closed;
    }

    private void countDraws(int more) {
        if (frames.worked(uncountedDraws + more, System.nanoTime())) {
            passes.endFrame(true);
        }
        uncountedDraws = 0;
        countAfter = frames.usualWork() > 0 ? frames.usualWork() : Long.MAX_VALUE;
    }

    private boolean harvestAll() {
        synchronized (context) {
            if (closed) {
                return true;
            }
            passes.submit();
            return batches.harvest();
        }
    }

    private void close(GlCause cause) {
        synchronized (context) {
            if (!closed) {
                passes.forget();
                batches.abandonAll(cause);
                batches.seal();
                notes.explain(System.nanoTime(), true);
                closed = true;
            }
        }
    }
}
