package io.gpupass.it.hosts;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Swapchain;
import io.gpupass.it.kit.Window;
import io.gpupass.it.probe.Facts;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Programs that present. They need a display. */
public final class Windows {
    private static final int FRAMES = Scenarios.FRAMES;
    private static final int SIMULTANEOUS = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;

    private Windows() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Window.presenting(Setup.vulkan10()));
        scenarios.run("tutorial", 3 * FRAMES, Windows::tutorial);
        scenarios.run("viewer", Windows::viewer);
        scenarios.run("toolkit", Windows::toolkit);
        scenarios.run("together", 2 * FRAMES, Windows::together);
        scenarios.run("closed", 2 * FRAMES, Windows::closed);
    }

    /** No labels; a buffer for each image, recorded once and freed on a resize. */
    private static void tutorial(Device device) {
        Window window = Window.create(device, 64, 48);
        Pool pool = new Pool(device);
        Swapchain swapchain = new Swapchain(device, window, null);
        List<Integer> widths = new ArrayList<>();
        for (int resizes = 1; resizes <= 3; resizes++) {
            widths.add(swapchain.passes().get(0).target().width());
            List<VkCommandBuffer> buffers = createCommandBuffers(device, pool, swapchain);
            for (int frame = 0; frame < FRAMES; frame++) {
                swapchain.submit(buffers.get(swapchain.acquire()));
                swapchain.present();
            }
            device.waitIdle();
            buffers.forEach(pool::free);
            window.resize(64 + 32 * resizes, 48);
            Swapchain old = swapchain;
            // Some programs destroy the old swapchain first, and some hand it to the new one.
            if (resizes == 1) {
                old.close();
                swapchain = new Swapchain(device, window, null);
            } else {
                swapchain = new Swapchain(device, window, old);
                old.close();
            }
        }
        swapchain.close();
        Facts.print("widths", widths);
    }

    private static List<VkCommandBuffer> createCommandBuffers(Device device, Pool pool, Swapchain swapchain) {
        Graphics pipeline = Graphics.create(device, swapchain.passes().get(0));
        List<VkCommandBuffer> buffers = new ArrayList<>();
        for (RenderPass pass : swapchain.passes()) {
            VkCommandBuffer commands = pool.begin(pool.primary(), 0);
            vkCmdBeginRenderPass(commands, pass.beginInfo(), VK_SUBPASS_CONTENTS_INLINE);
            pipeline.draw(commands);
            vkCmdEndRenderPass(commands);
            check(vkEndCommandBuffer(commands));
            buffers.add(commands);
        }
        return buffers;
    }

    /** Cached simultaneous-use buffers, one submit for each pass, and uploads from another thread. */
    private static void viewer(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        Pool uploads = new Pool(device);
        long texture = Buffer.create(device, 4096).handle();
        VkCommandBuffer shadow = pool.record(SIMULTANEOUS, it -> scene.draw(it, "shadow"));
        VkCommandBuffer volume = pool.primary();
        try (Swapchain swapchain = new Swapchain(device, Window.create(device, 64, 48), null)) {
            List<VkCommandBuffer> screens = screens(pool, swapchain);
            for (int frame = 0; frame < FRAMES; frame++) {
                int image = swapchain.acquire();
                if (frame % 5 == 0) {
                    pool.record(volume, SIMULTANEOUS, it -> scene.draw(it, "volume"));
                }
                Scenarios.inParallel(List.of(() -> device.queue().submit(uploads.record(0, it -> {
                    device.barrier(it);
                    Label.around(it, "upload", () -> vkCmdFillBuffer(it, texture, 0, VK_WHOLE_SIZE, 1));
                }))));
                for (int light = 0; light < 6; light++) {
                    device.queue().submit(shadow);
                }
                device.queue().submit(volume);
                swapchain.submit(screens.get(image));
                swapchain.present();
            }
        }
    }

    /** A thread and a swapchain for each window, and object names instead of labels. */
    private static void toolkit(Device device) {
        List<Swapchain> swapchains = new ArrayList<>();
        List<Runnable> painters = new ArrayList<>();
        for (String name : List.of("editor", "palette")) {
            Swapchain swapchain = new Swapchain(device, Window.create(device, 64, 48), null);
            swapchain.passes().forEach(pass -> device.name(VK_OBJECT_TYPE_RENDER_PASS, pass.handle(), name));
            Pool pool = new Pool(device);
            VkCommandBuffer commands = pool.primary();
            swapchains.add(swapchain);
            painters.add(() -> {
                RenderPass pass = swapchain.passes().get(swapchain.acquire());
                pool.record(commands, 0, it -> clear(it, pass));
                synchronized (swapchains) {
                    swapchain.submit(commands);
                }
            });
        }
        for (int frame = 0; frame < FRAMES; frame++) {
            Scenarios.inParallel(painters);
            swapchains.forEach(Swapchain::present);
        }
        swapchains.forEach(Swapchain::close);
    }

    /** Two swapchains in one present, until the older one is closed. */
    private static void together(Device device) {
        Pool pool = new Pool(device);
        Swapchain older = new Swapchain(device, Window.create(device, 64, 48), null);
        try (Swapchain newer = new Swapchain(device, Window.create(device, 64, 48), null)) {
            List<VkCommandBuffer> olderScreens = screens(pool, older);
            List<VkCommandBuffer> newerScreens = screens(pool, newer);
            for (int frame = 0; frame < FRAMES; frame++) {
                older.submit(olderScreens.get(older.acquire()));
                newer.submit(newerScreens.get(newer.acquire()));
                newer.presentWith(older);
            }
            older.close();
            for (int frame = 0; frame < FRAMES; frame++) {
                newer.submit(newerScreens.get(newer.acquire()));
                newer.present();
            }
        }
    }

    /** Presents, closes its swapchain, and goes on offscreen. */
    private static void closed(Device device) {
        Scene scene = Scene.create(device);
        try (Swapchain swapchain = new Swapchain(device, Window.create(device, 64, 48), null)) {
            List<VkCommandBuffer> screens = screens(new Pool(device), swapchain);
            for (int frame = 0; frame < FRAMES; frame++) {
                swapchain.submit(screens.get(swapchain.acquire()));
                swapchain.present();
            }
        }
        Scenarios.frames(device, commands -> scene.draw(commands, "offscreen"));
    }

    private static List<VkCommandBuffer> screens(Pool pool, Swapchain swapchain) {
        return swapchain.passes().stream()
                .map(pass -> pool.record(0, it -> Label.around(it, "screen", () -> clear(it, pass))))
                .toList();
    }

    private static void clear(VkCommandBuffer commands, RenderPass pass) {
        pass.begin(commands);
        vkCmdEndRenderPass(commands);
    }
}
