package io.gpupass.it.opengl.kit;

import static org.lwjgl.egl.EGL10.*;
import static org.lwjgl.egl.EGL10.eglTerminate;
import static org.lwjgl.egl.EGL12.EGL_RENDERABLE_TYPE;
import static org.lwjgl.egl.EGL12.eglBindAPI;
import static org.lwjgl.egl.EGL14.EGL_OPENGL_API;
import static org.lwjgl.egl.EGL14.EGL_OPENGL_BIT;
import static org.lwjgl.egl.EGL15.*;

import org.lwjgl.PointerBuffer;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GLCapabilities;

/** An OpenGL context on an EGL pbuffer. Mesa needs {@code EGL_PLATFORM=surfaceless} for it to do without a display. */
public final class Context implements AutoCloseable {
    /** Which context to ask for. */
    public enum Kind {
        CORE(3, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_TRUE),
        COMPATIBILITY(2, EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_TRUE),
        /** A core context without debugging. */
        FAST(3, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_FALSE);

        private final int major;
        private final int profile;
        private final int debug;

        Kind(int major, int profile, int debug) {
            this.major = major;
            this.profile = profile;
            this.debug = debug;
        }
    }

    public static final int SIZE = 16;

    public final long display = eglGetDisplay(0);
    public final long surface;
    public final long handle;
    public final GLCapabilities capabilities;

    private final PointerBuffer config = PointerBuffer.allocateDirect(1);

    /** Creates it, and makes it current. */
    public Context(Kind kind) {
        check(eglInitialize(display, new int[1], new int[1]) && eglBindAPI(EGL_OPENGL_API));

        int[] wanted = {
            EGL_SURFACE_TYPE,
            EGL_PBUFFER_BIT,
            EGL_RENDERABLE_TYPE,
            EGL_OPENGL_BIT,
            EGL_RED_SIZE,
            8,
            EGL_ALPHA_SIZE,
            8,
            EGL_NONE
        };
        check(eglChooseConfig(display, wanted, config, new int[1]));
        surface = newSurface();
        handle = eglCreateContext(display, config.get(0), 0, new int[] {
            EGL_CONTEXT_MAJOR_VERSION,
            kind.major,
            EGL_CONTEXT_MINOR_VERSION,
            kind.major == 3 ? 3 : 1,
            EGL_CONTEXT_OPENGL_PROFILE_MASK,
            kind.profile,
            EGL_CONTEXT_OPENGL_DEBUG,
            kind.debug,
            EGL_NONE
        });
        check(handle != 0 && eglMakeCurrent(display, surface, surface, handle));
        capabilities = GL.createCapabilities();
    }

    public static void terminate() {
        check(eglTerminate(eglGetDisplay(0)));
    }

    public long newSurface() {
        return eglCreatePbufferSurface(display, config.get(0), new int[] {EGL_WIDTH, SIZE, EGL_HEIGHT, SIZE, EGL_NONE});
    }

    public void makeCurrent() {
        check(eglBindAPI(EGL_OPENGL_API) && eglMakeCurrent(display, surface, surface, handle));
        GL.setCapabilities(capabilities);
    }

    public void release() {
        check(eglMakeCurrent(display, 0, 0, 0));
    }

    public void swap() {
        check(eglSwapBuffers(display, surface));
    }

    @Override
    public void close() {
        check(eglDestroyContext(display, handle));
        release();
        check(eglDestroySurface(display, surface));
    }

    private static void check(boolean succeeded) {
        if (!succeeded) {
            throw new IllegalStateException("EGL error 0x" + Integer.toHexString(eglGetError()));
        }
    }
}
