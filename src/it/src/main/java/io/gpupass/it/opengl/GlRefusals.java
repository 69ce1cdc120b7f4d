package io.gpupass.it.opengl;

import static org.lwjgl.opengl.GL11C.*;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.lang.reflect.InvocationTargetException;

/** Programs whose OpenGL is old or foreign. */
public final class GlRefusals {
    private GlRefusals() {}

    /** Runs with LWJGL 2 in place of LWJGL 3. */
    public static final class Lwjgl2 {
        private Lwjgl2() {}

        public static void main(String[] args) throws ReflectiveOperationException {
            try {
                Class.forName("org.lwjgl.opengl.GL11")
                        .getMethod("glClear", int.class)
                        .invoke(null, 0);
            } catch (InvocationTargetException withoutContext) {
                Facts.print("thrown", String.valueOf(withoutContext.getCause()));
            }
            Facts.print("loaded", Class.forName("org.lwjgl.opengl.GL43"));
        }
    }

    /** Loads the classes that are named, and then clears a window for some frames. */
    public static void main(String[] args) throws ClassNotFoundException {
        for (String name : args) {
            Facts.print("loaded", Class.forName(name, false, GlRefusals.class.getClassLoader()));
        }
        try (Context context = new Context(Context.Kind.COMPATIBILITY)) {
            GlScenarios.frames(context, () -> glClear(GL_COLOR_BUFFER_BIT));
            Facts.print("version", String.valueOf(glGetString(GL_VERSION)));
            Facts.print("error", glGetError());
            if (args.length > 0) {
                // To the agent this looks like a context of a window system that it does not know.
                context.release();
                glClear(GL_COLOR_BUFFER_BIT);
                context.makeCurrent();
                Jmx.awaitFrames(GlScenarios.FRAMES);
                Jmx.snapshot("foreign");
            }
        }
    }
}
