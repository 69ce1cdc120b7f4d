package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_IMAGE;
import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_IMAGE_VIEW;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Swapchain;
import io.gpupass.it.kit.Window;
import io.gpupass.it.probe.Facts;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Programs that name the images of their swapchains. They need a display. */
public final class NamedSwapchains {
    /** Too few frames for the turns alone to show that the views belong together. */
    public static final int VIEW_FRAMES = 6;

    private NamedSwapchains() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Window.presenting(Setup.vulkan10()));
        scenarios.run("views", VIEW_FRAMES, NamedSwapchains::views);
        scenarios.run("reuse", NamedSwapchains::reuse);
    }

    private static void views(Device device) {
        Pool pool = new Pool(device);
        try (Swapchain first = named(device, "Window1-View");
                Swapchain second = named(device, "Window2-View")) {
            // Lavapipe hands out the same image again and again, unless the program holds on to it.
            Set<Integer> drawn = new HashSet<>(Set.of(draw(pool, first)));
            draw(pool, second);
            for (int frame = 0; frame < VIEW_FRAMES; frame++) {
                drawn.add(draw(pool, first));
                draw(pool, second);
                first.presentWith(second);
            }
            Facts.print("views drawn", drawn.size());
        }
    }

    private static Swapchain named(Device device, String stem) {
        Swapchain swapchain = new Swapchain(device, Window.create(device, 64, 48), null, 1);
        List<RenderPass> passes = swapchain.passes();
        for (int i = 0; i < passes.size(); i++) {
            device.name(VK_OBJECT_TYPE_IMAGE_VIEW, passes.get(i).target().view(), stem + i);
        }
        return swapchain;
    }

    /** Makes a swapchain for each frame, and names the images of every other one. The driver reuses their handles. */
    private static void reuse(Device device) {
        Pool pool = new Pool(device);
        Window window = Window.create(device, 64, 48);
        Set<Long> named = new HashSet<>();
        int reused = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            try (Swapchain swapchain = new Swapchain(device, window, null)) {
                if (frame % 2 == 0) {
                    for (RenderPass pass : swapchain.passes()) {
                        device.name(VK_OBJECT_TYPE_IMAGE, pass.target().image(), "splash");
                        named.add(pass.target().image());
                    }
                }
                long image =
                        swapchain.passes().get(draw(pool, swapchain)).target().image();
                reused += frame % 2 == 1 && named.contains(image) ? 1 : 0;
                swapchain.present();
            }
        }
        Facts.print("reused", reused);
    }

    /** Returns the index of the image that it has drawn into. */
    private static int draw(Pool pool, Swapchain swapchain) {
        int image = swapchain.acquire();
        VkCommandBuffer commands = pool.record(0, it -> {
            swapchain.passes().get(image).begin(it);
            vkCmdEndRenderPass(it);
        });
        swapchain.submit(commands);
        return image;
    }
}
