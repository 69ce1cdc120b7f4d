package io.gpupass.it.opengl;

import static org.lwjgl.opengl.GL11C.*;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.probe.Facts;
import java.lang.reflect.InvocationTargetException;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL10;
import org.lwjgl.egl.EGL13;
import org.lwjgl.opengles.GLES;
import org.lwjgl.opengles.GLES20;
import org.lwjgl.system.Platform;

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

    /** Clears an OpenGL ES context. */
    public static final class Es {
        private Es() {}

        public static void main(String[] args) {
            long display = EGL10.eglGetDisplay(0);
            EGL10.eglInitialize(display, new int[1], new int[1]);
            PointerBuffer config = PointerBuffer.allocateDirect(1);
            EGL10.eglChooseConfig(
                    display,
                    new int[] {EGL10.EGL_SURFACE_TYPE, EGL10.EGL_PBUFFER_BIT, EGL10.EGL_NONE},
                    config,
                    new int[1]);
            long context = EGL10.eglCreateContext(
                    display, config.get(0), 0, new int[] {EGL13.EGL_CONTEXT_CLIENT_VERSION, 2, EGL10.EGL_NONE});
            EGL10.eglMakeCurrent(display, 0, 0, context);
            GLES.createCapabilities();
            GLES20.glClear(GLES20.GL_COLOR_BUFFER_BIT);
            Facts.print("version", String.valueOf(GLES20.glGetString(GLES20.GL_VERSION)));
            EGL10.eglDestroyContext(display, context);
        }
    }

    /** Loads the classes that are named, and then clears a window for some frames. {@code mac} pretends to be on one. */
    public static void main(String[] args) throws ClassNotFoundException {
        for (String name : args) {
            if (name.equals("mac")) {
                Facts.print("platform", Platform.get());
                System.setProperty("os.name", "Mac OS X");
            } else {
                Facts.print("loaded", Class.forName(name, false, GlRefusals.class.getClassLoader()));
            }
        }
        try (Context context = new Context(Context.Kind.COMPATIBILITY)) {
            GlScenarios.frames(context, () -> glClear(GL_COLOR_BUFFER_BIT));
            Facts.print("version", String.valueOf(glGetString(GL_VERSION)));
            Facts.print("error", glGetError());
        }
    }
}
