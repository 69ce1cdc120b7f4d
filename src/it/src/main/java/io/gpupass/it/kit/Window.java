package io.gpupass.it.kit;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.glfw.GLFW.*;

import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFWVulkan;
import org.lwjgl.vulkan.KHRSurface;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VkInstance;

/** A GLFW window with its surface. Create and resize it on the main thread. */
public record Window(long handle, long surface) {
    /** Adds what a device needs to present. */
    public static Setup presenting(Setup setup) {
        if (!glfwInit()) {
            throw new IllegalStateException("GLFW found no display");
        }
        PointerBuffer names = requireNonNull(GLFWVulkan.glfwGetRequiredInstanceExtensions());
        return setup.instanceExtensions(IntStream.range(0, names.limit())
                        .mapToObj(names::getStringUTF8)
                        .toList())
                .extensions(KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    }

    public static Window create(Device device, int width, int height) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        long handle = device.own(glfwCreateWindow(width, height, "host", 0, 0), it -> glfwDestroyWindow(it));
        VkInstance instance = device.instance().vk();
        long surface = Vk.create(out -> GLFWVulkan.glfwCreateWindowSurface(instance, handle, null, out));
        return new Window(handle, device.own(surface, it -> KHRSurface.vkDestroySurfaceKHR(instance, it, null)));
    }

    /** Returns when the window has its new size. */
    public void resize(int width, int height) {
        glfwSetWindowSize(handle, width, height);
        int[] now = new int[1];
        do {
            glfwWaitEventsTimeout(0.005);
            glfwGetFramebufferSize(handle, now, null);
        } while (now[0] != width);
    }
}
