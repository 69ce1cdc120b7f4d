package io.gpupass.opengl.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.opengl.GlCall;
import io.gpupass.opengl.GlCalls;
import io.gpupass.opengl.OpenGlApi;
import org.jspecify.annotations.Nullable;

/** Where the host's calls come in. Whatever is thrown behind it stops the timing and goes no further. */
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
            if (number == DRAW && calls.continuesPass()) {
                return 0;
            }
            if (CALLS[number] != GlCall.CAPABILITIES) {
                return calls.before(CALLS[number], self, a, b, c);
            }
            if (self != null) {
                api.contextInUse();
                calls.useDriver(LwjglDriver.with(self, calls.driver()));
            }
        } catch (Throwable failure) {
            api.fault(failure);
        }
        return 0;
    }

    @Override
    public int after(int number, @Nullable Object self, long a, long b, long c, long token, int result) {
        if (token != 0) {
            try {
                calls.after(CALLS[number], a, token);
            } catch (Throwable failure) {
                api.fault(failure);
            }
        }
        return result;
    }
}
