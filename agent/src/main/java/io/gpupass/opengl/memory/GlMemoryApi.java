package io.gpupass.opengl.memory;

import io.gpupass.memory.LiveObjects;
import io.gpupass.opengl.OpenGlApi;
import io.gpupass.weave.Api;
import io.gpupass.weave.CallTable;
import java.util.Set;

/** Tells the weaving which calls of OpenGL and OpenGL ES make, size and delete objects. */
public final class GlMemoryApi implements Api {
    private static final Set<String> WINDOW_SYSTEMS =
            Set.of("org/lwjgl/glfw/GLFW", "org/lwjgl/sdl/SDLVideo", "org/lwjgl/system/windows/GDI32");

    private final OpenGlApi timing;
    private final LiveObjects objects;

    /** Native methods can be hooked only as they are loaded. */
    private volatile boolean tooLate;

    /** {@code timing} decides where OpenGL can be hooked at all, and tells the user when it cannot. */
    public GlMemoryApi(OpenGlApi timing, LiveObjects objects) {
        this.timing = timing;
        this.objects = objects;
    }

    @Override
    public void loadedEarlier(Class<?>[] classes) {
        for (Class<?> type : classes) {
            if (type.getName().startsWith("org.lwjgl.opengl")) {
                tooLate = true;
            }
        }
    }

    @Override
    public boolean hasClass(String name) {
        return !tooLate
                && !timing.isRefused()
                && (name.startsWith("org/lwjgl/opengl")
                        || name.startsWith("org/lwjgl/egl/")
                        || WINDOW_SYSTEMS.contains(name));
    }

    @Override
    public CallTable calls() {
        return new GlMemoryTable();
    }

    @Override
    public String hookClass() {
        return "io.gpupass.opengl.lwjgl.GlMemoryHook";
    }

    @Override
    public Object newHook(Class<?> type) throws ReflectiveOperationException {
        return type.getConstructor(LiveObjects.class).newInstance(objects);
    }

    /** The hook that times OpenGL meets the same LWJGL, and reports it. */
    @Override
    public void cannotLink(Throwable cause) {}

    @Override
    public void cannotWeave(Throwable cause) {
        timing.cannotWeave(cause);
    }
}
