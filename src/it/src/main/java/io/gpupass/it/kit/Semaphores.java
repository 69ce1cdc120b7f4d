package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkSemaphoreCreateInfo;
import org.lwjgl.vulkan.VkSemaphoreSignalInfo;
import org.lwjgl.vulkan.VkSemaphoreTypeCreateInfo;
import org.lwjgl.vulkan.VkSemaphoreWaitInfo;

/** Binary and timeline semaphores. */
public final class Semaphores {
    private Semaphores() {}

    public static long binary(Device device) {
        return create(device, 0);
    }

    public static long timeline(Device device) {
        return create(
                device,
                VkSemaphoreTypeCreateInfo.calloc(device.arena())
                        .sType$Default()
                        .semaphoreType(VK_SEMAPHORE_TYPE_TIMELINE)
                        .address());
    }

    public static void signal(Device device, long timeline, long value) {
        try (MemoryStack stack = stackPush()) {
            check(vkSignalSemaphore(
                    device.vk(),
                    VkSemaphoreSignalInfo.calloc(stack)
                            .sType$Default()
                            .semaphore(timeline)
                            .value(value)));
        }
    }

    public static void await(Device device, long timeline, long value) {
        try (MemoryStack stack = stackPush()) {
            check(vkWaitSemaphores(
                    device.vk(),
                    VkSemaphoreWaitInfo.calloc(stack)
                            .sType$Default()
                            .semaphoreCount(1)
                            .pSemaphores(stack.longs(timeline))
                            .pValues(stack.longs(value)),
                    Long.MAX_VALUE));
        }
    }

    private static long create(Device device, long next) {
        VkSemaphoreCreateInfo info =
                VkSemaphoreCreateInfo.calloc(device.arena()).sType$Default().pNext(next);
        return device.own(
                Vk.create(out -> vkCreateSemaphore(device.vk(), info, null, out)),
                it -> vkDestroySemaphore(device.vk(), it, null));
    }
}
