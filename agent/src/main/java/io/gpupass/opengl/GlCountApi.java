package io.gpupass.opengl;

import io.gpupass.weave.Api;
import io.gpupass.weave.CallTable;

/** Tells the weaving to hook the {@link CountedGlCalls}, wherever it hooks the calls that are timed. */
public record GlCountApi(OpenGlApi timed) implements Api {
    @Override
    public boolean hasClass(String name) {
        return name.startsWith(OpenGlApi.OPENGL) && timed.hasClass(name);
    }

    @Override
    public CallTable calls() {
        return new CountedGlCalls();
    }

    @Override
    public String hookClass() {
        return "io.gpupass.opengl.lwjgl.GlCountHook";
    }

    @Override
    public Object newHook(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor(GlCalls.class).newInstance(timed.sharedCalls());
    }

    /** The hook that times fails in the same way, and says why. */
    @Override
    public void cannotLink(Throwable cause) {}

    @Override
    public void cannotWeave(Throwable cause) {
        timed.cannotWeave(cause);
    }
}
