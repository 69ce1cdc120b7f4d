package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import io.gpupass.frames.Reporter;
import io.gpupass.naming.labels.Label;
import io.gpupass.options.Options;
import org.jspecify.annotations.Nullable;

/**
 * One of the host's contexts. It becomes a device with its first draw, clear or dispatch. Its lock guards that device.
 */
final class GlContext {
    /** Stands for a window where the host destroys every window. */
    static final int ALL_WINDOWS = -1;

    private final long handle;
    private final Options options;
    private final Reporter reporter;
    private final Contexts contexts;
    private final GlState state;
    private volatile @Nullable GlDevice device;
    private volatile long window;
    private volatile boolean gone;
    private boolean refused;

    GlContext(long handle, GlDriver driver, Options options, Reporter reporter, Contexts contexts) {
        this.handle = handle;
        this.options = options;
        this.reporter = reporter;
        this.contexts = contexts;
        state = new GlState(driver, reporter);
    }

    long handle() {
        return handle;
    }

    boolean isUsedWith(GlDriver driver) {
        return state.driver == driver && !gone;
    }

    boolean isCurrent() {
        return contexts.current() == this;
    }

    boolean hasDrawn() {
        return device != null;
    }

    boolean hasWindow() {
        return window != 0;
    }

    boolean isOfWindow(long glfwWindow) {
        return window != 0 && (glfwWindow == ALL_WINDOWS || glfwWindow == window);
    }

    /** The handle is current on a thread again. Returns false if it is now that of another context. */
    synchronized boolean resume(GlDriver driver) {
        state.driver = driver;
        GlDevice timed = device;
        return timed == null || timed.queries.stillExist();
    }

    boolean continuesPass() {
        GlDevice timed = device;
        return timed != null ? timed.continuesPass() : refused;
    }

    /** Deals with the frequent calls that need neither the driver nor the lock, and returns true if this is one. */
    boolean notes(GlCall call, long a, long b) {
        switch (call) {
            case USE_PROGRAM -> state.use((int) a, b);
            case VIEWPORT -> state.viewport((int) a, (int) b);
            case END -> state.inBegin = false;
            case END_LIST -> state.listMode = 0;
            case MAP -> {
                return a == Gl.WRITE_ONLY;
            }
            case MAP_RANGE -> {
                return (a & Gl.MAP_READ_BIT) == 0;
            }
            case BEGIN -> {
                if (!continuesPass()) {
                    return false;
                }
                state.inBegin = state.listMode == 0;
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    /** Returns true if {@link #after} is needed. */
    synchronized boolean before(GlCall call, @Nullable Object self, long a, long b, long c) {
        boolean isWork = switch (call) {
            case DRAW, CLEAR, BEGIN, CALL_LIST, DISPATCH -> true;
            case CLEAR_NAMED -> a == state.framebuffer;
            case NEW_LIST -> a == Gl.COMPILE_AND_EXECUTE;
            default -> false;
        };
        if (call == GlCall.USE_QUERY) {
            state.queryBegun((int) a);
        }
        GlDevice timed = device;
        if (isWork && (timed == null || timed.gaveWay()) && !refused && state.mayQuery()) {
            start();
            timed = device;
        }
        boolean followUp = timed != null && timed.before(call, isWork, a, b, c);
        switch (call) {
            case BEGIN -> state.inBegin = state.listMode == 0;
            case NEW_LIST -> state.listMode = (int) a;
            case BIND_FRAMEBUFFER -> bind(a == Gl.READ_FRAMEBUFFER ? state.framebuffer : (int) b);
            case ATTACH -> {
                if (first(a) != Gl.READ_FRAMEBUFFER) {
                    state.attach(state.framebuffer, (int) a, (int) b, c);
                }
            }
            case ATTACH_NAMED -> state.attach(first(a), (int) a, (int) b, c);
            case LABEL -> state.label(first(a), (int) a, b == 0 && first(a) == Gl.PROGRAM_OBJECT_EXT ? -1 : b, c);
            case PUSH_GROUP -> push(a < c ? -1 : a, b);
            case POP_GROUP -> pop();
            case DELETE -> deleted((int) a, (int) b);
            case DELETE_MANY -> deleted((int) a, (int[]) self, (int) b, c);
            case SWAP -> window = b == 0 ? window : a;
            default -> {}
        }
        return followUp;
    }

    synchronized void after(GlCall call, long surface) {
        GlDevice timed = device;
        if (timed != null) {
            timed.after(call, surface);
        }
    }

    void blocked(Blocking kind, long nanos) {
        GlDevice timed = device;
        if (timed != null) {
            timed.blocked(kind, nanos);
        }
    }

    /** Timing has stopped, and the context is current. */
    synchronized void withdraw() {
        GlDevice timed = device;
        if (timed != null) {
            timed.withdraw();
        }
    }

    /** Waits a bounded time for the last frames. The host is about to destroy the context, which waits for them too. */
    void drain() {
        GlDevice timed = device;
        if (timed != null) {
            timed.drain();
        }
    }

    void destroy(boolean current) {
        GlDevice timed = device;
        if (current) {
            drain();
        }
        abandon();
        if (timed != null) {
            reporter.awaitDrained(timed);
        }
    }

    /** Ends the device without a call to the driver. */
    synchronized void abandon() {
        gone = true;
        refused = true;
        GlDevice timed = device;
        if (timed != null) {
            timed.finish();
        }
    }

    private void start() {
        String why = state.driver.whyUntimed();
        refused = why != null;
        if (why != null) {
            reporter.declined(why);
        } else {
            GlDevice started = new GlDevice(this, state, options, reporter, device);
            device = started;
            reporter.deviceCreated(started);
        }
    }

    private void bind(int framebuffer) {
        GlDevice timed = device;
        if (timed != null && framebuffer != state.framebuffer) {
            timed.passes.end();
        }
        state.framebuffer = framebuffer;
    }

    private void push(long length, long text) {
        Label label = state.push(length, text);
        GlDevice timed = device;
        if (timed != null) {
            timed.passes.groupPushed(label);
        }
    }

    private void pop() {
        GlDevice timed = device;
        if (state.depth > 0) {
            state.pop();
            if (timed != null) {
                timed.passes.groupPopped();
            }
        }
    }

    private void deleted(int type, int @Nullable [] array, int count, long address) {
        for (int i = 0; i < (array != null ? array.length : count); i++) {
            deleted(type, array != null ? array[i] : state.driver.intAt(address + (long) i * Integer.BYTES));
        }
    }

    private void deleted(int type, int name) {
        GlDevice timed = device;
        if (type == Gl.QUERY && timed != null) {
            timed.hostUsesQuery(name);
        } else if (name != 0) {
            bind(type == Gl.FRAMEBUFFER && name == state.framebuffer ? 0 : state.framebuffer);
            state.deleted(type, name);
        }
    }

    private static int first(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }
}
