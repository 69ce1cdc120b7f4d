package io.gpupass.it.kit;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.IntBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkAttachmentDescription;
import org.lwjgl.vulkan.VkAttachmentReference;
import org.lwjgl.vulkan.VkClearValue;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkFramebufferCreateInfo;
import org.lwjgl.vulkan.VkRenderPassBeginInfo;
import org.lwjgl.vulkan.VkRenderPassCreateInfo;
import org.lwjgl.vulkan.VkRenderPassMultiviewCreateInfo;
import org.lwjgl.vulkan.VkSubpassDependency;
import org.lwjgl.vulkan.VkSubpassDescription;

/** A render pass that clears one target, with its framebuffer. It waits for earlier writes by itself. */
public final class RenderPass {
    private static final int OUTPUT = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    private static final int ACCESS = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;

    private final Target target;
    private final long handle;
    private final VkRenderPassBeginInfo beginInfo;

    public RenderPass(Device device, Target target) {
        this(device, target, 1);
    }

    /** A target with several layers makes a multiview pass. */
    public RenderPass(Device device, Target target, int subpasses) {
        this(device, target, subpasses, VK_ATTACHMENT_LOAD_OP_CLEAR, VK_IMAGE_LAYOUT_GENERAL, VK_IMAGE_LAYOUT_GENERAL);
        device.own(handle, it -> destroy(device));
    }

    RenderPass(Device device, Target target, int subpasses, int loadOp, int initialLayout, int finalLayout) {
        this.target = target;
        handle = create(device, target, subpasses, loadOp, initialLayout, finalLayout);
        MemoryStack arena = device.arena();
        VkFramebufferCreateInfo info = VkFramebufferCreateInfo.calloc(arena)
                .sType$Default()
                .renderPass(handle)
                .pAttachments(arena.longs(target.view()))
                .width(target.width())
                .height(target.height())
                .layers(1);
        beginInfo = VkRenderPassBeginInfo.calloc(arena)
                .sType$Default()
                .renderPass(handle)
                .framebuffer(Vk.create(out -> vkCreateFramebuffer(device.vk(), info, null, out)))
                .renderArea(area -> area.extent().set(target.width(), target.height()))
                .clearValueCount(1)
                .pClearValues(VkClearValue.calloc(1, arena));
    }

    /** A pass that does not clear, and so costs next to nothing but its draws. */
    public static RenderPass overwriting(Device device, Target target) {
        RenderPass pass = new RenderPass(
                device, target, 1, VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
        device.own(pass.handle, it -> pass.destroy(device));
        return pass;
    }

    public Target target() {
        return target;
    }

    public long handle() {
        return handle;
    }

    public VkRenderPassBeginInfo beginInfo() {
        return beginInfo;
    }

    public void begin(VkCommandBuffer commands) {
        vkCmdBeginRenderPass(commands, beginInfo, VK_SUBPASS_CONTENTS_INLINE);
    }

    /** A whole pass that draws one triangle. */
    public void draw(VkCommandBuffer commands, Graphics pipeline) {
        begin(commands);
        pipeline.draw(commands);
        vkCmdEndRenderPass(commands);
    }

    void destroy(Device device) {
        vkDestroyFramebuffer(device.vk(), beginInfo.framebuffer(), null);
        vkDestroyRenderPass(device.vk(), handle, null);
    }

    private static long create(
            Device device, Target target, int count, int loadOp, int initialLayout, int finalLayout) {
        try (MemoryStack stack = stackPush()) {
            VkAttachmentReference.Buffer colour =
                    VkAttachmentReference.calloc(1, stack).layout(VK_IMAGE_LAYOUT_GENERAL);
            VkSubpassDescription.Buffer subpasses = VkSubpassDescription.calloc(count, stack);
            VkSubpassDependency.Buffer dependencies = VkSubpassDependency.calloc(count, stack);
            IntBuffer viewMasks = stack.mallocInt(count);
            for (int i = 0; i < count; i++) {
                subpasses.get(i).colorAttachmentCount(1).pColorAttachments(colour);
                dependencies.get(i).set(i == 0 ? VK_SUBPASS_EXTERNAL : i - 1, i, OUTPUT, OUTPUT, ACCESS, ACCESS, 0);
                viewMasks.put(i, (1 << target.layers()) - 1);
            }
            VkRenderPassCreateInfo info = VkRenderPassCreateInfo.calloc(stack)
                    .sType$Default()
                    .pAttachments(VkAttachmentDescription.calloc(1, stack)
                            .format(target.format())
                            .samples(VK_SAMPLE_COUNT_1_BIT)
                            .loadOp(loadOp)
                            .stencilLoadOp(VK_ATTACHMENT_LOAD_OP_DONT_CARE)
                            .initialLayout(initialLayout)
                            .finalLayout(finalLayout))
                    .pSubpasses(subpasses)
                    .pDependencies(dependencies);
            if (target.layers() > 1) {
                info.pNext(VkRenderPassMultiviewCreateInfo.calloc(stack)
                        .sType$Default()
                        .pViewMasks(viewMasks));
            }
            return Vk.create(out -> vkCreateRenderPass(device.vk(), info, null, out));
        }
    }
}
