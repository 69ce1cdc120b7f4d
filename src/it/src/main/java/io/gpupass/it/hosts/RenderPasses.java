package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.KHRCreateRenderpass2.*;
import static org.lwjgl.vulkan.KHRDynamicRendering.*;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Rendering;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkRenderPassBeginInfo;
import org.lwjgl.vulkan.VkRenderingInfo;
import org.lwjgl.vulkan.VkSubpassBeginInfo;
import org.lwjgl.vulkan.VkSubpassEndInfo;

/** Every way to begin and end a render pass. */
public final class RenderPasses {
    private static final int SUSPENDING = VK_RENDERING_SUSPENDING_BIT;
    private static final int RESUMING = VK_RENDERING_RESUMING_BIT;

    private RenderPasses() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(
                args,
                Setup.vulkan13()
                        .extensions(
                                VK_KHR_CREATE_RENDERPASS_2_EXTENSION_NAME, VK_KHR_DYNAMIC_RENDERING_EXTENSION_NAME));
        scenarios.run("renderpass2", RenderPasses::renderPass2);
        scenarios.run("dynamic", RenderPasses::dynamic);
        scenarios.run("suspended", RenderPasses::suspended);
        scenarios.run("suspended across buffers", RenderPasses::suspendedAcrossBuffers);
        scenarios.run("multiview", RenderPasses::multiview);
        scenarios.run("subpasses", RenderPasses::subpasses);
    }

    private static void renderPass2(Device device) {
        VkRenderPassBeginInfo info = Scene.create(device).pass().beginInfo();
        VkSubpassBeginInfo begin = VkSubpassBeginInfo.calloc(device.arena()).sType$Default();
        VkSubpassEndInfo end = VkSubpassEndInfo.calloc(device.arena()).sType$Default();
        Scenarios.frames(device, it -> {
            Label.around(it, "core", () -> {
                vkCmdBeginRenderPass2(it, info, begin);
                vkCmdEndRenderPass2(it, end);
            });
            Label.around(it, "khr", () -> {
                vkCmdBeginRenderPass2KHR(it, info, begin);
                vkCmdEndRenderPass2KHR(it, end);
            });
            Label.around(it, "mixed", () -> {
                nvkCmdBeginRenderPass2(it, info.address(), begin.address());
                vkCmdEndRenderPass(it);
                vkCmdBeginRenderPass(it, info, VK_SUBPASS_CONTENTS_INLINE);
                nvkCmdEndRenderPass2KHR(it, end.address());
            });
        });
    }

    private static void dynamic(Device device) {
        VkRenderingInfo info = new Rendering(device, Target.create(device, Scene.SIZE), 0).info();
        Scenarios.frames(device, it -> {
            Label.around(it, "core", () -> {
                device.barrier(it);
                vkCmdBeginRendering(it, info);
                vkCmdEndRendering(it);
            });
            Label.around(it, "khr", () -> {
                device.barrier(it);
                vkCmdBeginRenderingKHR(it, info);
                vkCmdEndRenderingKHR(it);
            });
            Label.around(it, "mixed", () -> {
                device.barrier(it);
                nvkCmdBeginRendering(it, info.address());
                vkCmdEndRenderingKHR(it);
                device.barrier(it);
                nvkCmdBeginRenderingKHR(it, info.address());
                vkCmdEndRendering(it);
            });
        });
    }

    static void suspended(Device device) {
        Target target = Target.create(device, Scene.SIZE);
        Graphics pipeline = Graphics.dynamic(device, target, Graphics.FLAT);
        List<Rendering> pieces = pieces(device, target);
        Scenarios.frames(device, it -> {
            device.barrier(it);
            Label.around(it, "whole", () -> pieces.forEach(piece -> piece.draw(it, pipeline)));
        });
    }

    static void suspendedAcrossBuffers(Device device) {
        Target target = Target.create(device, Scene.SIZE);
        Graphics pipeline = Graphics.dynamic(device, target, Graphics.FLAT);
        List<Rendering> pieces = pieces(device, target);
        Scene scene = Scene.create(device);
        device.name(VK_OBJECT_TYPE_RENDER_PASS, scene.pass().handle(), "plain");
        Pool pool = new Pool(device);
        VkCommandBuffer first = pool.record(0, it -> {
            scene.draw(it);
            device.barrier(it);
            Label.begin(it, "whole");
            pieces.get(0).draw(it, pipeline);
        });
        VkCommandBuffer middle = pool.record(0, it -> pieces.get(1).draw(it, pipeline));
        VkCommandBuffer last = pool.record(0, it -> {
            pieces.get(2).draw(it, pipeline);
            Label.end(it);
            scene.draw(it);
        });
        Scenarios.lockstep(device, frame -> device.queue().submitAll(first, middle, last));
    }

    private static List<Rendering> pieces(Device device, Target target) {
        return IntStream.of(SUSPENDING, RESUMING | SUSPENDING, RESUMING)
                .mapToObj(flags -> new Rendering(device, target, flags))
                .toList();
    }

    static void multiview(Device device) {
        Target target = Target.create(device, Scene.SIZE, Scene.SIZE, Target.RGBA8, 2, VK_SAMPLE_COUNT_1_BIT);
        RenderPass pass = new RenderPass(device, target);
        Scene classic = new Scene(pass, Graphics.create(device, pass));
        Rendering rendering = new Rendering(device, target, 0);
        Graphics pipeline = Graphics.dynamic(device, target, Graphics.FLAT);
        Scene plain = Scene.create(device);
        Scenarios.frames(device, it -> {
            classic.draw(it, "classic");
            device.barrier(it);
            Label.around(it, "dynamic", () -> rendering.draw(it, pipeline));
            plain.draw(it, "plain");
        });
    }

    static void subpasses(Device device) {
        RenderPass pass = new RenderPass(device, Target.create(device, Scene.SIZE), 2);
        Graphics first = Graphics.create(device, pass, 0, Graphics.FLAT);
        Graphics second = Graphics.create(device, pass, 1, Graphics.FLAT);
        Scene plain = Scene.create(device);
        VkCommandBuffer inSecond =
                new Pool(device).secondary(pass, 1, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, second::draw);
        Scenarios.frames(device, it -> {
            Label.around(it, "inline", () -> {
                pass.begin(it);
                first.draw(it);
                vkCmdNextSubpass(it, VK_SUBPASS_CONTENTS_INLINE);
                second.draw(it);
                vkCmdEndRenderPass(it);
            });
            Label.around(it, "then secondary", () -> {
                pass.begin(it);
                first.draw(it);
                vkCmdNextSubpass(it, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
                vkCmdExecuteCommands(it, inSecond);
                vkCmdEndRenderPass(it);
            });
            plain.draw(it, "plain");
        });
    }
}
