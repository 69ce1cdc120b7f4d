package io.gpupass.opengl;

import io.gpupass.naming.labels.Label;
import io.gpupass.opengl.memory.ContextObjects;
import org.jspecify.annotations.Nullable;

/** One of the host's contexts. It becomes a {@link GlQueue} with its first draw, clear or dispatch, and its lock guards that. */
final class GlContext {
    /** Stands in {@link #display} for GLFW. */
    static final int GLFW = -1;

    /** Stands for the level and layer of a renderbuffer, which has neither. */
    static final int RENDERBUFFER_IMAGE = -1;

    final long handle;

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

    /** True from a swap until {@code memory=on} has seen that the context is still current. */
    boolean mayBeLeft;

    private final Contexts contexts;
    private final GlState state;
    private volatile @Nullable GlQueue queue;
    private volatile boolean gone;
    private boolean refused;

    GlContext(long handle, GlDriver driver, Contexts contexts) {
        this.handle = handle;
        this.contexts = contexts;
        state = new GlState(driver, contexts.devices.naming());
    }

    @Nullable
    GlQueue queue() {
        return queue;
    }

    boolean isUsedWith(GlDriver driver) {
        return state.driver == driver && !gone;
    }

    boolean isCurrent() {
        return contexts.current() == this;
    }

    /** The handle is current on a thread again. Returns false if it is now that of another context. */
    synchronized boolean resume(GlDriver driver) {
        state.driver = driver;
        thread = Thread.currentThread();
        GlQueue timed = queue;
        return timed == null || timed.queries.stillExist();
    }

    void boundTexture(long name) {
        state.samples.boundTexture(name);
        GlQueue timed = queue;
        if (timed != null) {
            timed.calls.textures++;
        }
    }

    void boundProgram(int type, long name) {
        state.use(type, name);
        GlQueue timed = queue;
        if (timed != null) {
            timed.calls.pipelines++;
        }
    }

    void linked(int program) {
        state.linked(program);
    }

    boolean continuesPass(long vertices, long instances, int mode) {
        state.samples.size(vertices, instances, mode);
        GlQueue timed = queue;
        return timed != null ? timed.continuesPass() : refused;
    }

