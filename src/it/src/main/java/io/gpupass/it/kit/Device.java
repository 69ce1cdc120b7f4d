package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDebugUtilsObjectNameInfoEXT;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkQueue;

/** A logical device and the owner of all that is made on it. {@link Setup} opens one. */
public final class Device implements AutoCloseable {
    private static final int ARENA_BYTES = 1 << 20;

    private final Instance instance;
    private final VkDevice vk;
    private final List<Family> families;
    private final Runnable destroy;
    private final MemoryStack arena = MemoryStack.create(ARENA_BYTES);
    private final Deque<Runnable> destructors = new ArrayDeque<>();
    private final VkMemoryBarrier.Buffer barrier = VkMemoryBarrier.calloc(1, arena)
            .sType$Default()
            .srcAccessMask(VK_ACCESS_MEMORY_WRITE_BIT)
            .dstAccessMask(VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT);
    private final Queue queue;

    Device(Instance instance, VkDevice vk, List<Family> families, Runnable destroy) {
        this.instance = instance;
        this.vk = vk;
        this.families = families;
        this.destroy = destroy;
        queue = queue(families.get(0), 0);
    }

    public Instance instance() {
        return instance;
    }

    public VkDevice vk() {
        return vk;
    }

    /** The first graphics queue. */
    public Queue queue() {
        return queue;
    }

    public Queue queue(Family family, int index) {
        PointerBuffer handle = arena.mallocPointer(1);
        vkGetDeviceQueue(vk, family.index(), index, handle);
        return new Queue(this, new VkQueue(handle.get(0), vk), family);
    }

    public List<Family> families() {
        return families;
    }

    /** Native memory that lives as long as the device, for structs that are filled once and used every frame. */
    public MemoryStack arena() {
        return arena;
    }

    /** Destroys the handle when the device closes. */
    public long own(long handle, LongConsumer destroy) {
        destructors.push(() -> destroy.accept(handle));
        return handle;
    }

    /** Returns an action that destroys all that is made on the device from now on. The GPU must be done with it. */
    public Runnable mark() {
        int owned = destructors.size();
        arena.push();
        return () -> {
            while (destructors.size() > owned) {
                destructors.pop().run();
            }
            arena.pop();
        };
    }

    /** Orders all that came before on the queue before all that follows. */
    public void barrier(VkCommandBuffer commands) {
        vkCmdPipelineBarrier(
                commands,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                0,
                barrier,
                null,
                null);
    }

    /** Records, submits and waits. */
    public void once(Consumer<VkCommandBuffer> record) {
        Pool pool = new Pool(this);
        queue.submit(pool.record(0, record));
        queue.waitIdle();
    }

    /** Names an object through debug utils. */
    public void name(int objectType, long handle, String name) {
        try (MemoryStack stack = stackPush()) {
            check(EXTDebugUtils.vkSetDebugUtilsObjectNameEXT(
                    vk,
                    VkDebugUtilsObjectNameInfoEXT.calloc(stack)
                            .sType$Default()
                            .objectType(objectType)
                            .objectHandle(handle)
                            .pObjectName(stack.UTF8(name))));
        }
    }

    public float timestampPeriodNs() {
        return properties().limits().timestampPeriod();
    }

    public VkPhysicalDeviceProperties properties() {
        VkPhysicalDeviceProperties properties = VkPhysicalDeviceProperties.create();
        vkGetPhysicalDeviceProperties(instance.physical(), properties);
        return properties;
    }

    public void waitIdle() {
        check(vkDeviceWaitIdle(vk));
    }

    long allocate(VkMemoryRequirements needs, int properties, long next) {
        try (MemoryStack stack = stackPush()) {
            VkPhysicalDeviceMemoryProperties memory = VkPhysicalDeviceMemoryProperties.calloc(stack);
            vkGetPhysicalDeviceMemoryProperties(instance.physical(), memory);
            int cached =
                    (properties & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) == 0 ? 0 : VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
            int type = IntStream.range(0, memory.memoryTypeCount())
                    .filter(i -> (needs.memoryTypeBits() & (1 << i)) != 0)
                    .filter(i -> (memory.memoryTypes(i).propertyFlags() & properties) == properties)
                    .boxed()
                    // The host reads cached memory much faster.
                    .max(Comparator.comparing(i -> memory.memoryTypes(i).propertyFlags() & cached))
                    .orElseThrow();
            VkMemoryAllocateInfo info = VkMemoryAllocateInfo.calloc(stack)
                    .sType$Default()
                    .pNext(next)
                    .allocationSize(needs.size())
                    .memoryTypeIndex(type);
            return own(Vk.create(out -> vkAllocateMemory(vk, info, null, out)), it -> vkFreeMemory(vk, it, null));
        }
    }

    @Override
    public void close() {
        waitIdle();
        closeWithoutWaiting();
    }

    /** For a host that knows from its own fences that its work is complete. */
    public void closeWithoutWaiting() {
        destructors.forEach(Runnable::run);
        destroy.run();
    }
}
