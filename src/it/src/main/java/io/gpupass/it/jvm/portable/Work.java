package io.gpupass.it.jvm.portable;

import static io.gpupass.it.jvm.portable.Gpu.check;
import static org.lwjgl.system.MemoryStack.stackGet;
import static org.lwjgl.vulkan.VK10.*;

import java.nio.ByteBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.*;

/** A render pass, a dispatch and a fill. */
final class Work {
    private static final int BUFFER_BYTES = 256;

    /** SPIR-V of a kernel of 64 invocations that does nothing, since old LWJGLs have no shader compiler. */
    private static final int[][] KERNEL = {
        {0x07230203, 0x00010000, 0, 5, 0},
        {0x00020011, 1}, // Capability Shader
        {0x0003000e, 0, 1}, // MemoryModel Logical GLSL450
        {0x0005000f, 5, 1, 0x6e69616d, 0}, // EntryPoint GLCompute %1 "main"
        {0x00060010, 1, 17, 64, 1, 1}, // ExecutionMode %1 LocalSize
        {0x00020013, 2}, // %2 = TypeVoid
        {0x00030021, 3, 2}, // %3 = TypeFunction %2
        {0x00050036, 2, 1, 0, 3}, // %1 = Function
        {0x000200f8, 4}, // Label
        {0x000100fd}, // Return
        {0x00010038} // FunctionEnd
    };

    private final MemoryStack stack = stackGet();
    private final Gpu gpu;
    private final VkDevice vk;
    private final VkRenderPassBeginInfo pass;
    private final long pipeline;
    private final long buffer;
    private final long mapped;

    Work(Gpu gpu) {
        this.gpu = gpu;
        vk = gpu.device;
        pass = createPass();
        pipeline = createPipeline();
        VkBufferCreateInfo info = VkBufferCreateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO)
                .size(BUFFER_BYTES)
                .usage(VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        buffer = gpu.create(out -> vkCreateBuffer(vk, info, null, out), it -> vkDestroyBuffer(vk, it, null));
        mapped = bindMemory();
    }

    void render(VkCommandBuffer commands) {
        vkCmdBeginRenderPass(commands, pass, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdEndRenderPass(commands);
    }

    void dispatch(VkCommandBuffer commands, int groups) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        vkCmdDispatch(commands, groups, 1, 1);
    }

    void fill(VkCommandBuffer commands, int value) {
        vkCmdFillBuffer(commands, buffer, 0, BUFFER_BYTES, value);
    }

    int filled() {
        return MemoryUtil.memGetInt(mapped);
    }

    private VkRenderPassBeginInfo createPass() {
        VkRenderPassCreateInfo passInfo = VkRenderPassCreateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO)
                .pSubpasses(VkSubpassDescription.calloc(1));
        long handle =
                gpu.create(out -> vkCreateRenderPass(vk, passInfo, null, out), it -> vkDestroyRenderPass(vk, it, null));
        VkFramebufferCreateInfo info = VkFramebufferCreateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO)
                .renderPass(handle)
                .width(16)
                .height(16)
                .layers(1);
        VkRenderPassBeginInfo begin = VkRenderPassBeginInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO)
                .renderPass(handle)
                .framebuffer(gpu.create(
                        out -> vkCreateFramebuffer(vk, info, null, out), it -> vkDestroyFramebuffer(vk, it, null)));
        begin.renderArea().extent().set(16, 16);
        return begin;
    }

    private long createPipeline() {
        ByteBuffer code = stack.malloc(Integer.BYTES, 256);
        for (int[] instruction : KERNEL) {
            for (int word : instruction) {
                code.putInt(word);
            }
        }
        code.flip();
        VkShaderModuleCreateInfo moduleInfo = VkShaderModuleCreateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO)
                .pCode(code);
        VkPipelineLayoutCreateInfo layoutInfo =
                VkPipelineLayoutCreateInfo.calloc().sType(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
        VkComputePipelineCreateInfo.Buffer info = VkComputePipelineCreateInfo.calloc(1)
                .sType(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO)
                .layout(gpu.create(
                        out -> vkCreatePipelineLayout(vk, layoutInfo, null, out),
                        it -> vkDestroyPipelineLayout(vk, it, null)));
        info.stage()
                .sType(VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO)
                .stage(VK_SHADER_STAGE_COMPUTE_BIT)
                .module(gpu.create(
                        out -> vkCreateShaderModule(vk, moduleInfo, null, out),
                        it -> vkDestroyShaderModule(vk, it, null)))
                .pName(stack.UTF8("main"));
        return gpu.create(
                out -> vkCreateComputePipelines(vk, VK_NULL_HANDLE, info, null, out),
                it -> vkDestroyPipeline(vk, it, null));
    }

    /** Lavapipe has one memory type, and the host can see it. */
    private long bindMemory() {
        VkMemoryRequirements needs = VkMemoryRequirements.calloc();
        vkGetBufferMemoryRequirements(vk, buffer, needs);
        VkMemoryAllocateInfo info = VkMemoryAllocateInfo.calloc()
                .sType(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO)
                .allocationSize(needs.size());
        long memory = gpu.create(out -> vkAllocateMemory(vk, info, null, out), it -> vkFreeMemory(vk, it, null));
        check(vkBindBufferMemory(vk, buffer, memory, 0));
        PointerBuffer out = stack.mallocPointer(1);
        check(vkMapMemory(vk, memory, 0, VK_WHOLE_SIZE, 0, out));
        return out.get(0);
    }
}
