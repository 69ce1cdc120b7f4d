package io.gpupass.opengl.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.opengl.Contexts;
import io.gpupass.opengl.Gl;
import io.gpupass.opengl.GlCall;
import io.gpupass.opengl.GlCalls;
import io.gpupass.opengl.GlDriver;
import io.gpupass.opengl.OpenGlApi;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;

/** Receives the host's OpenGL calls. Anything that the agent throws stops the timing and never reaches the host. */
@SuppressWarnings("EnumOrdinal") // The table numbers the calls in the same way.
public final class GlHook extends Hook {
    private static final GlCall[] CALLS = GlCall.values();
    private static final int DRAW = GlCall.DRAW.ordinal();

    private final OpenGlApi api;
    private final GlCalls calls;
    private final Contexts contexts;

    public GlHook(OpenGlApi api, GlCalls calls) {
        this.api = api;
        this.calls = calls;
        contexts = calls.contexts;
    }

    @Override
    public long before(int number, @Nullable Object self, long a, long b, long c) {
        try {
            boolean continues = number == DRAW && (contexts.takeQuickDraw() || calls.continuesPass(a, b, (int) c));
            return continues ? 0 : beforeOther(CALLS[number], self, a, b, c);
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
            return calls.before(call, self instanceof int[] list ? list : null, a, b, c) ? System.nanoTime() : 0;
        }
        if (self != null) {
            api.contextInUse();
            contexts.useDriver(LwjglDriver.with(self, contexts.driver()));
        }
        return 0;
    }

    @Override
    public int after(int number, @Nullable Object self, long a, long b, long c, long startNanos, int result) {
        try {
            if (startNanos != 0 && CALLS[number] == GlCall.QUESTION && a == Gl.GPU_DISJOINT) {
                answerYes(self, b, GlDriver.Answer.values()[(int) c]);
            } else if (startNanos != 0) {
                calls.after(CALLS[number], a, b, System.nanoTime() - startNanos);
            }
        } catch (Throwable failure) {
            api.fault(failure);
        }
        return result;
    }

    /** Writes over the driver's answer. The host has asked with an array, or else with an address. */
    private static void answerYes(@Nullable Object array, long address, GlDriver.Answer type) {
        if (array != null) {
            Array.setInt(array, 0, 1);
            return;
        }
        switch (type) {
            case BOOLEAN -> MemoryUtil.memPutByte(address, (byte) 1);
            case INT -> MemoryUtil.memPutInt(address, 1);
            case LONG -> MemoryUtil.memPutLong(address, 1);
            case FLOAT -> MemoryUtil.memPutFloat(address, 1);
        }
    }
}
