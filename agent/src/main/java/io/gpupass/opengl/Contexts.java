package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import io.gpupass.frames.Reporter;
import io.gpupass.options.Options;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The host's contexts, and which of them is current on each thread. */
final class Contexts {
    /** The end of some contexts is never seen, so the oldest that has not drawn makes room, or else the oldest. */
    private static final int MAX_CONTEXTS = 64;

    private static final class HostThread {
        final Thread owner = Thread.currentThread();

        @Nullable
        GlDriver driver;

        @Nullable
        GlContext context;
    }

    private final Options options;
    private final Reporter reporter;
    private final ThreadLocal<HostThread> threads = ThreadLocal.withInitial(HostThread::new);

    /** Saves the thread that draws a look-up at each draw. Only its owner uses the value, so it needs no barrier. */
    private @Nullable HostThread latest;

    /** Oldest first. It is replaced, under this object's lock, whenever it changes. */
    private volatile GlContext[] live = new GlContext[0];

    Contexts(Options options, Reporter reporter) {
        this.options = options;
        this.reporter = reporter;
    }

    @Nullable
    GlDriver driver() {
        return threads.get().driver;
    }

    void useDriver(GlDriver driver) {
        threads.get().driver = driver;
        forgetCurrent();
    }

    void forgetCurrent() {
        threads.get().context = null;
    }

    /** Returns the context that was last seen on this thread. Never call the driver on the strength of that. */
    @Nullable
    GlContext presumed() {
        HostThread thread = latest;
        return (thread != null && thread.owner == Thread.currentThread() ? thread : threads.get()).context;
    }

    /** Returns the context that is current on this thread, as the window system confirms. */
    @Nullable
    GlContext current() {
        HostThread thread = threads.get();
        GlDriver driver = thread.driver;
        long handle = driver == null ? 0 : driver.currentContext();
        GlContext context = thread.context;
        if (driver == null || handle == 0) {
            context = null;
        } else if (context == null || context.handle() != handle || !context.isUsedWith(driver)) {
            context = find(handle, driver);
        }
        thread.context = context;
        latest = context != null ? thread : latest;
        return context;
    }

    /** A shader may be compiled on another context than the one that draws, so every device hears of each wait. */
    void blocked(Blocking kind, long nanos) {
        for (GlContext context : live) {
            context.blocked(kind, nanos);
        }
    }

    /**
     * The host is about to destroy a context, or a GLFW window with its context. Returns true if
     * {@link #windowDestroyed} must follow, because the current context has never swapped and may be that window's.
     */
    boolean destroy(boolean isWindow, long handle) {
        GlContext current = current();
        for (GlContext context : live) {
            if (isWindow ? context.isOfWindow(handle) : context.handle() == handle) {
                remove(context);
                context.destroy(context == current);
            }
        }
        if (isWindow && current != null && !current.hasWindow()) {
            current.drain();
            return true;
        }
        forgetCurrent();
        return false;
    }

    /** GLFW releases the current context only if it was the window's. */
    void windowDestroyed() {
        GlContext before = presumed();
        if (before != null && current() == null) {
            remove(before);
            before.destroy(false);
        }
    }

    private GlContext find(long handle, GlDriver driver) {
        for (GlContext context : live) {
            if (context.handle() == handle) {
                if (context.resume(driver)) {
                    return context;
                }
                remove(context);
                context.abandon();
            }
        }
        GlContext context = new GlContext(handle, driver, options, reporter, this);
        GlContext evicted = add(context);
        if (evicted != null) {
            evicted.abandon();
        }
        return context;
    }

    private synchronized @Nullable GlContext add(GlContext context) {
        GlContext evicted = null;
        if (live.length == MAX_CONTEXTS) {
            evicted = Arrays.stream(live)
                    .filter(other -> !other.hasDrawn())
                    .findFirst()
                    .orElse(live[0]);
            remove(evicted);
        }
        GlContext[] grown = Arrays.copyOf(live, live.length + 1);
        grown[grown.length - 1] = context;
        live = grown;
        return evicted;
    }

    private synchronized void remove(GlContext context) {
        live = Arrays.stream(live).filter(other -> other != context).toArray(GlContext[]::new);
    }
}
