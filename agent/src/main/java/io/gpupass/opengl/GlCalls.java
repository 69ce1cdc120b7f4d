package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import io.gpupass.frames.Reporter;
import io.gpupass.frames.StopState;
import io.gpupass.opengl.memory.ContextObjects;
import io.gpupass.opengl.memory.GlObjects;
import io.gpupass.options.Options;
import org.jspecify.annotations.Nullable;

/** Hands each of the host's calls to the context that is current on its thread. */
public final class GlCalls {
    private static final String NOT_FOUND =
            "OpenGL calls are not timed: the program draws, but the agent cannot find its"
                    + " current context. It asks GLX, EGL, WGL, CGL and OSMesa, once LWJGL has the context's capabilities.";

    public final Contexts contexts;

    private final StopState stop;
    private volatile boolean saidNotFound;

    GlCalls(Options options, Reporter reporter) {
        contexts = new Contexts(options, reporter);
        stop = reporter.stopState();
    }

    public void uploaded(long bytes) {
        GlContext context = contexts.presumed();
        if (context != null) {
            context.state.calls.upload(bytes);
        }
    }

    public void boundTexture(long name) {
        GlContext context = contexts.presumed();
        if (context != null) {
            context.state.samples.boundTexture(name);
            context.state.calls.textures++;
        }
    }

    /**
     * Returns the objects of this thread's context. Native code may have switched contexts unseen, but asking the window
     * system takes a system call. So that is done once after each swap, and for a call that is not {@code frequent} if
     * the program has several contexts. Never call the driver on the strength of this.
     */
    public @Nullable ContextObjects objects(GlObjects all, boolean frequent) {
        GlContext context = contexts.presumed();
        if (context != null && context.mayBeLeft) {
            context.mayBeLeft = false;
            return currentObjects(all);
        }
        ContextObjects objects = context != null && (frequent || !contexts.areSeveral()) ? context.objects : null;
        return objects != null ? objects : currentObjects(all);
    }

    /** Returns the objects of the context that is current on this thread, and adds it to {@code all} if it is new. */
    public @Nullable ContextObjects currentObjects(GlObjects all) {
        GlContext context = stop.isStopped() ? null : contexts.current();
        if (context == null) {
            return null;
        }
        if (context.objects == null) {
            context.objects = all.add(context.state.driver.newMemoryDriver());
        }
        return context.objects;
    }

    /** Returns true if a draw needs no lock, although {@link Contexts#takeQuickDraw} has refused it. */
    public boolean continuesPass(long vertices, long instances, int mode) {
        GlContext context = contexts.presumed();
        return context != null && context.continuesPass(vertices, instances, mode);
    }

    /** Returns true if {@link #after} is needed. After a question for a disjoint event, the answer must be yes instead. */
    public boolean before(GlCall call, int @Nullable [] array, long a, long b, long c) {
        if (stop.isStopped()) {
            GlQueue queue = queueOf(call == GlCall.USE_QUERY || call == GlCall.NEW_LIST ? contexts.current() : null);
            if (queue != null) {
                queue.withdraw();
            }
            return false;
        }
        if (call == GlCall.DESTROY_CONTEXT || call == GlCall.DESTROY_WINDOW || call == GlCall.TERMINATE) {
            return contexts.destroy(call, a);
        } else if (call == GlCall.QUESTION) {
            return ask(a);
        } else if (call == GlCall.MAKE_CURRENT) {
            contexts.switching(a, b);
            return false;
        }
        GlContext linking = call == GlCall.COMPILE && a != 0 && contexts.options.draws() ? contexts.current() : null;
        if (linking != null) {
            linking.state.linked((int) a);
        }
        // The time in a read-back counts only where it is timed as a pass.
        boolean blocks = call.blocking != null && call != GlCall.READ_BACK;
        GlContext presumed = contexts.presumed();
        if (presumed != null && presumed.tryWithoutLock(call, a, b)) {
            return blocks;
        }
        GlContext context = contexts.current();
        if (context == null && (call == GlCall.DRAW || call == GlCall.CLEAR) && !saidNotFound) {
            saidNotFound = true;
            contexts.reporter.declined(NOT_FOUND);
        }
        return (context != null && !context.tryWithoutLock(call, a, b) && context.before(call, array, a, b, c))
                || blocks;
    }

    /** The call has returned after this many nanoseconds. */
    public void after(GlCall call, long a, long b, long nanos) {
        GlContext context = contexts.presumed();
        if (call.blocking != null) {
            long restNs = call == GlCall.SWAP && context != null ? context.restOfSwapNs() : 0;
            contexts.devices.blocked(call.blocking, nanos + restNs);
        }
        GlQueue queue = queueOf(context);
        if (call == GlCall.SWAP) {
            swapped(a, b, context, queue != null ? queue.device : contexts.devices.latest());
        }
        if (call == GlCall.DESTROY_WINDOW || call == GlCall.TERMINATE) {
            contexts.destroyed(call);
        } else if (call == GlCall.QUESTION && queue != null && nanos >= GlWaits.MIN_WAIT_NS) {
            queue.waits.questionWaited();
            queue.device.openFrame().blocked(Blocking.DRIVER, nanos);
        } else if (context != null && call != GlCall.QUESTION && call != GlCall.WAIT && call != GlCall.COMPILE) {
            context.after(call, a, nanos);
        }
    }

    /** Most questions need no lock. Only one that waited in the frame before ends the piece. */
    private boolean ask(long name) {
        if (name == Gl.GPU_DISJOINT) {
            GlContext context = contexts.current();
            return context != null && context.takeDisjoint();
        }
        GlQueue queue = queueOf(contexts.presumed());
        boolean timed = queue != null && queue.waits.timesQuestion(queue.state.naming.serial);
        GlContext context = queue != null && timed && queue.waits.expectsWait() ? contexts.current() : null;
        if (context != null) {
            context.before(GlCall.QUESTION, null, name, 0, 0);
        }
        return timed;
    }

    private void swapped(long surface, long kind, @Nullable GlContext context, @Nullable GlDevice device) {
        GlDriver driver = kind == GlCallTable.DEVICE_CONTEXT ? contexts.driver() : null;
        long window = driver != null ? driver.windowOf(surface) : surface;
        if (context != null) {
            context.display = kind == GlContext.GLFW ? GlContext.GLFW : context.display;
            context.window = window;
            context.showsFrames = true;
            context.mayBeLeft = true;
        }
        if (device != null) {
            device.swapped(window, context);
        }
    }

    static @Nullable GlQueue queueOf(@Nullable GlContext context) {
        return context == null ? null : context.queue;
    }
}
