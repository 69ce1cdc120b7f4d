package io.gpupass.bench.workload;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.glfw.GLFWVulkan.glfwGetRequiredInstanceExtensions;
import static org.lwjgl.vulkan.EXTHeadlessSurface.VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTHeadlessSurface.vkCreateHeadlessSurfaceEXT;
import static org.lwjgl.vulkan.KHRSurface.VK_KHR_SURFACE_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRSurface.vkDestroySurfaceKHR;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Vk;
import io.gpupass.it.kit.Window;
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

    static long create(Device device, MemoryStack stack) {
        VkInstance instance = device.instance().vk();
        if (instance.getCapabilities().VK_EXT_headless_surface) {
            var info = VkHeadlessSurfaceCreateInfoEXT.calloc(stack).sType$Default();
            return device.own(
                    Vk.create(out -> vkCreateHeadlessSurfaceEXT(instance, info, null, out)),
                    it -> vkDestroySurfaceKHR(instance, it, null));
        }
        glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
        return Window.create(device, SIZE_PX, SIZE_PX).surface();
    }
}
