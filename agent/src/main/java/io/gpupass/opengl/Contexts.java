package io.gpupass.opengl;

import io.gpupass.frames.Reporter;
import io.gpupass.options.Options;
import io.gpupass.support.LongMap;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host's contexts, and which of them is current on each thread. */
public final class Contexts {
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

        void see(@Nullable GlContext current) {
            GlQueue left = current == context ? null : GlCalls.queueOf(context);
            if (left != null) {
                left.passes.quick.stop();
            }
            context = current;
        }
    }

    final Options options;
    final Reporter reporter;
    final GlDevices devices;
    private final ThreadLocal<HostThread> threads = ThreadLocal.withInitial(HostThread::new);

    /** Saves the thread that draws a look-up at each draw. Only its owner uses the value, so it needs no barrier. */
    private @Nullable HostThread latest;

    /** Those of the context that was confirmed last. With {@code draws=on} each draw needs more than a count. */
    private QuickDraws quick = new QuickDraws();

    private final LongMap<GlContext> live = new LongMap<>();

    Contexts(Options options, Reporter reporter) {
        this.options = options;
        this.reporter = reporter;
        devices = new GlDevices(this);
    }

    /** Returns true if a draw needs nothing more. This is all that most draws cost. */
    public boolean takeQuickDraw() {
        return quick.take();
    }

    boolean areSeveral() {
        return live.size() > 1;
    }

    public @Nullable GlDriver driver() {
        return threads.get().driver;
    }

    public void useDriver(GlDriver driver) {
        threads.get().driver = driver;
        threads.get().see(null);
    }

    /** The host is about to make another context current, or none. */
    void switching(long display, long window) {
        HostThread thread = threads.get();
        // A destroyed context stays current until now, and must not be taken for a new one that never ends.
        GlContext left = thread.driver != null && live.get(thread.driver.currentContext()) != null ? current() : null;
        if (left != null) {
            left.before(GlCall.MAKE_CURRENT, null, 0, 0, 0);
        }
        thread.display = display;
        thread.window = window;
        thread.see(null);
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
        } else if (context == null || context.handle != handle || context.state.driver != driver || context.gone) {
            context = find(handle, driver);
            context.display = context.display == 0 ? thread.display : context.display;
            context.window = context.window == 0 ? thread.window : context.window;
            thread.display = 0;
            thread.window = 0;
        }
        thread.see(context);
        GlQueue queue = options.draws() ? null : GlCalls.queueOf(context);
        quick = queue != null ? queue.passes.quick : quick;
        latest = context != null ? thread : latest;
        return context;
    }

    /**
     * The host is about to destroy a context, a GLFW window with its context, or all contexts of a window system.
     * Returns true if {@link #destroyed} must follow.
     */
    boolean destroy(GlCall call, long handle) {
        GlContext current = current();
        List<GlContext> ending = live.values();
        ending.removeIf(context -> switch (call) {
            case DESTROY_WINDOW -> context.display != GlContext.GLFW || context.window != handle;
            case TERMINATE -> context.display != handle;
            default -> context.handle != handle;
        });
        // A context that has never swapped may be GLFW's too.
        boolean unknown =
                current != null && current.display == 0 && (call == GlCall.DESTROY_WINDOW || handle == GlContext.GLFW);
        GlQueue queue = GlCalls.queueOf(current);
        if (queue != null && (unknown || ending.contains(current))) {
            queue.drain();
        }
        ending.forEach(this::end);
        endDevicesOfTest();
        threads.get().see(unknown ? current : null);
        return unknown || call == GlCall.TERMINATE;
    }

    /** GLFW releases the current context only if it was the window's. */
    void destroyed(GlCall call) {
        GlContext before = presumed();
        if (before != null && current() == null) {
            end(before);
            endDevicesOfTest();
        }
        if (call == GlCall.TERMINATE) {
            devices.endUnused(live.size() == 0);
        }
    }

    /** A program that measures is a suite of tests. Each makes its own context, and must not rename the others' passes. */
    private void endDevicesOfTest() {
        if (live.size() == 0 && reporter.edges().hasMeasured()) {
            devices.endUnused(true);
        }
    }

    private void end(GlContext context) {
        // The thread may end now, and must not keep its class loader alive.
        latest = null;
        live.removeIf(other -> other == context);
        context.abandon();
    }

    private GlContext find(long handle, GlDriver driver) {
        GlContext known = live.get(handle);
        if (known != null && known.resume(driver)) {
            return known;
        } else if (known != null) {
            end(known);
        } else if (live.size() >= MAX_CONTEXTS) {
            live.values().stream()
                    .min(Comparator.comparing((GlContext other) -> other.queue != null)
                            .thenComparingLong(other -> other.seenNanos))
                    .ifPresent(this::end);
        }
        GlContext context = new GlContext(handle, driver, this);
        live.put(handle, context);
        return context;
    }
}
