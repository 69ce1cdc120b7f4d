package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.KHRCopyCommands2.*;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import io.gpupass.it.probe.Facts;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBlitImageInfo2;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkBufferCopy2;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkBufferImageCopy2;
import org.lwjgl.vulkan.VkClearAttachment;
import org.lwjgl.vulkan.VkClearColorValue;
import org.lwjgl.vulkan.VkClearDepthStencilValue;
import org.lwjgl.vulkan.VkClearRect;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCopyBufferInfo2;
import org.lwjgl.vulkan.VkCopyBufferToImageInfo2;
import org.lwjgl.vulkan.VkCopyImageInfo2;
import org.lwjgl.vulkan.VkCopyImageToBufferInfo2;
import org.lwjgl.vulkan.VkExtent3D;
import org.lwjgl.vulkan.VkImageBlit;
import org.lwjgl.vulkan.VkImageBlit2;
import org.lwjgl.vulkan.VkImageCopy;
import org.lwjgl.vulkan.VkImageCopy2;
import org.lwjgl.vulkan.VkImageResolve;
import org.lwjgl.vulkan.VkImageResolve2;
import org.lwjgl.vulkan.VkImageSubresourceLayers;
import org.lwjgl.vulkan.VkImageSubresourceRange;
import org.lwjgl.vulkan.VkResolveImageInfo2;

/** Every transfer command, under a label of its name, then all under one label; and a clear inside a pass. */
public final class Transfers {
    private static final int GENERAL = VK_IMAGE_LAYOUT_GENERAL;
    private static final int SIZE = Scene.SIZE;

    private final Map<String, Consumer<VkCommandBuffer>> commands = new TreeMap<>();
    private final MemoryStack arena;
    private final long from;
    private final long to;
    private final long multisampled;
    private final long depth;
    private final long source;
    private final long sink;
    private final VkImageSubresourceLayers layer;
    private final VkExtent3D extent;

