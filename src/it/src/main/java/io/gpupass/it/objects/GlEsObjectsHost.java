package io.gpupass.it.objects;

import static org.lwjgl.opengles.GLES30.GL_ARRAY_BUFFER;
import static org.lwjgl.opengles.GLES30.GL_COMPRESSED_RGBA8_ETC2_EAC;
import static org.lwjgl.opengles.GLES30.GL_FLOAT;
import static org.lwjgl.opengles.GLES30.GL_RGB;
import static org.lwjgl.opengles.GLES30.GL_RGBA;
import static org.lwjgl.opengles.GLES30.GL_STATIC_DRAW;
import static org.lwjgl.opengles.GLES30.GL_TEXTURE_2D;
import static org.lwjgl.opengles.GLES30.GL_UNSIGNED_SHORT_5_6_5;
import static org.lwjgl.opengles.GLES30.glBindBuffer;
import static org.lwjgl.opengles.GLES30.glBindTexture;
import static org.lwjgl.opengles.GLES30.glBufferData;
import static org.lwjgl.opengles.GLES30.glGenBuffers;
import static org.lwjgl.opengles.GLES30.glGenTextures;
import static org.lwjgl.opengles.GLES30.glGetError;
import static org.lwjgl.opengles.GLES30.glTexImage2D;
import static org.lwjgl.opengles.GLES30.glTexStorage2D;

import io.gpupass.it.probe.Facts;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL10;
import org.lwjgl.egl.EGL13;
import org.lwjgl.opengles.GLES;

/** Makes a few objects through LWJGL's classes for OpenGL ES. */
public final class GlEsObjectsHost {
    private GlEsObjectsHost() {}

    public static void main(String[] args) {
        long display = EGL10.eglGetDisplay(0);
        EGL10.eglInitialize(display, new int[1], new int[1]);
        PointerBuffer config = PointerBuffer.allocateDirect(1);
        EGL10.eglChooseConfig(
                display, new int[] {EGL10.EGL_SURFACE_TYPE, EGL10.EGL_PBUFFER_BIT, EGL10.EGL_NONE}, config, new int[1]);
        long context = EGL10.eglCreateContext(
                display, config.get(0), 0, new int[] {EGL13.EGL_CONTEXT_CLIENT_VERSION, 3, EGL10.EGL_NONE});
        EGL10.eglMakeCurrent(display, 0, 0, context);
        GLES.createCapabilities();
        Ledger.step("floats", () -> {
            glBindTexture(GL_TEXTURE_2D, glGenTextures());
            for (int level = 0; level < 3; level++) {
                glTexImage2D(
                        GL_TEXTURE_2D, level, GL_RGBA, 4 >> level, 4 >> level, 0, GL_RGBA, GL_FLOAT, new float[64]);
            }
        });
        Ledger.step("packed", () -> {
            glBindTexture(GL_TEXTURE_2D, glGenTextures());
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 4, 4, 0, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, new short[16]);
        });
        Ledger.step("etc2", () -> {
            glBindTexture(GL_TEXTURE_2D, glGenTextures());
            glTexStorage2D(GL_TEXTURE_2D, 2, GL_COMPRESSED_RGBA8_ETC2_EAC, 8, 8);
        });
        Ledger.step("buffer", () -> {
            glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
            glBufferData(GL_ARRAY_BUFFER, new float[10], GL_STATIC_DRAW);
        });
        Facts.print("error", glGetError());
        EGL10.eglTerminate(display);
        Ledger.printTotals("terminated");
    }
}