    /** Deals with the frequent calls that need neither the driver nor the lock, and returns true if this is one. */
    boolean tryWithoutLock(GlCall call, long a, long b) {
        switch (call) {
            case USE_PROGRAM -> boundProgram((int) a, b);
            case VIEWPORT -> state.viewport((int) a, (int) b);
            case END -> state.inBegin = false;
            case END_LIST -> state.listMode = 0;
            case END_QUERY -> {
                return a != Gl.TIME_ELAPSED;
            }
            case MAP -> {
                return a == Gl.WRITE_ONLY;
            }
            case MAP_RANGE -> {
                return (a & Gl.MAP_READ_BIT) == 0;
            }
            case UPLOAD, WAIT, COMPILE -> {
                GlQueue timed = queue;
                return timed == null || timed.ignores(call, a);
            }
            case BEGIN -> {
                if (!continuesPass(0, 0, 0)) {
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

    /** Counts a question, and returns true if it is to be timed. */
    boolean timesQuestion() {
        GlQueue timed = queue;
        return timed != null && timed.waits.timesQuestion(state.naming.serial);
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
        state.samples.size(a, call == GlCall.DRAW ? b : 0, (int) c);
        GlQueue timed = liveQueue(isWork || (call == GlCall.BLIT && framebuffer(a) == 0));
        boolean followUp = timed != null && timed.before(call, isWork, a, b, c);
        switch (call) {
            case BEGIN -> state.inBegin = state.listMode == 0;
            case NEW_LIST -> state.listMode = (int) a;
            case END_QUERY -> state.hostElapses = false;
            case BIND_FRAMEBUFFER -> bind(a == Gl.READ_FRAMEBUFFER ? state.framebuffer : (int) b);
            case ATTACH -> {
                if (upper(a) != Gl.READ_FRAMEBUFFER) {
                    attach(state.framebuffer, (int) a, b, c);
                }
            }
            case ATTACH_NAMED -> attach(upper(a), (int) a, b, c);
            case DRAW_BUFFER -> endPassIf(state.drawBuffers(framebuffer(a), GlState.drawBufferBit((int) b)));
            case DRAW_BUFFERS -> drawBuffers(framebuffer(a), (int[]) self, (int) b, c);
            case LABEL -> state.label(upper(a), (int) a, b == 0 && upper(a) == Gl.PROGRAM_OBJECT_EXT ? -1 : b, c);
            case PUSH_GROUP -> push(a < c ? -1 : a, b);
            case POP_GROUP -> pop();
            case DELETE -> deleted((int) a, (int) b);
            case DELETE_MANY -> deleted((int) a, (int[]) self, (int) b, c);
            case SWAP -> display = b != 0 ? GLFW : display;
            default -> {}
        }
        return followUp;
    }

    synchronized void after(GlCall call, long a, long nanos) {
        GlQueue timed = liveQueue(false);
        if (timed != null) {
            timed.after(call, a, nanos);
        }
    }

    /** The host is about to ask for a disjoint event, which clears it. Returns true if its answer must be yes. */
    synchronized boolean takeDisjoint() {
        GlQueue timed = liveQueue(false);
        if (timed != null) {
            timed.checkDisjoint();
        }
        boolean owed = state.owesDisjoint;
        state.owesDisjoint = false;
        return owed;
    }

    /** Timing has stopped, and the context is current. */
    synchronized void withdraw() {
        GlQueue timed = queue;
        if (timed != null) {
            timed.withdraw();
        }
    }

    /** Waits a bounded time for the last frames. The host is about to destroy the context, which waits for them too. */
    void drain() {
        GlQueue timed = queue;
        if (timed != null) {
            timed.drain();
        }
    }

    /** Ends the queue without a call to the driver. */
    synchronized void abandon() {
        gone = true;
        ContextObjects ending = objects;
        objects = null;
        if (ending != null) {
            ending.end();
        }
        state.naming.forgetReader();
        refused = true;
        GlQueue timed = queue;
        queue = null;
        if (timed != null) {
            timed.giveUp(GlCause.UNREAD);
            timed.device.removeQueue(timed, window);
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
        if (!starts || refused || !state.mayQuery() || (timed != null && !timed.device.gaveWay())) {
            return null;
        }
        String why = state.driver.traits().whyUntimed();
        refused = why != null;
        if (why != null) {
            contexts.reporter.declined(why);
            return null;
        }
        queue = contexts.devices.addQueue(this, state, timed != null);
        return queue;
    }

    private int framebuffer(long name) {
        return name == GlCallTable.BOUND ? state.framebuffer : (int) name;
    }

    private void bind(int framebuffer) {
        GlQueue timed = queue;
        if (framebuffer != state.framebuffer && timed != null) {
            timed.passes.bind(framebuffer);
        } else if (framebuffer != state.framebuffer) {
            state.bind(framebuffer);
        }
    }

    private void attach(int framebuffer, int attachment, long object, long image) {
        int type = image == RENDERBUFFER_IMAGE ? Gl.RENDERBUFFER : Gl.TEXTURE;
        long face = (long) upper(object) << Short.SIZE;
        endPassIf(state.attach(framebuffer, attachment, type, (int) object, image + face));
    }

    private void drawBuffers(int framebuffer, int @Nullable [] array, int count, long address) {
        int bits = 0;
        for (int i = 0; i < (array != null ? array.length : count); i++) {
            bits |= GlState.drawBufferBit(element(array, address, i));
        }
        endPassIf(state.drawBuffers(framebuffer, bits));
    }

    private void endPassIf(boolean targetChanged) {
        GlQueue timed = queue;
        if (timed != null && targetChanged) {
            timed.passes.end();
        }
    }

    private void push(long length, long text) {
        Label label = state.push(length, text);
        GlQueue timed = queue;
        if (timed != null) {
            timed.passes.groupPushed(label);
        }
    }

    private void pop() {
        GlQueue timed = queue;
        if (state.depth > 0) {
            state.pop();
            if (timed != null) {
                timed.passes.groupPopped();
            }
        }
    }

    private void deleted(int type, int @Nullable [] array, int count, long address) {
        for (int i = 0; i < (array != null ? array.length : count); i++) {
            deleted(type, element(array, address, i));
        }
    }

    private void deleted(int type, int name) {
        GlQueue timed = queue;
        if (type == Gl.QUERY && timed != null) {
            timed.hostUsesQuery(name);
        } else if (name != 0) {
            bind(type == Gl.FRAMEBUFFER && name == state.framebuffer ? 0 : state.framebuffer);
            state.deleted(type, name);
        }
    }

    private int element(int @Nullable [] array, long address, int index) {
        return array != null ? array[index] : state.driver.intAt(address + (long) index * Integer.BYTES);
    }

    private static int upper(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }
}
