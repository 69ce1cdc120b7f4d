package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import io.gpupass.frames.Reporter;
import io.gpupass.frames.StopState;
import io.gpupass.model.CallCounter;
import io.gpupass.opengl.memory.ContextObjects;
import io.gpupass.opengl.memory.GlObjects;
import io.gpupass.options.Options;
import java.lang.reflect.Array;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Hands each of the host's calls to the context that is current on its thread. */
public final class GlCalls {
    private static final String NOT_FOUND =
            "OpenGL calls are not timed: the program draws, but the agent cannot find its"
                    + " current context. It asks GLX, EGL, WGL, CGL and OSMesa, once LWJGL has the context's capabilities.";

    private final Contexts contexts;
    private final StopState stop;
    private volatile boolean saidNotFound;

    GlCalls(Options options, Reporter reporter) {
        contexts = new Contexts(options, reporter);
        stop = reporter.stopState();
    }

    public @Nullable GlDriver driver() {
        return contexts.driver();
    }

    public void useDriver(GlDriver driver) {
        contexts.useDriver(driver);
    }

    /** Returns the counts of this thread's context, or null until it has drawn. */
    public @Nullable CallCounter counter() {
        GlContext context = contexts.presumed();
        GlQueue queue = context == null ? null : context.queue();
        return queue == null ? null : queue.calls;
    }

    public void boundTexture(long name) {
        GlContext context = contexts.presumed();
        if (context != null) {
            context.boundTexture(name);
        }
    }

    /**
     * Returns the objects of this thread's context. Native code may have switched contexts unseen, but asking the window
     * system takes a system call, so that is done once after each swap. Never call the driver on the strength of this.
     */
    public @Nullable ContextObjects objects(GlObjects all) {
        GlContext context = contexts.presumed();
        ContextObjects objects = context == null || context.mayBeLeft ? null : context.objects;
        return objects != null ? objects : currentObjects(all);
    }

    /** Returns the objects of the context that is current on this thread, and adds it to {@code all} if it is new. */
    public @Nullable ContextObjects currentObjects(GlObjects all) {
        GlContext context = stop.isStopped() ? null : contexts.current();
        if (context == null) {
            return null;
        }
        if (context.objects == null) {
            context.objects = all.add(Objects.requireNonNull(contexts.driver()).newMemoryDriver());
        }
        context.mayBeLeft = false;
        return context.objects;
    }

    /** Returns true if a draw needs nothing more. This is all that most draws cost. */
    public boolean continuesPass(long vertices, long instances, int mode) {
        GlContext context = contexts.presumed();
        return context != null && context.continuesPass(vertices, instances, mode);
    }

    /** Returns the time at which the call began if {@link #after} is needed, or else zero. */
    public long before(GlCall call, @Nullable Object self, long a, long b, long c) {
        if (stop.isStopped()) {
            GlContext context = call == GlCall.USE_QUERY || call == GlCall.NEW_LIST ? contexts.current() : null;
            if (context != null) {
                context.withdraw();
            }
            return 0;
        }
        if (call == GlCall.DESTROY_CONTEXT || call == GlCall.DESTROY_WINDOW || call == GlCall.TERMINATE) {
            return contexts.destroy(call, a) ? System.nanoTime() : 0;
        }
        GlContext linking = call == GlCall.COMPILE && a != 0 && contexts.options.draws() ? contexts.current() : null;
        if (linking != null) {
            linking.linked((int) a);
        }
        GlContext presumed = contexts.presumed();
        boolean followUp = call.blocking != null && call != GlCall.READ_BACK;
        if (call == GlCall.QUESTION && a == Gl.GPU_DISJOINT) {
            GlContext context = contexts.current();
            return context != null && context.takeDisjoint() ? System.nanoTime() : 0;
        }
        if (call == GlCall.QUESTION) {
            followUp = presumed != null && presumed.timesQuestion();
            GlQueue queue = presumed == null ? null : presumed.queue();
            if (!followUp || queue == null || !queue.waits.expectsWait()) {
                return followUp ? System.nanoTime() : 0;
            }
        }
        if (presumed == null || !presumed.tryWithoutLock(call, a, b)) {
            GlContext context = call == GlCall.MAKE_CURRENT ? contexts.leaving() : contexts.current();
            if (context == null && (call == GlCall.DRAW || call == GlCall.CLEAR) && !saidNotFound) {
                saidNotFound = true;
                contexts.reporter.declined(NOT_FOUND);
            }
            followUp |= context != null && !context.tryWithoutLock(call, a, b) && context.before(call, self, a, b, c);
        }
        if (call == GlCall.MAKE_CURRENT) {
            contexts.switching(a, b);
        }
        return followUp ? System.nanoTime() : 0;
    }

    @SuppressWarnings("EnumOrdinal") // The table numbers the types of answers in the same way.
    public void after(GlCall call, @Nullable Object self, long a, long b, long c, long startNanos) {
        if (call == GlCall.QUESTION && a == Gl.GPU_DISJOINT) {
            answerYes(self, b, GlDriver.Answer.values()[(int) c]);
            return;
        }
        long nanos = System.nanoTime() - startNanos;
        if (call.blocking != null) {
            contexts.devices.blocked(call.blocking, nanos);
        }
        GlContext context = contexts.presumed();
        switch (call) {
            case DESTROY_WINDOW, TERMINATE -> contexts.destroyed(call);
            case WAIT, COMPILE -> {}
            case QUESTION -> answered(context, nanos);
            default -> {
                if (call == GlCall.SWAP || call == GlCall.SWAP_DC) {
                    GlDriver driver = contexts.driver();
                    swapped(call == GlCall.SWAP_DC && driver != null ? driver.windowOf(a) : a, context);
                }
                if (context != null) {
                    context.after(call, a, nanos);
                }
            }
        }
    }

    /** The host has asked with an array, or else with an address. */
    private void answerYes(@Nullable Object array, long address, GlDriver.Answer type) {
        GlDriver driver = contexts.driver();
        if (array != null) {
            Array.setInt(array, 0, 1);
        } else if (driver != null) {
            driver.writeOne(type, address);
        }
    }

    private static void answered(@Nullable GlContext context, long nanos) {
        GlQueue queue = context == null ? null : context.queue();
        if (queue != null && nanos >= GlWaits.MIN_WAIT_NS) {
            queue.waits.questionWaited();
            queue.device.blocked(Blocking.DRIVER, nanos);
        }
    }

    private void swapped(long window, @Nullable GlContext context) {
        GlQueue queue = context == null ? null : context.queue();
        GlDevice device = queue != null ? queue.device : contexts.devices.latest();
        if (context != null) {
            context.window = window;
            context.showsFrames = true;
            context.mayBeLeft = true;
        }
        if (device != null) {
            device.swapped(window, context);
        }
    }
}
