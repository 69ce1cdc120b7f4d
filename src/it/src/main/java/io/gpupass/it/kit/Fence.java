package io.gpupass.it.kit;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.LongBuffer;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkFenceCreateInfo;

/** A fence that starts signalled. */
public final class Fence {
    private final VkDevice device;
    private final LongBuffer handle;

    public Fence(Device owner) {
        device = owner.vk();
        handle = owner.arena().mallocLong(1);
        check(vkCreateFence(
                device,
                VkFenceCreateInfo.calloc(owner.arena()).sType$Default().flags(VK_FENCE_CREATE_SIGNALED_BIT),
                null,
                handle));
        owner.own(handle.get(0), it -> vkDestroyFence(device, it, null));
    }

    public void await() {
        check(vkWaitForFences(device, handle, true, Long.MAX_VALUE));
    }

    public boolean isSignalled() {
        return vkGetFenceStatus(device, handle.get(0)) == VK_SUCCESS;
    }

    /** Waits as native code would, past LWJGL's method and so past the agent. */
    public void awaitUnseen() {
        check(JNI.callPPJI(
                device.address(),
                1,
                MemoryUtil.memAddress(handle),
                1,
                Long.MAX_VALUE,
                device.getCapabilities().vkWaitForFences));
    }

    /** Resets the fence and returns its handle, for a submit. */
    public long arm() {
        check(vkResetFences(device, handle));
        return handle.get(0);
    }
}
