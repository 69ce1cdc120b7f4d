package io.gpupass.demo.window;

import io.gpupass.demo.vulkan.Failure;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.system.JNI;
import org.lwjgl.system.linux.X11;

/** Makes the X server keep the demo's window waiting for a moment, as a busy compositor would. */
final class XServer {
    private XServer() {}

    /** Returns at once. A second connection holds the server, and lets go by closing. */
    static void stall(Duration duration) {
        if (GLFW.glfwGetPlatform() != GLFW.GLFW_PLATFORM_X11) {
            throw new Failure("--hitch present needs a driver that waits for a swapchain image, or X11");
        }
        long display = X11.XOpenDisplay((CharSequence) null);
        if (display == 0) {
            throw new Failure("--hitch present cannot connect to the X server");
        }
        JNI.invokePI(display, X11.getLibrary().getFunctionAddress("XGrabServer"));
        JNI.invokePI(display, 0, X11.getLibrary().getFunctionAddress("XSync"));
        CompletableFuture.delayedExecutor(duration.toNanos(), TimeUnit.NANOSECONDS)
                .execute(() -> X11.XCloseDisplay(display));
    }
}
