package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.opengl.GL11C.*;
import static org.lwjgl.sdl.SDLVideo.*;

import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Jmx;
import java.util.function.LongConsumer;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.glfw.GLFWNativeGLX;
import org.lwjgl.glfw.GLFWNativeX11;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GLX;
import org.lwjgl.sdl.SDLInit;

/** Swaps through GLFW, through GLX as an AWT canvas does, and through SDL. */
public final class GlWindows {
    private GlWindows() {}

    public static void main(String[] args) {
        glfwInit();
        inGlfw("glfw", GLFW::glfwSwapBuffers);
        inGlfw(
                "glx",
                window ->
                        GLX.glXSwapBuffers(GLFWNativeX11.glfwGetX11Display(), GLFWNativeGLX.glfwGetGLXWindow(window)));
        glfwTerminate();

        SDLInit.SDL_Init(SDLInit.SDL_INIT_VIDEO);
        long window = SDL_CreateWindow("sdl", 32, 32, SDL_WINDOW_OPENGL);
        long context = SDL_GL_CreateContext(window);
        frames(() -> SDL_GL_SwapWindow(window));
        SDL_GL_DestroyContext(context);
        Jmx.scenario("sdl", FRAMES);
        SDLInit.SDL_Quit();
    }

    private static void inGlfw(String name, LongConsumer swap) {
        long window = glfwCreateWindow(32, 32, name, 0, 0);
        glfwMakeContextCurrent(window);
        frames(() -> {
            // GLFW allows this, and does nothing.
            glfwDestroyWindow(0);
            swap.accept(window);
        });
        glfwDestroyWindow(window);
        Jmx.scenario(name, FRAMES);
    }

    private static void frames(Runnable swap) {
        GL.createCapabilities();
        Paint.prepare();
        for (int i = 0; i < FRAMES; i++) {
            Paint.group("pass", Paint::draw);
            glFinish();
            swap.run();
        }
    }
}
