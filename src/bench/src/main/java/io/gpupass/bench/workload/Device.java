package io.gpupass.bench.workload;

import static io.gpupass.bench.workload.Scope.check;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** A Vulkan device with one queue, on a real GPU where there is one. */
public final class Device implements AutoCloseable {
    private static final int GRAPHICS_AND_COMPUTE = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;

    final VkDevice vk;
    final VkQueue queue;
    final int family;
    final long tickMask;
    final double periodNs;
    final boolean software;

    private final Scope scope = new Scope();

    public Device(boolean present, @Nullable VkAllocationCallbacks allocator) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            VkInstance instance = createInstance(present, stack);
            scope.onClose(() -> vkDestroyInstance(instance, null));
            VkPhysicalDevice physical = best(instance, stack);
            VkPhysicalDeviceProperties properties = properties(physical, stack);
            periodNs = properties.limits().timestampPeriod();
            software = properties.deviceType() == VK_PHYSICAL_DEVICE_TYPE_CPU;

            IntBuffer count = stack.mallocInt(1);
            vkGetPhysicalDeviceQueueFamilyProperties(physical, count, null);
            var families = VkQueueFamilyProperties.malloc(count.get(0), stack);
            vkGetPhysicalDeviceQueueFamilyProperties(physical, count, families);
            family = IntStream.range(0, families.limit())
                    .filter(i -> (families.get(i).queueFlags() & GRAPHICS_AND_COMPUTE) == GRAPHICS_AND_COMPUTE)
                    .filter(i -> families.get(i).timestampValidBits() > 0)
                    .findFirst()
                    .orElseThrow(() -> new IllegalStateException("The device has no graphics queue with timestamps"));
            tickMask = -1L >>> (Long.SIZE - families.get(family).timestampValidBits());

            var queues = VkDeviceQueueCreateInfo.calloc(1, stack)
                    .sType$Default()
                    .queueFamilyIndex(family)
                    .pQueuePriorities(stack.floats(1));
            var info = VkDeviceCreateInfo.calloc(stack).sType$Default().pQueueCreateInfos(queues);
            if (present) {
                info.ppEnabledExtensionNames(stack.pointers(stack.UTF8(VK_KHR_SWAPCHAIN_EXTENSION_NAME)));
            }
            PointerBuffer out = stack.mallocPointer(1);
            check(vkCreateDevice(physical, info, allocator, out));
            vk = new VkDevice(out.get(0), physical, info);
            scope.onClose(() -> vkDestroyDevice(vk, allocator));
            vkGetDeviceQueue(vk, family, 0, out);
            queue = new VkQueue(out.get(0), vk);
        }
    }

    private static VkInstance createInstance(boolean present, MemoryStack stack) {
        List<String> extensions = new ArrayList<>(List.of(VK_EXT_DEBUG_UTILS_EXTENSION_NAME));
        if (present) {
            extensions.addAll(Surfaces.extensions());
        }
        PointerBuffer names = stack.mallocPointer(extensions.size());
        extensions.forEach(name -> names.put(stack.UTF8(name)));
        var info = VkInstanceCreateInfo.calloc(stack)
                .sType$Default()
                .pApplicationInfo(
                        VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK12.VK_API_VERSION_1_2))
                .ppEnabledExtensionNames(names.flip());
        PointerBuffer out = stack.mallocPointer(1);
        int result = vkCreateInstance(info, null, out);
        if (result != VK_SUCCESS) {
            throw new IllegalStateException("No Vulkan driver offers " + extensions + " (error " + result + ")");
        }
        return new VkInstance(out.get(0), info);
    }

    private static VkPhysicalDevice best(VkInstance instance, MemoryStack stack) {
        IntBuffer count = stack.mallocInt(1);
        check(vkEnumeratePhysicalDevices(instance, count, null));
        PointerBuffer handles = stack.mallocPointer(count.get(0));
        check(vkEnumeratePhysicalDevices(instance, count, handles));
        return IntStream.range(0, handles.limit())
                .mapToObj(i -> new VkPhysicalDevice(handles.get(i), instance))
                .min(Comparator.comparingInt(
                        each -> switch (properties(each, stack).deviceType()) {
                            case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU -> 0;
                            case VK_PHYSICAL_DEVICE_TYPE_CPU -> 2;
                            default -> 1;
                        }))
                .orElseThrow(() -> new IllegalStateException("There is no Vulkan device"));
    }

    private static VkPhysicalDeviceProperties properties(VkPhysicalDevice physical, MemoryStack stack) {
        var properties = VkPhysicalDeviceProperties.malloc(stack);
        vkGetPhysicalDeviceProperties(physical, properties);
        return properties;
    }

    public VkDevice handle() {
        return vk;
    }

    /** The device's name and its driver's. */
    public String describe() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            var driver = VkPhysicalDeviceDriverProperties.calloc(stack).sType$Default();
            var all = VkPhysicalDeviceProperties2.calloc(stack).sType$Default().pNext(driver);
            VK11.vkGetPhysicalDeviceProperties2(vk.getPhysicalDevice(), all);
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

    @Override
    public void close() {
        scope.close();
    }
}
