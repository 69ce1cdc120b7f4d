package io.gpupass.opengl;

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

        // The display and the GLFW window of the context that the host has just made current, or zero.
        long display;
        long window;
    }

    final Options options;
    final Reporter reporter;
    final GlDevices devices = new GlDevices(this);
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

    /** The host is about to make another context current, or none. */
    void switching(long display, long window) {
        threads.get().display = display;
        threads.get().window = window;
        forgetCurrent();
    }

    private void forgetCurrent() {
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
        } else if (context == null || context.handle != handle || !context.isUsedWith(driver)) {
            context = find(handle, driver);
            context.display = context.display == 0 ? thread.display : context.display;
            context.window = context.window == 0 ? thread.window : context.window;
            thread.display = 0;
            thread.window = 0;
        }
        thread.context = context;
        latest = context != null ? thread : latest;
        return context;
    }

    /**
     * Returns the context that the host is about to release, if it is known. A destroyed one stays current until now,
     * and must not be taken for a new one that never ends.
     */
    @Nullable
    GlContext leaving() {
        GlDriver driver = driver();
        long handle = driver == null ? 0 : driver.currentContext();
        for (GlContext context : live) {
            if (context.handle == handle) {
                return current();
            }
        }
        return null;
    }

    /**
     * The host is about to destroy a context, a GLFW window with its context, or all contexts of a window system.
     * Returns true if {@link #destroyed} must follow.
     */
    boolean destroy(GlCall call, long handle) {
        GlContext current = current();
        for (GlContext context : live) {
            boolean ends = switch (call) {
                case DESTROY_WINDOW -> context.display == GlContext.GLFW && context.window == handle;
                case TERMINATE -> context.display == handle;
                default -> context.handle == handle;
            };
            if (ends) {
                end(context, context == current);
            }
        }
        endDevicesOfTest();
        // A context that has never swapped may be GLFW's too.
        boolean unknown =
                current != null && current.display == 0 && (call == GlCall.DESTROY_WINDOW || handle == GlContext.GLFW);
        if (current != null && unknown) {
            current.drain();
        } else {
            forgetCurrent();
        }
        return unknown || call == GlCall.TERMINATE;
    }

    /** GLFW releases the current context only if it was the window's. */
    void destroyed(GlCall call) {
        GlContext before = presumed();
        if (before != null && current() == null) {
            end(before, false);
            endDevicesOfTest();
        }
        if (call == GlCall.TERMINATE) {
            devices.endUnused(live.length == 0);
        }
    }

    /** A program that measures is a suite of tests. Each makes its own context, and must not rename the others' passes. */
    private void endDevicesOfTest() {
        if (live.length == 0 && reporter.edges().hasMeasured()) {
            devices.endUnused(true);
        }
    }

    private void end(GlContext context, boolean isCurrent) {
        if (isCurrent) {
            context.drain();
        }
        remove(context);
        context.abandon();
    }

    private GlContext find(long handle, GlDriver driver) {
        for (GlContext context : live) {
            if (context.handle == handle) {
                if (context.resume(driver)) {
                    return context;
                }
                end(context, false);
            }
        }
        GlContext context = new GlContext(handle, driver, this);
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
                    .filter(other -> other.queue() == null)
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
        // The thread may end now, and must not keep its class loader alive.
        latest = null;
        live = Arrays.stream(live).filter(other -> other != context).toArray(GlContext[]::new);
    }
}
