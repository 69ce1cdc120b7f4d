package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandBufferInheritanceInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;

/** A command pool. One thread at a time. */
public final class Pool {
    private final Device device;
    private final long handle;
    private final VkCommandBufferBeginInfo begin;

    /** A pool of the graphics family whose buffers may be reset one by one. */
    public Pool(Device device) {
        this(device, device.queue().family(), VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT);
    }

    public Pool(Device device, Family family, int flags) {
        this.device = device;
        begin = VkCommandBufferBeginInfo.calloc(device.arena()).sType$Default();
        VkCommandPoolCreateInfo info = VkCommandPoolCreateInfo.calloc(device.arena())
                .sType$Default()
                .flags(flags)
                .queueFamilyIndex(family.index());
        handle = device.own(
                Vk.create(out -> vkCreateCommandPool(device.vk(), info, null, out)),
                it -> vkDestroyCommandPool(device.vk(), it, null));
    }

    public long handle() {
        return handle;
    }

    public VkCommandBuffer primary() {
        return allocate(VK_COMMAND_BUFFER_LEVEL_PRIMARY);
    }

    public VkCommandBuffer begin(VkCommandBuffer commands, int usage) {
        check(vkBeginCommandBuffer(commands, begin.flags(usage)));
        return commands;
    }

    /** Allocates and records a primary buffer. */
    public VkCommandBuffer record(int usage, Consumer<VkCommandBuffer> body) {
        return record(primary(), usage, body);
    }

    /** Records a primary buffer anew. */
    public VkCommandBuffer record(VkCommandBuffer commands, int usage, Consumer<VkCommandBuffer> body) {
        body.accept(begin(commands, usage));
        check(vkEndCommandBuffer(commands));
        return commands;
    }

    /** Allocates and records a secondary buffer that continues the given pass, or none. */
    public VkCommandBuffer secondary(@Nullable RenderPass inside, int usage, Consumer<VkCommandBuffer> body) {
        return secondary(inside, 0, usage, body);
    }

    public VkCommandBuffer secondary(
            @Nullable RenderPass inside, int subpass, int usage, Consumer<VkCommandBuffer> body) {
        VkCommandBuffer commands = allocate(VK_COMMAND_BUFFER_LEVEL_SECONDARY);
        try (MemoryStack stack = stackPush()) {
            VkCommandBufferInheritanceInfo inherits = VkCommandBufferInheritanceInfo.calloc(stack)
                    .sType$Default()
                    .subpass(subpass)
                    .renderPass(inside == null ? VK_NULL_HANDLE : inside.handle());
            check(vkBeginCommandBuffer(
                    commands,
                    VkCommandBufferBeginInfo.calloc(stack)
                            .sType$Default()
                            .flags(inside == null ? usage : usage | VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT)
                            .pInheritanceInfo(inherits)));
        }
        body.accept(commands);
        check(vkEndCommandBuffer(commands));
        return commands;
    }

    public void reset() {
        check(vkResetCommandPool(device.vk(), handle, 0));
    }

    public void free(VkCommandBuffer commands) {
        vkFreeCommandBuffers(device.vk(), handle, commands);
    }

    private VkCommandBuffer allocate(int level) {
        try (MemoryStack stack = stackPush()) {
            PointerBuffer out = stack.mallocPointer(1);
            check(vkAllocateCommandBuffers(
                    device.vk(),
                    VkCommandBufferAllocateInfo.calloc(stack)
                            .sType$Default()
                            .commandPool(handle)
                            .level(level)
                            .commandBufferCount(1),
                    out));
            return new VkCommandBuffer(out.get(0), device.vk());
        }
    }
}
