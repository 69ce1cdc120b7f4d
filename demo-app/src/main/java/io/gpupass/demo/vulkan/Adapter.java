package io.gpupass.demo.vulkan;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/** A physical device that can run the demo, with the queue family to use. */
public record Adapter(VkPhysicalDevice handle, String name, int type, int family, int timestampBits, float periodNs) {
    private static final int NEEDED_QUEUE_FLAGS = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    private static final List<Integer> BEST_TYPE_LAST = List.of(
            VK_PHYSICAL_DEVICE_TYPE_CPU,
            VK_PHYSICAL_DEVICE_TYPE_OTHER,
            VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,
            VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
            VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);

    /** Picks among those that are {@code usable}: a real GPU if there is one. */
    public static Adapter best(Instance instance, Predicate<Adapter> usable) {
        List<Adapter> adapters = new ArrayList<>();
        try (MemoryStack stack = stackPush()) {
            IntBuffer count = stack.mallocInt(1);
            check(vkEnumeratePhysicalDevices(instance.handle(), count, null), "list GPUs");
            PointerBuffer devices = stack.mallocPointer(count.get(0));
            check(vkEnumeratePhysicalDevices(instance.handle(), count, devices), "list GPUs");
            for (int i = 0; i < count.get(0); i++) {
                adapters.addAll(of(new VkPhysicalDevice(devices.get(i), instance.handle())));
            }
        }
        return adapters.stream()
                .filter(usable)
                .max(Comparator.comparingInt(adapter -> BEST_TYPE_LAST.indexOf(adapter.type())))
                .orElseThrow(() -> new Failure(
                        adapters.isEmpty()
                                ? "no Vulkan device has a graphics queue"
                                : "no Vulkan device can present to this display"));
    }

    private static List<Adapter> of(VkPhysicalDevice device) {
        try (MemoryStack stack = stackPush()) {
            var properties = VkPhysicalDeviceProperties.malloc(stack);
            vkGetPhysicalDeviceProperties(device, properties);
            IntBuffer count = stack.mallocInt(1);
            vkGetPhysicalDeviceQueueFamilyProperties(device, count, null);
            var families = VkQueueFamilyProperties.malloc(count.get(0), stack);
            vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
            return IntStream.range(0, count.get(0))
                    .filter(i -> (families.get(i).queueFlags() & NEEDED_QUEUE_FLAGS) == NEEDED_QUEUE_FLAGS)
                    .mapToObj(i -> new Adapter(
                            device,
                            properties.deviceNameString(),
                            properties.deviceType(),
                            i,
                            families.get(i).timestampValidBits(),
                            properties.limits().timestampPeriod()))
                    .toList();
        }
    }
}
