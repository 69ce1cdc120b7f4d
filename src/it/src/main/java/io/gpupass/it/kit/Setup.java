package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkAllocationCallbacks;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan11Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/** The choices that make a {@link Device}. By default: Vulkan 1.0, no feature, no extension, one queue. */
public final class Setup {
    private int apiVersion = VK_API_VERSION_1_0;
    private final List<String> instanceExtensions = new ArrayList<>();
    private final List<String> extensions = new ArrayList<>();
    private final List<BiConsumer<VkDeviceCreateInfo, MemoryStack>> edits = new ArrayList<>();
    private Consumer<Runnable> aroundCreate = Runnable::run;
    private @Nullable VkAllocationCallbacks allocator;
    private boolean allQueues;

    public static Setup vulkan10() {
        return new Setup();
    }

    /** Vulkan 1.3 with dynamic rendering, synchronization2, timeline semaphores and multiview. */
    public static Setup vulkan13() {
        return new Setup()
                .api(VK_API_VERSION_1_3)
                .edit((info, stack) -> info.pNext(VkPhysicalDeviceVulkan11Features.calloc(stack)
                                .sType$Default()
                                .multiview(true))
                        .pNext(VkPhysicalDeviceVulkan12Features.calloc(stack)
                                .sType$Default()
                                .timelineSemaphore(true))
                        .pNext(VkPhysicalDeviceVulkan13Features.calloc(stack)
                                .sType$Default()
                                .dynamicRendering(true)
                                .synchronization2(true)));
    }

    public Setup api(int version) {
        apiVersion = version;
        return this;
    }

    public Setup instanceExtensions(List<String> names) {
        instanceExtensions.addAll(names);
        return this;
    }

    public Setup extensions(String... names) {
        extensions.addAll(List.of(names));
        return this;
    }

    /** Enables core features through {@code pEnabledFeatures}. */
    public Setup features(Consumer<VkPhysicalDeviceFeatures> choose) {
        return edit((info, stack) -> {
            VkPhysicalDeviceFeatures features = VkPhysicalDeviceFeatures.calloc(stack);
            choose.accept(features);
            info.pEnabledFeatures(features);
        });
    }

    /** Changes the create info, for example to chain a feature struct. */
    public Setup edit(BiConsumer<VkDeviceCreateInfo, MemoryStack> edit) {
        edits.add(edit);
        return this;
    }

    /** Wraps the {@code vkCreateDevice} call. */
    public Setup aroundCreate(Consumer<Runnable> wrapper) {
        aroundCreate = wrapper;
        return this;
    }

    public Setup allocator(VkAllocationCallbacks callbacks) {
        allocator = callbacks;
        return this;
    }

    /** Creates every queue of every family. */
    public Setup allQueues() {
        allQueues = true;
        return this;
    }

    /** Opens a device on an instance of its own. */
    public Device open() {
        Instance instance = new Instance(apiVersion, instanceExtensions);
        return open(instance, instance::close);
    }

    public Device open(Instance instance) {
        return open(instance, () -> {});
    }

    private Device open(Instance instance, Runnable afterClose) {
        try (MemoryStack stack = stackPush()) {
            List<Family> families = families(instance.physical(), stack);
            VkDeviceQueueCreateInfo.Buffer queues = VkDeviceQueueCreateInfo.calloc(families.size(), stack);
            for (int i = 0; i < families.size(); i++) {
                Family family = families.get(i);
                queues.get(i)
                        .sType$Default()
                        .queueFamilyIndex(family.index())
                        .pQueuePriorities(stack.callocFloat(family.queues()));
            }
            VkDeviceCreateInfo info = VkDeviceCreateInfo.calloc(stack)
                    .sType$Default()
                    .pQueueCreateInfos(queues)
                    .ppEnabledExtensionNames(Vk.names(stack, extensions));
            edits.forEach(edit -> edit.accept(info, stack));
            PointerBuffer handle = stack.mallocPointer(1);
            aroundCreate.accept(() -> check(vkCreateDevice(instance.physical(), info, allocator, handle)));
            VkDevice vk = new VkDevice(handle.get(0), instance.physical(), info);
            return new Device(instance, vk, families, () -> {
                vkDestroyDevice(vk, allocator);
                afterClose.run();
            });
        }
    }

    /** The families to create, with a graphics one first. */
    private List<Family> families(VkPhysicalDevice physical, MemoryStack stack) {
        IntBuffer count = stack.mallocInt(1);
        vkGetPhysicalDeviceQueueFamilyProperties(physical, count, null);
        VkQueueFamilyProperties.Buffer all = VkQueueFamilyProperties.calloc(count.get(0), stack);
        vkGetPhysicalDeviceQueueFamilyProperties(physical, count, all);
        return IntStream.range(0, all.limit())
                .mapToObj(i -> new Family(
                        i,
                        all.get(i).queueFlags(),
                        allQueues ? all.get(i).queueCount() : 1,
                        all.get(i).timestampValidBits()))
                .sorted(Comparator.comparing(family -> !family.has(VK_QUEUE_GRAPHICS_BIT)))
                .limit(allQueues ? all.limit() : 1)
                .toList();
    }
}
