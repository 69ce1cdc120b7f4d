package io.gpupass.bench.workload;

import static org.lwjgl.vulkan.VK10.*;

import java.nio.IntBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.*;

/** A render pass with one triangle that covers its target. */
final class RasterPass implements Pass {
    private static final int FORMAT = VK_FORMAT_R8G8B8A8_UNORM;

    private final VkDevice vk;
    private final Scope scope;
    private final IntBuffer steps = MemoryUtil.memCallocInt(1);
    private final VkRenderPassBeginInfo begin;
    private final long layout;
    private final long pipeline;
    private int vertices;

    RasterPass(VkDevice vk, Scope scope, int sizePx) {
        this.vk = vk;
        this.scope = scope;
        scope.onClose(() -> MemoryUtil.memFree(steps));
        try (MemoryStack stack = MemoryStack.stackPush()) {
            Shaders shaders = new Shaders(vk, scope, stack);
            long renderPass = renderPass(stack);
            begin = scope.keep(VkRenderPassBeginInfo.calloc())
                    .sType$Default()
                    .renderPass(renderPass)
                    .framebuffer(framebuffer(renderPass, sizePx, stack));
            begin.renderArea().extent().set(sizePx, sizePx);
            layout = shaders.layout(VK_SHADER_STAGE_FRAGMENT_BIT, null);
            pipeline = pipeline(shaders, renderPass, sizePx, stack);
        }
    }

    @Override
    public void bind(VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0, steps);
    }

    @Override
    public void separate(VkCommandBuffer commands) {
        // The render pass's own dependency orders it.
    }

    @Override
    public void record(VkCommandBuffer commands) {
        vkCmdBeginRenderPass(commands, begin, VK_SUBPASS_CONTENTS_INLINE);
        vkCmdDraw(commands, vertices, 1, 0, 0);
        vkCmdEndRenderPass(commands);
    }

    @Override
    public void setSteps(int count) {
        steps.put(0, count);
        vertices = count == 0 ? 0 : 3;
    }

    private long renderPass(MemoryStack stack) {
        var attachment = VkAttachmentDescription.calloc(1, stack)
                .format(FORMAT)
                .samples(VK_SAMPLE_COUNT_1_BIT)
                .loadOp(VK_ATTACHMENT_LOAD_OP_DONT_CARE)
                .stencilLoadOp(VK_ATTACHMENT_LOAD_OP_DONT_CARE)
                .stencilStoreOp(VK_ATTACHMENT_STORE_OP_DONT_CARE)
                .finalLayout(VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        var subpass = VkSubpassDescription.calloc(1, stack)
                .colorAttachmentCount(1)
                .pColorAttachments(
                        VkAttachmentReference.calloc(1, stack).layout(VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL));
        var afterLastPass = VkSubpassDependency.calloc(1, stack)
                .srcSubpass(VK_SUBPASS_EXTERNAL)
                .srcStageMask(VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)
                .dstStageMask(VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT)
                .srcAccessMask(VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT)
                .dstAccessMask(VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT);
        var info = VkRenderPassCreateInfo.calloc(stack)
                .sType$Default()
                .pAttachments(attachment)
                .pSubpasses(subpass)
                .pDependencies(afterLastPass);
        return scope.create(out -> vkCreateRenderPass(vk, info, null, out), it -> vkDestroyRenderPass(vk, it, null));
    }

    private long framebuffer(long renderPass, int sizePx, MemoryStack stack) {
        var imageInfo = VkImageCreateInfo.calloc(stack)
                .sType$Default()
                .imageType(VK_IMAGE_TYPE_2D)
                .format(FORMAT)
                .extent(extent -> extent.set(sizePx, sizePx, 1))
                .mipLevels(1)
                .arrayLayers(1)
                .samples(VK_SAMPLE_COUNT_1_BIT)
                .usage(VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
        long image = scope.create(out -> vkCreateImage(vk, imageInfo, null, out), it -> vkDestroyImage(vk, it, null));
        new Memory(vk, scope).bindImage(image);
        var viewInfo = VkImageViewCreateInfo.calloc(stack)
                .sType$Default()
                .image(image)
                .viewType(VK_IMAGE_VIEW_TYPE_2D)
                .format(FORMAT)
                .subresourceRange(range -> range.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1));
        long view =
                scope.create(out -> vkCreateImageView(vk, viewInfo, null, out), it -> vkDestroyImageView(vk, it, null));
        var info = VkFramebufferCreateInfo.calloc(stack)
                .sType$Default()
                .renderPass(renderPass)
                .pAttachments(stack.longs(view))
                .width(sizePx)
                .height(sizePx)
                .layers(1);
        return scope.create(out -> vkCreateFramebuffer(vk, info, null, out), it -> vkDestroyFramebuffer(vk, it, null));
    }

    private long pipeline(Shaders shaders, long renderPass, int sizePx, MemoryStack stack) {
        var stages = VkPipelineShaderStageCreateInfo.calloc(2, stack);
        shaders.load(stages.get(0), VK_SHADER_STAGE_VERTEX_BIT, "cover.vert");
        shaders.load(stages.get(1), VK_SHADER_STAGE_FRAGMENT_BIT, "spin.frag");
        var info = VkGraphicsPipelineCreateInfo.calloc(1, stack)
                .sType$Default()
                .stageCount(2)
                .pStages(stages)
                .pVertexInputState(
                        VkPipelineVertexInputStateCreateInfo.calloc(stack).sType$Default())
                .pInputAssemblyState(VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .topology(VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST))
                .pViewportState(VkPipelineViewportStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .viewportCount(1)
                        .pViewports(VkViewport.calloc(1, stack).width(sizePx).height(sizePx))
                        .scissorCount(1)
                        .pScissors(VkRect2D.calloc(1, stack).extent(extent -> extent.set(sizePx, sizePx))))
                .pRasterizationState(VkPipelineRasterizationStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .lineWidth(1))
                .pMultisampleState(VkPipelineMultisampleStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .rasterizationSamples(VK_SAMPLE_COUNT_1_BIT))
                .pColorBlendState(VkPipelineColorBlendStateCreateInfo.calloc(stack)
                        .sType$Default()
                        .pAttachments(VkPipelineColorBlendAttachmentState.calloc(1, stack)
                                .colorWriteMask(0xF)))
                .layout(layout)
                .renderPass(renderPass);
        return scope.create(
                out -> vkCreateGraphicsPipelines(vk, VK_NULL_HANDLE, info, null, out),
                it -> vkDestroyPipeline(vk, it, null));
    }
}
