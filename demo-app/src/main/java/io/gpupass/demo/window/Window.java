package io.gpupass.demo.window;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.glfw.GLFWVulkan.*;
import static org.lwjgl.system.MemoryStack.stackPush;

import io.gpupass.demo.vulkan.Adapter;
import io.gpupass.demo.vulkan.Failure;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Size;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.KHRSurface;
import org.lwjgl.vulkan.VkInstance;

/** A resizable window. Escape closes it. */
public final class Window implements AutoCloseable {
    public static final String TITLE = "gpupass demo";

    private final long handle;

    public Window(Size size) {
        // Left to itself GLFW tries Wayland first, whose library prints an error where there is none.
        if (System.getenv("WAYLAND_DISPLAY") == null && glfwPlatformSupported(GLFW_PLATFORM_X11)) {
            glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        }
        if (!glfwInit()) {
            throw failure("cannot open a window (without --window no display is needed)");
        }
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        handle = glfwCreateWindow(size.width(), size.height(), TITLE, 0, 0);
        if (handle == 0) {
            throw failure("cannot open a window");
        }
        // A tap may begin and end within one frame.
        glfwSetInputMode(handle, GLFW_STICKY_KEYS, GLFW_TRUE);
    }

    public List<String> instanceExtensions() {
        PointerBuffer names = glfwGetRequiredInstanceExtensions();
        if (names == null) {
            throw failure("Vulkan cannot draw to a window here");
        }
        return IntStream.range(0, names.remaining())
                .mapToObj(names::getStringUTF8)
                .toList();
    }

    public boolean canShow(Adapter adapter) {
        return glfwGetPhysicalDevicePresentationSupport(
                adapter.handle().getInstance(), adapter.handle(), adapter.family());
    }

    /** Handles pending events, and says whether the user still wants the window. */
    public boolean poll() {
        glfwPollEvents();
        return !glfwWindowShouldClose(handle) && glfwGetKey(handle, GLFW_KEY_ESCAPE) != GLFW_PRESS;
    }

    public void title(String title) {
        glfwSetWindowTitle(handle, title);
    }

    @Override
    public void close() {
        glfwTerminate();
    }

    Size size() {
        int[] width = {0};
        int[] height = {0};
        glfwGetFramebufferSize(handle, width, height);
        return new Size(width[0], height[0]);
    }

    long createSurface(Scope scope) {
        VkInstance instance = scope.gpu().instance().handle();
        return scope.create(
                "a window surface",
                (device, out) -> glfwCreateWindowSurface(instance, handle, null, out),
                (device, surface, allocator) -> KHRSurface.vkDestroySurfaceKHR(instance, surface, allocator));
    }

    private static Failure failure(String problem) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer description = stack.callocPointer(1);
            glfwGetError(description);
            return new Failure(problem + ": " + MemoryUtil.memUTF8Safe(description.get(0)));
        }
    }
}
