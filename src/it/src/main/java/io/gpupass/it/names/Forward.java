package io.gpupass.it.names;

import static org.lwjgl.vulkan.VK10.VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
import static org.lwjgl.vulkan.VK10.VK_SAMPLE_COUNT_1_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUBPASS_CONTENTS_INLINE;
import static org.lwjgl.vulkan.VK10.VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
import static org.lwjgl.vulkan.VK10.vkCmdBeginRenderPass;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;
import static org.lwjgl.vulkan.VK10.vkCmdExecuteCommands;
import static org.lwjgl.vulkan.VK10.vkCmdNextSubpass;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A forward renderer, which does several things in one pass. */
public final class Forward {
    private static final List<String> REGIONS = List.of("opaque", "transparent", "ui");

    private Forward() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("regions", Forward::regions);
        scenarios.run("recorded once", Forward::recordedOnce);
        scenarios.run("subpasses", Forward::subpasses);
        scenarios.run("costly region", Forward::costlyRegion);
        scenarios.run("secondary", Forward::secondary);
        scenarios.run("multiview", Forward::multiview);
    }

    private static void regions(Device device) {
        Scene scene = Scene.create(device);
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    scene.pass().begin(commands);
                    drawRegions(scene, commands);
                    vkCmdEndRenderPass(commands);
                }));
    }

    private static void recordedOnce(Device device) {
        Scene scene = Scene.create(device);
        VkCommandBuffer recording = new Pool(device).record(0, commands -> {
            scene.pass().begin(commands);
            Label.around(commands, "main", () -> drawRegions(scene, commands));
            vkCmdEndRenderPass(commands);
        });
        Scenarios.lockstep(device, frame -> device.queue().submit(recording));
    }

    private static void subpasses(Device device) {
        RenderPass pass = new RenderPass(device, Target.create(device, Scene.SIZE), 2);
        Graphics first = Graphics.create(device, pass, 0, Graphics.FLAT);
        Graphics second = Graphics.create(device, pass, 1, Graphics.FLAT);
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    pass.begin(commands);
                    first.draw(commands);
                    vkCmdNextSubpass(commands, VK_SUBPASS_CONTENTS_INLINE);
                    second.draw(commands);
                    vkCmdEndRenderPass(commands);
                }));
    }

    /** Lavapipe draws this in four tiles, so a timestamp that it puts off until the last tile shows. */
    private static void costlyRegion(Device device) {
        Scene scene = Scene.create(device, 128, Graphics.FLAT);
        Graphics costly = Graphics.create(device, scene.pass(), 0, Graphics.heavy(150));
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    scene.pass().begin(commands);
                    Label.around(commands, "sky", () -> scene.pipeline().draw(commands));
                    Label.around(commands, "water", () -> costly.draw(commands));
                    Label.around(commands, "ui", () -> scene.pipeline().draw(commands));
                    costly.draw(commands);
                    vkCmdEndRenderPass(commands);
                }));
    }

    private static void secondary(Device device) {
        Scene scene = Scene.create(device);
        VkCommandBuffer contents = new Pool(device)
                .secondary(scene.pass(), VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, it -> drawRegions(scene, it));
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    vkCmdBeginRenderPass(
                            commands, scene.pass().beginInfo(), VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
                    vkCmdExecuteCommands(commands, contents);
                    vkCmdEndRenderPass(commands);
                }));
    }

    private static void multiview(Device device) {
        RenderPass pass = new RenderPass(
                device, Target.create(device, Scene.SIZE, Scene.SIZE, Target.RGBA8, 2, VK_SAMPLE_COUNT_1_BIT));
        Scene scene = new Scene(pass, Graphics.create(device, pass));
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    pass.begin(commands);
                    drawRegions(scene, commands);
                    vkCmdEndRenderPass(commands);
                }));
    }

    private static void drawRegions(Scene scene, VkCommandBuffer commands) {
        for (String region : REGIONS) {
            Label.begin(commands, region);
            Label.around(commands, "mesh", () -> scene.pipeline().draw(commands));
            Label.end(commands);
        }
    }
}
