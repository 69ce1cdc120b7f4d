package io.gpupass.it.frames;

import static org.lwjgl.vulkan.KHRSwapchain.VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Swapchain;
import io.gpupass.it.kit.Window;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageMemoryBarrier;

/** A window whose presents add no pass: it only changes the layout of the image. */
final class Screen implements AutoCloseable {
    private final Swapchain swapchain;
    private final List<VkCommandBuffer> transitions;

    Screen(Device device) {
        swapchain = new Swapchain(device, Window.create(device, 64, 48), null);
        Pool pool = new Pool(device);
        transitions = swapchain.passes().stream()
                .map(pass -> pool.record(
                        0, it -> transition(device, it, pass.target().image())))
                .toList();
    }

    void show() {
        prepare();
        present();
    }

    /** Makes the submit whose semaphore the next present waits for. */
    void prepare() {
        swapchain.submit(transitions.get(swapchain.acquire()));
    }

    void present() {
        swapchain.present();
    }

    @Override
    public void close() {
        swapchain.close();
    }

    private static void transition(Device device, VkCommandBuffer commands, long image) {
        VkImageMemoryBarrier.Buffer barrier = VkImageMemoryBarrier.calloc(1, device.arena())
                .sType$Default()
                .newLayout(VK_IMAGE_LAYOUT_PRESENT_SRC_KHR)
                .image(image)
                .subresourceRange(range -> range.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1));
        int all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        vkCmdPipelineBarrier(commands, all, all, 0, null, null, barrier);
    }
}
