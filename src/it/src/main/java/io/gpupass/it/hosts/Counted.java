package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import java.util.List;
import java.util.function.Consumer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferCopy;
import org.lwjgl.vulkan.VkBufferCopy2;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkBufferImageCopy2;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCopyBufferInfo2;
import org.lwjgl.vulkan.VkCopyBufferToImageInfo2;

/** Frames whose draws, binds and copies are known. */
public final class Counted {
    private Counted() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("recorded once", Counted::recordedOnce);
        scenarios.run("contents", Secondaries::contents);
        scenarios.run("suspended", Secondaries::suspended);
        scenarios.run("whole", Secondaries::whole);
        scenarios.run("copies", Counted::copies);
    }

    private static void recordedOnce(Device device) {
        Scene scene = Scene.create(device);
        Compute counter = Compute.counter(device);
        VkCommandBuffer frame = new Pool(device).record(0, it -> {
            Label.around(it, "main", () -> {
                vkCmdBeginRenderPass(it, scene.pass().beginInfo(), VK_SUBPASS_CONTENTS_INLINE);
                scene.pipeline().draw(it);
                for (int i = 0; i < 99; i++) {
                    vkCmdDraw(it, 3, 2, 0, 0);
                }
                vkCmdEndRenderPass(it);
            });
            Label.around(it, "count", () -> {
                for (int i = 0; i < 3; i++) {
                    device.barrier(it);
                    counter.dispatch(it, 5);
                }
            });
        });
        Scenarios.lockstep(device, number -> device.queue().submit(frame));
    }

    /** Five uploads of 16 + 72 + 128 + 2 * 1,024 bytes, and two read-backs. */
    private static void copies(Device device) {
        MemoryStack arena = device.arena();
        Scene scene = Scene.create(device);
        Target image = Target.create(device, 16);
        long from = Buffer.create(device, 1_024).handle();
        long to = Buffer.create(device, 1_024).handle();
        long forHost = Buffer.readBack(device, 128).handle();
        VkBufferCopy.Buffer regions = VkBufferCopy.calloc(2, arena);
        regions.get(0).size(64);
        regions.get(1).dstOffset(64).size(8);
        VkBufferCopy2.Buffer regions2 = VkBufferCopy2.calloc(2, arena);
        regions2.get(0).sType$Default().size(100);
        regions2.get(1).sType$Default().dstOffset(100).size(28);
        VkCopyBufferInfo2 copy = VkCopyBufferInfo2.calloc(arena)
                .sType$Default()
                .srcBuffer(from)
                .dstBuffer(to)
                .pRegions(regions2);
        VkBufferImageCopy.Buffer whole = image.region(arena);
        VkCopyBufferToImageInfo2 toImage = VkCopyBufferToImageInfo2.calloc(arena)
                .sType$Default()
                .srcBuffer(from)
                .dstImage(image.image())
                .dstImageLayout(VK_IMAGE_LAYOUT_GENERAL)
                .pRegions(VkBufferImageCopy2.calloc(1, arena)
                        .sType$Default()
                        .imageSubresource(whole.imageSubresource())
                        .imageExtent(whole.imageExtent()));
        List<Consumer<VkCommandBuffer>> steps = List.of(
                it -> vkCmdUpdateBuffer(it, to, 0, new int[4]),
                it -> vkCmdCopyBuffer(it, from, to, regions),
                it -> vkCmdCopyBuffer2(it, copy),
                it -> vkCmdCopyBufferToImage(it, from, image.image(), VK_IMAGE_LAYOUT_GENERAL, whole),
                it -> vkCmdCopyBufferToImage2(it, toImage),
                it -> vkCmdCopyImageToBuffer(it, image.image(), VK_IMAGE_LAYOUT_GENERAL, to, whole),
                it -> vkCmdCopyBuffer(it, to, forHost, regions),
                scene::draw);
        Scenarios.frames(
                device,
                it -> steps.forEach(step -> {
                    device.barrier(it);
                    step.accept(it);
                }));
    }
}
