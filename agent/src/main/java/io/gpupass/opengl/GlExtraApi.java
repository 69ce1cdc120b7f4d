package io.gpupass.opengl;

import io.gpupass.opengl.memory.GlMemoryTable;
import io.gpupass.opengl.memory.GlObjects;
import io.gpupass.weave.Api;
import io.gpupass.weave.CallTable;
import org.jspecify.annotations.Nullable;

/**
 * Tells the weaving to hook more calls wherever it hooks those that are timed. With {@code objects} they are the calls
 * that make, size and delete objects, and without it those that are counted. Their hooks use the contexts of the timing.
 */
public record GlExtraApi(OpenGlApi timed, @Nullable GlObjects objects) implements Api {
    @Override
    public boolean hasClass(String name) {
        return timed.hasClass(name);
    }

    @Override
    public CallTable calls() {
        return objects != null ? GlMemoryTable.ROWS : CountedGlCalls.ROWS;
    }

    @Override
    public String hookClass() {
        return objects != null ? "io.gpupass.opengl.lwjgl.GlMemoryHook" : "io.gpupass.opengl.lwjgl.GlCountHook";
    }

    @Override
    public Object newHook(Class<?> type) throws ReflectiveOperationException {
        return objects != null
                ? type.getConstructor(GlCalls.class, GlObjects.class).newInstance(timed.sharedCalls(), objects)
                : type.getConstructor(GlCalls.class).newInstance(timed.sharedCalls());
    }

    /** The hook that times fails in the same way, and says why. */
    @Override
    public void cannotLink(Throwable cause) {}

    @Override
    public void cannotWeave(Throwable cause) {
        timed.cannotWeave(cause);
    }
}
