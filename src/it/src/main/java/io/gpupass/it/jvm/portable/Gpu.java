package io.gpupass.it.jvm.portable;

import static org.lwjgl.system.MemoryStack.stackGet;
import static org.lwjgl.vulkan.EXTHostQueryReset.*;
import static org.lwjgl.vulkan.VK11.*;

import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;
import java.util.function.ToIntFunction;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** An instance and a device whose features come last in a chain. The few structs are never freed. */
final class Gpu {
    final VkInstance instance;
    final VkDevice device;
    final VkQueue queue;

    private final MemoryStack stack = stackGet();
    private final Deque<Runnable> destructors = new ArrayDeque<>();

    Gpu() {
        PointerBuffer out = stack.mallocPointer(1);
        VkInstanceCreateInfo instanceInfo = VkInstanceCreateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO)
                .pApplicationInfo(VkApplicationInfo.calloc()
                        .sType(VK_STRUCTURE_TYPE_APPLICATION_INFO)
                        .apiVersion(VK_API_VERSION_1_1))
                .ppEnabledExtensionNames(stack.pointers(stack.UTF8("VK_EXT_debug_utils")));
        check(vkCreateInstance(instanceInfo, null, out));
        instance = new VkInstance(out.get(0), instanceInfo);
        check(vkEnumeratePhysicalDevices(instance, stack.ints(1), out));
        VkPhysicalDevice physical = new VkPhysicalDevice(out.get(0), instance);

        VkPhysicalDeviceFeatures2 features =
                VkPhysicalDeviceFeatures2.calloc().sType(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
        VkPhysicalDeviceHostQueryResetFeaturesEXT reset = VkPhysicalDeviceHostQueryResetFeaturesEXT.calloc()
                .sType(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES_EXT)
                .pNext(features.address())
                .hostQueryReset(true);
        VkPhysicalDevice16BitStorageFeatures storage = VkPhysicalDevice16BitStorageFeatures.calloc()
                .sType(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES)
                .pNext(reset.address());
        VkDeviceCreateInfo info = VkDeviceCreateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO)
                .pNext(storage.address())
                .pQueueCreateInfos(VkDeviceQueueCreateInfo.calloc(1)
                        .sType(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO)
                        .pQueuePriorities(stack.floats(1)))
                .ppEnabledExtensionNames(stack.pointers(stack.UTF8(VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME)));
        check(vkCreateDevice(physical, info, null, out));
        if (info.enabledExtensionCount() != 1
                || info.pNext() != storage.address()
                || storage.pNext() != reset.address()
                || reset.pNext() != features.address()
                || features.features().pipelineStatisticsQuery()) {
            throw new IllegalStateException("The create info was changed");
        }
        device = new VkDevice(out.get(0), physical, info);
        vkGetDeviceQueue(device, 0, 0, out);
        queue = new VkQueue(out.get(0), device);
        useChainedFeature();
    }

    static void check(int result) {
        if (result != VK_SUCCESS) {
            throw new IllegalStateException("Vulkan call returned " + result);
        }
    }

    long create(ToIntFunction<LongBuffer> call, LongConsumer destroy) {
        LongBuffer out = stack.mallocLong(1);
        check(call.applyAsInt(out));
        destructors.push(() -> destroy.accept(out.get(0)));
        return out.get(0);
    }

    void destroy() {
        destructors.forEach(Runnable::run);
        vkDestroyDevice(device, null);
        vkDestroyInstance(instance, null);
    }

    /** The validation layer objects if the feature was lost on its way to the driver. */
    private void useChainedFeature() {
        VkQueryPoolCreateInfo info = VkQueryPoolCreateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO)
                .queryCount(1);
        long pool =
                create(out -> vkCreateQueryPool(device, info, null, out), it -> vkDestroyQueryPool(device, it, null));
        vkResetQueryPoolEXT(device, pool, 0, 1);
    }
}
