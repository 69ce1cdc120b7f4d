package io.gpupass.it.opengl.kit;

import static org.lwjgl.egl.EGL10.*;
import static org.lwjgl.egl.EGL13.EGL_CONTEXT_CLIENT_VERSION;
import static org.lwjgl.opengles.GLES30.*;

import java.nio.ByteBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opengles.GLES;
import org.lwjgl.opengles.GLESCapabilities;

/** An OpenGL ES context on an EGL pbuffer. Closing it terminates EGL, which ends the agent's device. */
public final class EsContext implements AutoCloseable {
    private static final int SIZE = 16;

    public final GLESCapabilities capabilities;

    private final long display = eglGetDisplay(0);
    private final long surface;
    private final long handle;

    /** Creates it, and makes it current. */
    public EsContext() {
        eglInitialize(display, new int[1], new int[1]);
        PointerBuffer config = PointerBuffer.allocateDirect(1);
        eglChooseConfig(display, new int[] {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE}, config, new int[1]);
        surface = eglCreatePbufferSurface(
                display, config.get(0), new int[] {EGL_WIDTH, SIZE, EGL_HEIGHT, SIZE, EGL_NONE});
        handle = eglCreateContext(display, config.get(0), 0, new int[] {EGL_CONTEXT_CLIENT_VERSION, 3, EGL_NONE});
        eglMakeCurrent(display, surface, surface, handle);
        capabilities = GLES.createCapabilities();
    }

    /** Uses and returns a program that covers the target. The source of its fragment shader has no version. */
    public static int useCovering(String fragmentShader) {
        int program = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, Paint.COVER);
        attach(program, GL_FRAGMENT_SHADER, fragmentShader);
        glLinkProgram(program);
        glUseProgram(program);
        return program;
    }

    /** Binds and returns a framebuffer with a new texture. */
    public static int framebuffer(int size) {
        int texture = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, (ByteBuffer) null);
        int framebuffer = glGenFramebuffers();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        return framebuffer;
    }

    public void swap() {
        eglSwapBuffers(display, surface);
    }

    @Override
    public void close() {
        eglDestroyContext(display, handle);
        eglMakeCurrent(display, 0, 0, 0);
        eglTerminate(display);
    }

    private static void attach(int program, int type, String source) {
        int shader = glCreateShader(type);
        glShaderSource(shader, "#version 300 es\nprecision highp float;\n" + source);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
}
