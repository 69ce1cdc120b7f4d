package io.gpupass.opengl.lwjgl;

import io.gpupass.boot.Hook;
import io.gpupass.opengl.CountedGlCalls;
import io.gpupass.opengl.CountedGlCalls.Counted;
import io.gpupass.opengl.GlCalls;
import org.jspecify.annotations.Nullable;

/** Counts the {@link CountedGlCalls} in the current context. It never calls the driver. */
public final class GlCountHook extends Hook {
    private static final Counted[] CALLS = Counted.values();

    private final GlCalls calls;

    public GlCountHook(GlCalls calls) {
        this.calls = calls;
    }

    @Override
    public long before(int call, @Nullable Object self, long a, long b, long c) {
        calls.boundTexture(a);
        return 0;
    }

    @Override
    public void returned(
            int call,
            @Nullable Object array,
            long result,
            long size,
            long address,
            long height,
            long depth,
            long format,
            long type,
            long g,
            long h) {
        if (address != 0 || array != null) {
            calls.uploaded(
                    CALLS[call] == Counted.BYTES
                            ? size
                            : size * height * depth * CountedGlCalls.pixelBytes((int) format, (int) type));
        }
    }
}
