package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;

/** An instance with debug utils, and its best physical device: a discrete GPU first, and a software one last. */
public final class Instance implements AutoCloseable {
    private final VkInstance vk;
    private final VkPhysicalDevice physical;

    static {
        // LWJGL lists a device's extensions on its stack, and a recent GPU's do not fit the default.
        org.lwjgl.system.Configuration.STACK_SIZE.set(512);
    }

    public Instance(int apiVersion, List<String> extensions) {
        try (MemoryStack stack = stackPush()) {
            List<String> all = new ArrayList<>(extensions);
            all.add(EXTDebugUtils.VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
            VkInstanceCreateInfo info = VkInstanceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pApplicationInfo(
                            VkApplicationInfo.calloc(stack).sType$Default().apiVersion(apiVersion))
                    .ppEnabledExtensionNames(Vk.names(stack, all));
            PointerBuffer handle = stack.mallocPointer(1);
            ByteBuffer bytes = MemoryUtil.memByteBuffer(info.address(), info.sizeof());
            ByteBuffer before =
                    stack.malloc(info.sizeof()).put(bytes.duplicate()).flip();
            check(vkCreateInstance(info, null, handle));
            if (!bytes.equals(before)) {
                throw new IllegalStateException("The instance's create info was changed");
            }
            vk = new VkInstance(handle.get(0), info);
            physical = pick(vk, stack);
        }
        requireLayer();
    }

    public VkInstance vk() {
        return vk;
    }

    public VkPhysicalDevice physical() {
        return physical;
    }

    @Override
    public void close() {
        vkDestroyInstance(vk, null);
    }

    private static VkPhysicalDevice pick(VkInstance instance, MemoryStack stack) {
        IntBuffer count = stack.mallocInt(1);
        check(vkEnumeratePhysicalDevices(instance, count, null));
        PointerBuffer handles = stack.mallocPointer(count.get(0));
        check(vkEnumeratePhysicalDevices(instance, count, handles));
        VkPhysicalDeviceProperties properties = VkPhysicalDeviceProperties.calloc(stack);
        return IntStream.range(0, handles.limit())
                .mapToObj(i -> new VkPhysicalDevice(handles.get(i), instance))
                .min(Comparator.comparingInt(each -> {
                    vkGetPhysicalDeviceProperties(each, properties);
                    return switch (properties.deviceType()) {
                        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU -> 0;
                        case VK_PHYSICAL_DEVICE_TYPE_CPU -> 2;
                        default -> 1;
                    };
                }))
                .orElseThrow(() -> new IllegalStateException("There is no Vulkan device"));
    }

    /** The loader passes over a layer that it cannot load, and the run would look clean. */
    private static void requireLayer() {
        if (!System.getenv().getOrDefault("VK_INSTANCE_LAYERS", "").contains("KHRONOS_validation")) {
            return;
        }
        try {
            if (!Files.readString(Path.of("/proc/self/maps")).contains("libVkLayer_khronos_validation")) {
                throw new IllegalStateException("The validation layer was asked for but did not load");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
