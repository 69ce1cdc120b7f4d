package io.gpupass.demo.vulkan;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.KHRPortabilitySubset.VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkQueue;

/** A logical device and its one queue. */
public record Gpu(Instance instance, Adapter adapter, VkDevice device, VkQueue queue) implements AutoCloseable {
    public static Gpu open(Instance instance, Adapter adapter, List<String> requiredExtensions) {
        List<String> extensions = new ArrayList<>(requiredExtensions);
        Set<String> available = Instance.extensions(
                (count, into) -> vkEnumerateDeviceExtensionProperties(adapter.handle(), (String) null, count, into));
        // A device that has this extension must be given it (VUID-VkDeviceCreateInfo-pProperties-04451).
        if (available.contains(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME)) {
            extensions.add(VK_KHR_PORTABILITY_SUBSET_EXTENSION_NAME);
        }
        try (MemoryStack stack = stackPush()) {
            var queues = VkDeviceQueueCreateInfo.calloc(1, stack)
                    .sType$Default()
                    .queueFamilyIndex(adapter.family())
                    .pQueuePriorities(stack.floats(1));
            var info = VkDeviceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pQueueCreateInfos(queues)
                    .ppEnabledExtensionNames(Instance.names(stack, extensions));
            PointerBuffer result = stack.mallocPointer(1);
            check(vkCreateDevice(adapter.handle(), info, null, result), "open " + adapter.name());
            VkDevice device = new VkDevice(result.get(0), adapter.handle(), info);
            vkGetDeviceQueue(device, adapter.family(), 0, result);
            return new Gpu(instance, adapter, device, new VkQueue(result.get(0), device));
        }
    }

    public void waitIdle() {
        check(vkDeviceWaitIdle(device), "wait for the GPU");
    }

    @Override
    public void close() {
        vkDestroyDevice(device, null);
    }
}
