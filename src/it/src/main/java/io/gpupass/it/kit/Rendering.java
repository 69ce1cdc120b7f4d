package io.gpupass.it.kit;

import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkRenderingAttachmentInfo;
import org.lwjgl.vulkan.VkRenderingInfo;

/** Dynamic rendering that clears one target. The caller puts a barrier between two uses of it. */
public final class Rendering {
    private final VkRenderingInfo info;

    /** A target with several layers makes a multiview pass. */
    public Rendering(Device device, Target target, int flags) {
        info = VkRenderingInfo.calloc(device.arena())
                .sType$Default()
                .flags(flags)
                .layerCount(1)
                .viewMask(viewMask(target))
                .renderArea(area -> area.extent().set(target.width(), target.height()))
                .pColorAttachments(VkRenderingAttachmentInfo.calloc(1, device.arena())
                        .sType$Default()
                        .imageView(target.view())
                        .imageLayout(VK_IMAGE_LAYOUT_GENERAL)
                        .loadOp(VK_ATTACHMENT_LOAD_OP_CLEAR));
    }

    public VkRenderingInfo info() {
        return info;
    }

    /** Begins, draws one triangle and ends. */
    public void draw(VkCommandBuffer commands, Graphics pipeline) {
        vkCmdBeginRendering(commands, info);
        pipeline.draw(commands);
        vkCmdEndRendering(commands);
    }

    static int viewMask(Target target) {
        return target.layers() == 1 ? 0 : (1 << target.layers()) - 1;
    }
}
