package io.gpupass.bench.workload;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Setup;
import java.nio.IntBuffer;
import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkLayerProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceDriverProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties2;

/** Chooses and describes the device that is measured. */
public final class Gpus {
    private Gpus() {}

    public static Setup setup(boolean present) {
        Setup setup = Setup.vulkan10().api(VK12.VK_API_VERSION_1_2);
        return present
                ? setup.instanceExtensions(Surfaces.extensions())
                        .extensions(KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME)
                : setup;
    }

    /** The device's name and its driver's. */
    public static String describe(Device device) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var driver = VkPhysicalDeviceDriverProperties.calloc(stack).sType$Default();
            var all = VkPhysicalDeviceProperties2.calloc(stack).sType$Default().pNext(driver);
            VK11.vkGetPhysicalDeviceProperties2(device.instance().physical(), all);
            return all.properties().deviceNameString() + ", driver " + driver.driverInfoString();
        }
    }

    /** The layers that are installed. */
    public static List<String> layers() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            IntBuffer count = stack.mallocInt(1);
            check(vkEnumerateInstanceLayerProperties(count, null));
            var layers = VkLayerProperties.malloc(count.get(0), stack);
            check(vkEnumerateInstanceLayerProperties(count, layers));
            return layers.stream().map(VkLayerProperties::layerNameString).toList();
        }
    }
}
