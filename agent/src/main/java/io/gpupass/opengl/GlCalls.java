package io.gpupass.opengl;

import io.gpupass.frames.Blocking;
import io.gpupass.frames.Reporter;
import io.gpupass.frames.StopState;
import io.gpupass.options.Options;
import org.jspecify.annotations.Nullable;

/** Hands each of the host's calls to the context that is current on its thread. */
public final class GlCalls {
    private final Contexts contexts;
    private final StopState stop;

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

    /** Returns true if a draw needs nothing more. This is all that most draws cost. */
    public boolean continuesPass() {
        GlContext context = contexts.presumed();
        return context != null && context.continuesPass();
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
        if (call == GlCall.WAIT || call == GlCall.COMPILE) {
            return System.nanoTime();
        }
        if (call == GlCall.DESTROY_CONTEXT || call == GlCall.DESTROY_WINDOW) {
            return contexts.destroy(call == GlCall.DESTROY_WINDOW, a) ? System.nanoTime() : 0;
        }
        GlContext presumed = contexts.presumed();
        if (presumed != null && presumed.notes(call, a, b)) {
            return 0;
        }
        GlContext context = contexts.current();
        boolean followUp = context != null && !context.notes(call, a, b) && context.before(call, self, a, b, c);
        if (call == GlCall.MAKE_CURRENT) {
            contexts.forgetCurrent();
        }
        return followUp ? System.nanoTime() : 0;
    }

    public void after(GlCall call, long a, long startNanos) {
        if (call == GlCall.DESTROY_WINDOW) {
            contexts.windowDestroyed();
            return;
        }
        long nanos = System.nanoTime() - startNanos;
        GlContext context = contexts.presumed();
        Blocking blocking = call == GlCall.DRAW || call == GlCall.CLEAR ? Blocking.PRESENT : call.blocking;
        if (blocking != null) {
            contexts.blocked(blocking, nanos);
        }
        if (context != null && call != GlCall.WAIT && call != GlCall.COMPILE) {
            context.after(call, a);
        }
    }
}