    private Transfers(Device device) {
        arena = device.arena();
        from = Target.create(device, SIZE).image();
        to = Target.create(device, SIZE).image();
        multisampled = Target.create(device, SIZE, SIZE, Target.RGBA8, 1, VK_SAMPLE_COUNT_4_BIT)
                .image();
        depth = Target.create(device, SIZE, SIZE, Target.DEPTH, 1, VK_SAMPLE_COUNT_1_BIT)
                .image();
        source = Buffer.create(device, SIZE * SIZE * Integer.BYTES).handle();
        sink = Buffer.create(device, SIZE * SIZE * Integer.BYTES).handle();
        layer = VkImageSubresourceLayers.calloc(arena).set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
        extent = VkExtent3D.calloc(arena).set(SIZE, SIZE, 1);
        addVersion1();
        addVersion2();
    }

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13().extensions(VK_KHR_COPY_COMMANDS_2_EXTENSION_NAME));
        scenarios.run("each", device -> {
            Transfers transfers = new Transfers(device);
            Scene scene = Scene.create(device);
            Facts.print("commands", String.join(",", transfers.commands.keySet()));
            Scenarios.frames(device, it -> {
                transfers.commands.forEach((name, command) -> {
                    device.barrier(it);
                    Label.around(it, name, () -> command.accept(it));
                });
                scene.draw(it, "main");
            });
        });
        scenarios.run("merged", Transfers::merged);
    }

    private static void merged(Device device) {
        Transfers transfers = new Transfers(device);
        Scene scene = Scene.create(device);
        VkClearAttachment.Buffer colour =
                VkClearAttachment.calloc(1, device.arena()).aspectMask(VK_IMAGE_ASPECT_COLOR_BIT);
        VkClearRect.Buffer corner = VkClearRect.calloc(1, device.arena())
                .layerCount(1)
                .rect(it -> it.extent().set(4, 4));
        Scenarios.frames(device, it -> {
            Label.around(
                    it,
                    "all",
                    () -> transfers.commands.values().forEach(command -> {
                        device.barrier(it);
                        command.accept(it);
                    }));
            Label.around(it, "main", () -> {
                scene.pass().begin(it);
                scene.pipeline().draw(it);
                vkCmdClearAttachments(it, colour, corner);
                vkCmdEndRenderPass(it);
            });
        });
    }

    private void addVersion1() {
        VkBufferCopy.Buffer bytes = VkBufferCopy.calloc(1, arena).size(64);
        VkImageCopy.Buffer copy = VkImageCopy.calloc(1, arena)
                .srcSubresource(layer)
                .dstSubresource(layer)
                .extent(extent);
        VkImageBlit.Buffer blit = VkImageBlit.calloc(1, arena)
                .srcSubresource(layer)
                .dstSubresource(layer)
                .srcOffsets(1, it -> it.set(SIZE, SIZE, 1))
                .dstOffsets(1, it -> it.set(SIZE / 2, SIZE / 2, 1));
        VkBufferImageCopy.Buffer region =
                VkBufferImageCopy.calloc(1, arena).imageSubresource(layer).imageExtent(extent);
        VkImageResolve.Buffer resolve = VkImageResolve.calloc(1, arena)
                .srcSubresource(layer)
                .dstSubresource(layer)
                .extent(extent);
        VkClearColorValue black = VkClearColorValue.calloc(arena);
        VkImageSubresourceRange all = VkImageSubresourceRange.calloc(arena).set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1);
        VkClearDepthStencilValue near = VkClearDepthStencilValue.calloc(arena);
        VkImageSubresourceRange depths =
                VkImageSubresourceRange.calloc(arena).set(VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1);
        commands.put("FillBuffer", it -> vkCmdFillBuffer(it, sink, 0, VK_WHOLE_SIZE, 7));
        commands.put("UpdateBuffer", it -> vkCmdUpdateBuffer(it, sink, 0, new long[2]));
        commands.put("CopyBuffer", it -> vkCmdCopyBuffer(it, source, sink, bytes));
        commands.put("CopyImage", it -> vkCmdCopyImage(it, from, GENERAL, to, GENERAL, copy));
        commands.put("BlitImage", it -> vkCmdBlitImage(it, from, GENERAL, to, GENERAL, blit, VK_FILTER_LINEAR));
        commands.put("CopyBufferToImage", it -> vkCmdCopyBufferToImage(it, source, to, GENERAL, region));
        commands.put("CopyImageToBuffer", it -> vkCmdCopyImageToBuffer(it, from, GENERAL, sink, region));
        commands.put("ResolveImage", it -> vkCmdResolveImage(it, multisampled, GENERAL, to, GENERAL, resolve));
        commands.put("ClearColorImage", it -> vkCmdClearColorImage(it, to, GENERAL, black, all));
        commands.put("ClearDepthStencilImage", it -> vkCmdClearDepthStencilImage(it, depth, GENERAL, near, depths));
    }

    private void addVersion2() {
        VkCopyBufferInfo2 bytes = VkCopyBufferInfo2.calloc(arena)
                .sType$Default()
                .srcBuffer(source)
                .dstBuffer(sink)
                .pRegions(VkBufferCopy2.calloc(1, arena).sType$Default().size(64));
        VkCopyImageInfo2 copy = VkCopyImageInfo2.calloc(arena)
                .sType$Default()
                .srcImage(from)
                .srcImageLayout(GENERAL)
                .dstImage(to)
                .dstImageLayout(GENERAL)
                .pRegions(VkImageCopy2.calloc(1, arena)
                        .sType$Default()
                        .srcSubresource(layer)
                        .dstSubresource(layer)
                        .extent(extent));
        VkBlitImageInfo2 blit = VkBlitImageInfo2.calloc(arena)
                .sType$Default()
                .srcImage(from)
                .srcImageLayout(GENERAL)
                .dstImage(to)
                .dstImageLayout(GENERAL)
                .pRegions(VkImageBlit2.calloc(1, arena)
                        .sType$Default()
                        .srcSubresource(layer)
                        .dstSubresource(layer)
                        .srcOffsets(1, it -> it.set(SIZE, SIZE, 1))
                        .dstOffsets(1, it -> it.set(SIZE / 2, SIZE / 2, 1)));
        VkBufferImageCopy2.Buffer region = VkBufferImageCopy2.calloc(1, arena)
                .sType$Default()
                .imageSubresource(layer)
                .imageExtent(extent);
        VkCopyBufferToImageInfo2 upload = VkCopyBufferToImageInfo2.calloc(arena)
                .sType$Default()
                .srcBuffer(source)
                .dstImage(to)
                .dstImageLayout(GENERAL)
                .pRegions(region);
        VkCopyImageToBufferInfo2 download = VkCopyImageToBufferInfo2.calloc(arena)
                .sType$Default()
                .srcImage(from)
                .srcImageLayout(GENERAL)
                .dstBuffer(sink)
                .pRegions(region);
        VkResolveImageInfo2 resolve = VkResolveImageInfo2.calloc(arena)
                .sType$Default()
                .srcImage(multisampled)
                .srcImageLayout(GENERAL)
                .dstImage(to)
                .dstImageLayout(GENERAL)
                .pRegions(VkImageResolve2.calloc(1, arena)
                        .sType$Default()
                        .srcSubresource(layer)
                        .dstSubresource(layer)
                        .extent(extent));
        commands.put("CopyBuffer2", it -> vkCmdCopyBuffer2(it, bytes));
        commands.put("CopyBuffer2KHR", it -> vkCmdCopyBuffer2KHR(it, bytes));
        commands.put("CopyImage2", it -> vkCmdCopyImage2(it, copy));
        commands.put("CopyImage2KHR", it -> vkCmdCopyImage2KHR(it, copy));
        commands.put("BlitImage2", it -> vkCmdBlitImage2(it, blit));
        commands.put("BlitImage2KHR", it -> vkCmdBlitImage2KHR(it, blit));
        commands.put("CopyBufferToImage2", it -> vkCmdCopyBufferToImage2(it, upload));
        commands.put("CopyBufferToImage2KHR", it -> vkCmdCopyBufferToImage2KHR(it, upload));
        commands.put("CopyImageToBuffer2", it -> vkCmdCopyImageToBuffer2(it, download));
        commands.put("CopyImageToBuffer2KHR", it -> vkCmdCopyImageToBuffer2KHR(it, download));
        commands.put("ResolveImage2", it -> vkCmdResolveImage2(it, resolve));
        commands.put("ResolveImage2KHR", it -> vkCmdResolveImage2KHR(it, resolve));
    }
}
