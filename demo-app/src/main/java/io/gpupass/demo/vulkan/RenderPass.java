package io.gpupass.demo.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.util.List;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkAttachmentDescription;
import org.lwjgl.vulkan.VkAttachmentReference;
import org.lwjgl.vulkan.VkFramebufferCreateInfo;
import org.lwjgl.vulkan.VkRenderPassCreateInfo;
import org.lwjgl.vulkan.VkSubpassDependency;
import org.lwjgl.vulkan.VkSubpassDescription;

/** A render pass of one subpass. Its first attachment is its result; a second one is a depth buffer that is thrown away. */
public record RenderPass(long handle, List<Integer> formats) {
    private static final int DRAW_STAGES = VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT
            | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT
            | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    private static final int READ_STAGES = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    private static final int WRITES =
            VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;

    /** A framebuffer for a pass, and the image that holds its result. */
    public record Target(RenderPass pass, long framebuffer, Image result) {}

    public static RenderPass create(Scope scope, int resultLayout, List<Integer> formats) {
        try (MemoryStack stack = stackPush()) {
            var attachments = VkAttachmentDescription.calloc(formats.size(), stack);
            var subpass = VkSubpassDescription.calloc(1, stack).pipelineBindPoint(VK_PIPELINE_BIND_POINT_GRAPHICS);
            for (int i = 0; i < formats.size(); i++) {
                boolean depth = formats.get(i) == Image.DEPTH_FORMAT;
                int layout = depth
                        ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                        : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
                attachments
                        .get(i)
                        .format(formats.get(i))
                        .samples(VK_SAMPLE_COUNT_1_BIT)
                        .loadOp(VK_ATTACHMENT_LOAD_OP_CLEAR)
                        .storeOp(i == 0 ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE)
                        .stencilLoadOp(VK_ATTACHMENT_LOAD_OP_DONT_CARE)
                        .stencilStoreOp(VK_ATTACHMENT_STORE_OP_DONT_CARE)
                        .finalLayout(i == 0 ? resultLayout : layout);
                if (depth) {
                    subpass.pDepthStencilAttachment(
                            VkAttachmentReference.calloc(stack).set(i, layout));
                } else {
                    subpass.colorAttachmentCount(1)
                            .pColorAttachments(VkAttachmentReference.calloc(1, stack)
                                    .attachment(i)
                                    .layout(layout));
                }
            }
            var info = VkRenderPassCreateInfo.calloc(stack)
                    .sType$Default()
                    .pAttachments(attachments)
                    .pSubpasses(subpass)
                    .pDependencies(dependencies(stack));
            long handle = scope.create(
                    "a render pass",
                    (device, out) -> vkCreateRenderPass(device, info, null, out),
                    VK10::vkDestroyRenderPass);
            return new RenderPass(handle, formats);
        }
    }

    /** All frames in flight share the targets, so a pass waits for the last frame's use of its own. */
    private static VkSubpassDependency.Buffer dependencies(MemoryStack stack) {
        var dependencies = VkSubpassDependency.calloc(2, stack);
        dependencies
                .get(0)
                .srcSubpass(VK_SUBPASS_EXTERNAL)
                .srcStageMask(DRAW_STAGES | READ_STAGES)
                .srcAccessMask(WRITES)
                .dstStageMask(DRAW_STAGES)
                .dstAccessMask(WRITES | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT);
        dependencies
                .get(1)
                .dstSubpass(VK_SUBPASS_EXTERNAL)
                .srcStageMask(DRAW_STAGES)
                .srcAccessMask(WRITES)
                .dstStageMask(READ_STAGES)
                .dstAccessMask(VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT);
        return dependencies;
    }

    public Target target(Scope scope, Size size) {
        List<Image> images = formats.stream()
                .map(format -> Image.create(scope, format, size))
                .toList();
        try (MemoryStack stack = stackPush()) {
            var info = VkFramebufferCreateInfo.calloc(stack)
                    .sType$Default()
                    .renderPass(handle)
                    .pAttachments(
                            stack.longs(images.stream().mapToLong(Image::view).toArray()))
                    .width(size.width())
                    .height(size.height())
                    .layers(1);
            long framebuffer = scope.create(
                    "a framebuffer",
                    (device, out) -> vkCreateFramebuffer(device, info, null, out),
                    VK10::vkDestroyFramebuffer);
            return new Target(this, framebuffer, images.get(0));
        }
    }
}
