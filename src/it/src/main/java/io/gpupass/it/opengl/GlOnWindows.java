package io.gpupass.it.opengl;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.opengl.GL33.*;

import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import org.lwjgl.glfw.GLFWNativeWin32;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.WGL;
import org.lwjgl.system.windows.GDI32;
import org.lwjgl.system.windows.User32;

/** Draws through WGL: with GLFW's swap, with GDI32's as an AWT canvas does, and into two windows with one context. */
public final class GlOnWindows {
    public static final int FRAMES = 20;

    private GlOnWindows() {}

    public static void main(String[] args) {
        glfwInit();
        long window = glfwCreateWindow(32, 32, "glfw", 0, 0);
        glfwMakeContextCurrent(window);
        prepare();
        for (int i = 0; i < FRAMES; i++) {
            draw("pass");
            glfwSwapBuffers(window);
        }
        glfwDestroyWindow(window);
        Jmx.scenario("glfw", FRAMES);

        throughGdi("gdi", "pass");
        throughGdi("two windows", "left", "right");
        glfwTerminate();
    }

    /** GLFW only opens the windows and gives them a pixel format. The context is the program's own. */
    private static void throughGdi(String scenario, String... labels) {
        long[] deviceContexts = new long[labels.length];
        for (int i = 0; i < labels.length; i++) {
            long window = glfwCreateWindow(32, 32, labels[i], 0, 0);
            Facts.print(labels[i], "0x" + Long.toHexString(GLFWNativeWin32.glfwGetWin32Window(window)));
            deviceContexts[i] = User32.GetDC(GLFWNativeWin32.glfwGetWin32Window(window));
        }
        long context = WGL.wglCreateContext(null, deviceContexts[0]);
        WGL.wglMakeCurrent(null, deviceContexts[0], context);
        prepare();
        for (int frame = 0; frame < FRAMES; frame++) {
            for (int i = 0; i < labels.length; i++) {
                WGL.wglMakeCurrent(null, deviceContexts[i], context);
                draw(labels[i]);
                GDI32.SwapBuffers(null, deviceContexts[i]);
            }
        }
        WGL.wglDeleteContext(null, context);
        Jmx.scenario(scenario, FRAMES);
    }

    private static void prepare() {
        GL.createCapabilities();
        Paint.prepare();
    }

    private static void draw(String label) {
        Paint.group(label, Paint::draw);
        glFinish();
    }
}
