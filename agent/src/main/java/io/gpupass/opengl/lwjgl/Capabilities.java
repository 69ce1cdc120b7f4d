package io.gpupass.opengl.lwjgl;

import org.jspecify.annotations.Nullable;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengles.GLES;
import org.lwjgl.system.FunctionProvider;

/** LWJGL's capabilities of OpenGL or of OpenGL ES. They are read by name, which serves both, so keep what is often needed. */
record Capabilities(Object lwjgl) {
    /** True for LWJGL's binding of OpenGL ES. A program may also use an ES context through the other binding. */
    boolean isEs() {
        return lwjgl.getClass().getName().endsWith("GLESCapabilities");
    }

    /** Returns true if the context has one of these versions or extensions. */
    boolean has(String... flags) {
        for (String flag : flags) {
            if (Boolean.TRUE.equals(field(flag))) {
                return true;
            }
        }
        return false;
    }

    /** Returns zero if there is no such function. One that the binding does not know is looked up as LWJGL would do. */
    long function(String name) {
        if (field(name) instanceof Long address) {
            return address;
        }
        FunctionProvider provider = isEs() ? GLES.getFunctionProvider() : GL.getFunctionProvider();
        return provider == null ? 0 : provider.getFunctionAddress(name);
    }

    private @Nullable Object field(String name) {
        try {
            return lwjgl.getClass().getField(name).get(lwjgl);
        } catch (ReflectiveOperationException unknown) {
            return null;
        }
    }
}
