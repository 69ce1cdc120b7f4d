package io.gpupass.opengl.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.memory.LiveObjects;
import io.gpupass.opengl.memory.GlMemoryCall;
import io.gpupass.opengl.memory.GlMemoryCalls;
import org.jspecify.annotations.Nullable;

/** Receives the host's OpenGL calls for {@code memory=on}. The woven code keeps whatever it throws from the host. */
public final class GlMemoryHook extends Hook {
    private static final GlMemoryCall[] CALLS = GlMemoryCall.values();

    private final GlMemoryCalls calls;

    public GlMemoryHook(LiveObjects table) {
        calls = new GlMemoryCalls(table);
    }

    @Override
    public long before(int number, @Nullable Object self, long a, long b, long c) {
        calls.before(CALLS[number], self, a, b, c);
        return 0;
    }

    @Override
    public int after(int number, @Nullable Object self, long a, long b, long c, long token, int result) {
        return result;
    }

    @Override
    public void returned(
            int number,
            @Nullable Object self,
            long result,
            long a,
            long b,
            long c,
            long d,
            long e,
            long f,
            long g,
            long h) {
        GlMemoryCall call = CALLS[number];
        if (calls.frequent(call, (int) a, (int) b, c, (int) d)) {
            return;
        }
        switch (call) {
            case CAPABILITIES -> calls.useDriver(self == null ? null : MemoryQueries.with(self, calls.driver()));
            case MAKE_CURRENT -> calls.makeCurrent(a, b);
            default ->
                calls.returned(call, self, (int) result, (int) a, (int) b, c, d, (int) e, (int) f, (int) g, (int) h);
        }
    }
}
