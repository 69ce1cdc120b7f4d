package io.gpupass.opengl;

import io.gpupass.naming.rules.ThreadRules;
import io.gpupass.opengl.memory.ContextObjects;
import org.jspecify.annotations.Nullable;

/** One of the host's contexts. It becomes a {@link GlQueue} with its first draw, clear or dispatch, and its lock guards that. */
final class GlContext {
    /** Stands in {@link #display} for GLFW. */
    static final int GLFW = -1;

    final long handle;
    final long seenNanos = System.nanoTime();
    final GlState state;

    /** The EGL display whose termination ends it, or {@link #GLFW}, or zero if that is not known. */
    volatile long display;

    /** The window that it swapped last, or else the GLFW window that owns it, or zero. */
    volatile long window;

    /** The thread on which it was last current. */
    volatile Thread thread = Thread.currentThread();

    /** True once it has swapped, or has been current when a frame ended. */
    volatile boolean showsFrames;

    /** It is null without {@code memory=on}, and once the context has ended. */
    volatile @Nullable ContextObjects objects;

    /** True from a swap until {@code memory=on} has asked whether the context is still current. */
    boolean mayBeLeft;

    volatile @Nullable GlQueue queue;
    volatile boolean gone;

    private final Contexts contexts;

    /** True if it is never to be timed. */
    private boolean refused;

    GlContext(long handle, GlDriver driver, Contexts contexts) {
        this.handle = handle;
        this.contexts = contexts;
        state = new GlState(driver, contexts.devices.naming);
    }

    boolean isCurrent() {
        return contexts.current() == this;
    }

    /** The handle is current on a thread again. Returns false if it is now that of another context. */
    synchronized boolean resume(GlDriver driver) {
        state.driver = driver;
        thread = Thread.currentThread();
        return queue == null || queue.queries.stillExist();
    }

    boolean continuesPass(long vertices, long instances, int mode) {
        state.samples.size(vertices, instances, mode);
        GlQueue timed = queue;
        return timed != null ? timed.passes.continuesPass() : refused;
    }

    /** Deals with the frequent calls that need neither the driver nor the lock, and returns true if this is one. */
    boolean tryWithoutLock(GlCall call, long a, long b) {
        switch (call) {
            case USE_PROGRAM -> state.use((int) a, b);
            case VIEWPORT -> {
                state.width = (int) a;
                state.height = (int) b;
            }
            case END -> state.inBegin = false;
            case END_LIST -> state.listMode = 0;
            case BEGIN -> {
                boolean continues = continuesPass(0, 0, 0);
                state.inBegin |= continues && state.listMode == 0;
                return continues;
            }
            default -> {
                return meansNothing(call, a);
            }
        }
        return true;
    }

    private boolean meansNothing(GlCall call, long a) {
        GlQueue timed = queue;
        return switch (call) {
            case END_QUERY -> a != Gl.TIME_ELAPSED;
            case MAP -> a == Gl.WRITE_ONLY;
            case MAP_RANGE -> (a & Gl.MAP_READ_BIT) == 0;
            case UPLOAD -> a < GlQueue.LARGE_UPLOAD_BYTES || timed == null || !timed.passes.isInPiece();
            case WAIT, COMPILE -> timed == null || !timed.passes.isInPiece();
            default -> false;
        };
    }

    /** Returns true if {@link #after} is needed. */
    synchronized boolean before(GlCall hooked, int @Nullable [] array, long a, long b, long c) {
        GlCall call = state.meaningOf(hooked, a);
        boolean changesTarget = state.follow(call, array, a, b, c);
        GlQueue timed = liveQueue(call.isWork(a) || call == GlCall.BLIT);
        boolean followUp = timed != null && timed.before(call, array, a, b, c);
        if (timed != null && changesTarget) {
            timed.passes.end();
            ThreadRules.forgetOpener();
        }
        // These two forbid the queries that the queue has just had to make.
        state.inBegin |= call == GlCall.BEGIN && state.listMode == 0;
        state.listMode = call == GlCall.NEW_LIST ? (int) a : state.listMode;
        return followUp;
    }

    synchronized void after(GlCall hooked, long a, long nanos) {
        GlQueue timed = liveQueue(false);
        if (timed != null) {
            timed.after(state.meaningOf(hooked, a), nanos);
        }
    }

    /** A threaded driver may return from a swap at once, and wait in the next question. Returns for how long. */
    synchronized long restOfSwapNs() {
        GlQueue timed = liveQueue(false);
        return timed == null ? 0 : timed.batches.timeQuestion();
    }

    /** The host is about to ask for a disjoint event, which clears it. Returns true if its answer must be yes. */
    synchronized boolean takeDisjoint() {
        GlQueue timed = liveQueue(false);
        if (timed != null) {
            timed.batches.checkDisjoint();
        }
        boolean owed = state.owesDisjoint;
        state.owesDisjoint = false;
        return owed;
    }

    /** Ends the context without a call to the driver. */
    synchronized void abandon() {
        gone = true;
        refused = true;
        if (objects != null) {
            objects.end();
            objects = null;
        }
        if (queue != null) {
            queue.batches.giveUp(GlCause.UNREAD);
            queue.device.removeQueue(queue, window);
            queue = null;
        }
    }

    /** Returns the queue, unless its device has ended. Work {@code starts} one, also after the device has given way. */
    private @Nullable GlQueue liveQueue(boolean starts) {
        GlQueue timed = queue;
        if (timed != null && !timed.device.closed()) {
            return timed;
        }
        if (timed != null) {
            timed.withdraw();
        }
        if (!starts || refused || !state.mayQuery() || (timed != null && !timed.device.gaveWay)) {
            return null;
        }
        String why = state.driver.traits().whyUntimed();
        refused = why != null;
        if (why != null) {
            contexts.reporter.declined(why);
            return null;
        }
        queue = contexts.devices.addQueue(this, timed != null);
        return queue;
    }
}
