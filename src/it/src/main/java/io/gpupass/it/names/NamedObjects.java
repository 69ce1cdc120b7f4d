package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_FRAMEBUFFER;
import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_IMAGE;
import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_IMAGE_VIEW;
import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_PIPELINE;
import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_RENDER_PASS;
import static org.lwjgl.vulkan.VK10.vkCmdClearColorImage;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import io.gpupass.it.probe.Facts;
import java.util.ArrayList;
import java.util.List;
import org.lwjgl.vulkan.VkClearColorValue;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageSubresourceRange;

/** Passes that object names name. */
public final class NamedObjects {
    private NamedObjects() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("precedence", NamedObjects::precedence);
        scenarios.run("others", NamedObjects::others);
        scenarios.run("reuse", NamedObjects::reuse);
    }

    /** Each scene lacks one more name than the one before. */
    private static void precedence(Device device) {
        List<Scene> scenes = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            Scene scene = Scene.create(device);
            RenderPass pass = scene.pass();
            device.name(VK_OBJECT_TYPE_RENDER_PASS, pass.handle(), i < 1 ? "render pass" : "");
            device.name(VK_OBJECT_TYPE_FRAMEBUFFER, pass.beginInfo().framebuffer(), i < 2 ? "framebuffer" : "");
            device.name(VK_OBJECT_TYPE_IMAGE_VIEW, pass.target().view(), i < 3 ? "view" : "");
            device.name(VK_OBJECT_TYPE_IMAGE, pass.target().image(), i < 4 ? "image" : "");
            scenes.add(scene);
        }
        Scenarios.frames(device, commands -> {
            scenes.get(0).draw(commands, "region");
            scenes.subList(0, 4).forEach(scene -> scene.draw(commands));
            nameless(scenes.get(4), commands);
        });
    }

    private static void nameless(Scene scene, VkCommandBuffer commands) {
        scene.draw(commands);
    }

    private static void others(Device device) {
        Compute cull = Compute.counter(device);
        Compute sort = Compute.counter(device);
        Target image = Target.create(device, Scene.SIZE);
        device.name(VK_OBJECT_TYPE_PIPELINE, cull.handle(), "cull");
        device.name(VK_OBJECT_TYPE_PIPELINE, sort.handle(), "sort");
        device.name(VK_OBJECT_TYPE_IMAGE, image.image(), "albedo");
        VkClearColorValue black = VkClearColorValue.calloc(device.arena());
        VkImageSubresourceRange all =
                VkImageSubresourceRange.calloc(device.arena()).set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1);
        try (Canvas canvas = Canvas.of(device, image)) {
            Scenarios.frames(device, commands -> {
                for (Compute kernel : List.of(cull, cull, sort)) {
                    device.barrier(commands);
                    kernel.dispatch(commands, 1);
                }
                vkCmdClearColorImage(commands, image.image(), VK_IMAGE_LAYOUT_GENERAL, black, all);
                canvas.clear(commands);
            });
        }
    }

    /** Names every third view. Without a layer, the driver hands out the same handle again and again. */
    private static void reuse(Device device) {
        Target image = Target.create(device, Scene.SIZE);
        Frames frames = new Frames(device, 1);
        List<Long> named = new ArrayList<>();
        int reused = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            try (Canvas canvas = Canvas.of(device, image)) {
                if (frame % 3 == 0) {
                    device.name(VK_OBJECT_TYPE_IMAGE_VIEW, canvas.view(), "menu");
                    named.add(canvas.view());
                } else if (named.contains(canvas.view())) {
                    reused++;
                }
                frames.run(1, canvas::clear);
            }
        }
        Facts.print("reused", reused);
    }
}
