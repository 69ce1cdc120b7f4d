package io.gpupass.it.jvm.portable;

import static io.gpupass.it.jvm.portable.Gpu.check;
import static org.lwjgl.vulkan.EXTDebugUtils.*;
import static org.lwjgl.vulkan.VK10.*;

import org.lwjgl.PointerBuffer;
import org.lwjgl.Version;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** Each frame has the labelled passes {@code upload}, {@code simulate} and {@code draw}. */
public final class Portable {
    public static final int FRAMES = 20;
    public static final int GROUPS = 3;

    private Portable() {}

    public static void main(String[] args) {
        run(() -> {}, () -> {});
    }

    /** Calls {@code frameDone} after each frame, and {@code allDone} before it destroys the device. */
    public static void run(Runnable frameDone, Runnable allDone) {
        Configuration.STACK_SIZE.set(512);
        try (MemoryStack stack = MemoryStack.stackPush()) {
            Gpu gpu = new Gpu();
            Work work = new Work(gpu);
            VkCommandBuffer commands = allocate(gpu, stack);
            VkCommandBufferBeginInfo begin =
                    VkCommandBufferBeginInfo.calloc().sType(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
            VkSubmitInfo submit = VkSubmitInfo.calloc()
                    .sType(VK_STRUCTURE_TYPE_SUBMIT_INFO)
                    .pCommandBuffers(stack.pointers(commands));
            VkDebugUtilsLabelEXT label = VkDebugUtilsLabelEXT.calloc().sType(VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT);
            int sum = 0;
            for (int frame = 1; frame <= FRAMES; frame++) {
                check(vkBeginCommandBuffer(commands, begin));
                vkCmdBeginDebugUtilsLabelEXT(commands, label.pLabelName(stack.UTF8("upload")));
                work.fill(commands, frame);
                vkCmdEndDebugUtilsLabelEXT(commands);
                vkCmdBeginDebugUtilsLabelEXT(commands, label.pLabelName(stack.UTF8("simulate")));
                work.dispatch(commands, GROUPS);
                vkCmdEndDebugUtilsLabelEXT(commands);
                vkCmdBeginDebugUtilsLabelEXT(commands, label.pLabelName(stack.UTF8("draw")));
                work.render(commands);
                vkCmdEndDebugUtilsLabelEXT(commands);
                check(vkEndCommandBuffer(commands));
                check(vkQueueSubmit(gpu.queue, submit, VK_NULL_HANDLE));
                check(vkQueueWaitIdle(gpu.queue));
                sum += work.filled();
                frameDone.run();
            }
            allDone.run();
            gpu.destroy();
            System.out.println("@fact sum=" + sum);
            System.out.println("@fact lwjgl=" + Version.getVersion());
        }
    }

    private static VkCommandBuffer allocate(Gpu gpu, MemoryStack stack) {
        VkCommandPoolCreateInfo poolInfo = VkCommandPoolCreateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO)
                .flags(VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT);
        VkCommandBufferAllocateInfo info = VkCommandBufferAllocateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO)
                .commandPool(gpu.create(
                        out -> vkCreateCommandPool(gpu.device, poolInfo, null, out),
                        it -> vkDestroyCommandPool(gpu.device, it, null)))
                .commandBufferCount(1);
        PointerBuffer out = stack.mallocPointer(1);
        check(vkAllocateCommandBuffers(gpu.device, info, out));
        return new VkCommandBuffer(out.get(0), gpu.device);
    }
}
