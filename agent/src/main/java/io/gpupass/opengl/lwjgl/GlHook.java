package io.gpupass.opengl.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.opengl.GlCall;
import io.gpupass.opengl.GlCalls;
import io.gpupass.opengl.OpenGlApi;
import java.lang.instrument.UnmodifiableClassException;
import org.jspecify.annotations.Nullable;

/** Receives the host's OpenGL calls. Anything that the agent throws stops the timing and never reaches the host. */
@SuppressWarnings("EnumOrdinal") // The table numbers the calls in the same way.
public final class GlHook extends Hook {
    private static final GlCall[] CALLS = GlCall.values();
    private static final int DRAW = GlCall.DRAW.ordinal();

    private final OpenGlApi api;
    private final GlCalls calls;

    public GlHook(OpenGlApi api, GlCalls calls) {
        this.api = api;
        this.calls = calls;
    }

    @Override
    public long before(int number, @Nullable Object self, long a, long b, long c) {
        try {
            return number == DRAW && calls.continuesPass(a, b, (int) c) ? 0 : beforeOther(CALLS[number], self, a, b, c);
        } catch (Throwable failure) {
            api.fault(failure);
        }
        return 0;
    }

    /** It is a method of its own, so that the JIT compiler finds {@link #before} small enough to put into each draw. */
    private long beforeOther(GlCall call, @Nullable Object self, long a, long b, long c)
            throws UnmodifiableClassException {
        if (api.isRefused()) {
            return 0;
        }
        if (call != GlCall.CAPABILITIES) {
            return calls.before(call, self, a, b, c);
        }
        if (self != null) {
            api.contextInUse();
            calls.useDriver(LwjglDriver.with(self, calls.driver()));
        }
        return 0;
    }

    @Override
    public int after(int number, @Nullable Object self, long a, long b, long c, long token, int result) {
        if (token != 0) {
            try {
                calls.after(CALLS[number], self, a, b, c, token);
            } catch (Throwable failure) {
                api.fault(failure);
            }
        }
        return result;
    }
}
