package io.gpupass.bench.workload;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.glfw.GLFWVulkan.glfwCreateWindowSurface;
import static org.lwjgl.glfw.GLFWVulkan.glfwGetRequiredInstanceExtensions;
import static org.lwjgl.vulkan.EXTHeadlessSurface.VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTHeadlessSurface.vkCreateHeadlessSurfaceEXT;
import static org.lwjgl.vulkan.KHRSurface.VK_KHR_SURFACE_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRSurface.vkDestroySurfaceKHR;

import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkHeadlessSurfaceCreateInfoEXT;
import org.lwjgl.vulkan.VkInstance;

/** Something to present to: a window where there is a display, else a headless surface. */
final class Surfaces {
    static final int SIZE_PX = 64;

    private Surfaces() {}

    static List<String> extensions() {
        PointerBuffer names = glfwInit() ? glfwGetRequiredInstanceExtensions() : null;
        return names == null
                ? List.of(VK_KHR_SURFACE_EXTENSION_NAME, VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME)
                : IntStream.range(0, names.limit())
                        .mapToObj(names::getStringUTF8)
                        .toList();
    }

    static long create(VkInstance instance, Scope scope, MemoryStack stack) {
        if (instance.getCapabilities().VK_EXT_headless_surface) {
            var info = VkHeadlessSurfaceCreateInfoEXT.calloc(stack).sType$Default();
            return scope.create(
                    out -> vkCreateHeadlessSurfaceEXT(instance, info, null, out),
                    it -> vkDestroySurfaceKHR(instance, it, null));
        }
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
        glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
        long window = glfwCreateWindow(SIZE_PX, SIZE_PX, "gpupass benchmark", 0, 0);
        scope.onClose(() -> glfwDestroyWindow(window));
        return scope.create(
                out -> glfwCreateWindowSurface(instance, window, null, out),
                it -> vkDestroySurfaceKHR(instance, it, null));
    }
}
