package io.gpupass.demo.vulkan;

import static io.gpupass.demo.vulkan.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTDebugUtils.*;
import static org.lwjgl.vulkan.KHRPortabilityEnumeration.*;
import static org.lwjgl.vulkan.VK10.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDebugUtilsLabelEXT;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;

/** The Vulkan instance, and the debug labels that belong to it. */
public final class Instance implements AutoCloseable {
    private static final int STACK_KB = 512;

    private final VkInstance handle;
    private final boolean labelled;

    public Instance(List<String> requiredExtensions, boolean wantLabels) {
        Set<String> available = availableExtensions();
        List<String> extensions = new ArrayList<>(requiredExtensions);
        labelled = wantLabels && available.contains(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        if (labelled) {
            extensions.add(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        }
        // The loader hides MoltenVK from a program that does not ask for it.
        boolean portable = available.contains(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        if (portable) {
            extensions.add(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        }
        try (MemoryStack stack = stackPush()) {
            var application = VkApplicationInfo.calloc(stack)
                    .sType$Default()
                    .pApplicationName(stack.UTF8("gpupass demo"))
                    .apiVersion(VK11.VK_API_VERSION_1_1);
            var info = VkInstanceCreateInfo.calloc(stack)
                    .sType$Default()
                    .flags(portable ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0)
                    .pApplicationInfo(application)
                    .ppEnabledExtensionNames(names(stack, extensions));
            PointerBuffer result = stack.mallocPointer(1);
            check(vkCreateInstance(info, null, result), "start Vulkan");
            handle = new VkInstance(result.get(0), info);
        }
    }

    /** Call before any use of LWJGL: it lists a device's extensions on its stack, and a long list overflows the default. */
    public static void reserveStack() {
        Configuration.STACK_SIZE.set(STACK_KB);
    }

    public VkInstance handle() {
        return handle;
    }

    /** Records {@code work} inside a debug-utils region, which is all that a profiler needs to name it. */
    public void label(VkCommandBuffer commands, String name, Runnable work) {
        if (!labelled) {
            work.run();
            return;
        }
        try (MemoryStack stack = stackPush()) {
            vkCmdBeginDebugUtilsLabelEXT(
                    commands, VkDebugUtilsLabelEXT.calloc(stack).sType$Default().pLabelName(stack.UTF8(name)));
        }
        work.run();
        vkCmdEndDebugUtilsLabelEXT(commands);
    }

    @Override
    public void close() {
        vkDestroyInstance(handle, null);
    }

    static PointerBuffer names(MemoryStack stack, List<String> names) {
        PointerBuffer pointers = stack.mallocPointer(names.size());
        names.forEach(name -> pointers.put(stack.UTF8(name)));
        return pointers.flip();
    }

    /** Runs a {@code vkEnumerateXExtensionProperties} call twice: for the count, then for the names. */
    static Set<String> extensions(ToIntBiFunction<int[], VkExtensionProperties.@Nullable Buffer> enumerate) {
        int[] count = {0};
        check(enumerate.applyAsInt(count, null), "list Vulkan extensions");
        try (var properties = VkExtensionProperties.calloc(count[0])) {
            check(enumerate.applyAsInt(count, properties), "list Vulkan extensions");
            return properties.stream()
                    .map(VkExtensionProperties::extensionNameString)
                    .collect(Collectors.toSet());
        }
    }

    private static Set<String> availableExtensions() {
        try {
            return extensions((count, into) -> vkEnumerateInstanceExtensionProperties((String) null, count, into));
        } catch (LinkageError e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new Failure("cannot load Vulkan: " + cause.getMessage(), e);
        }
    }
}
