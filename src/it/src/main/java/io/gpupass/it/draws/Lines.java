package io.gpupass.it.draws;

import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_GRAPHICS;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCmdDraw;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Target;
import io.gpupass.it.probe.Facts;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Draws from two lines of one method, with one pipeline. */
final class Lines {
    private static int lineOfFew;
    private static int lineOfMany;

    private Lines() {}

    static void run(Device device) {
        RenderPass pass = new RenderPass(device, Target.create(device, World.SIZE));
        Graphics pipeline = Graphics.create(device, pass);
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    pass.begin(commands);
                    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle());
                    twoDraws(commands);
                    vkCmdEndRenderPass(commands);
                }));
        Facts.print("line of few", lineOfFew);
        Facts.print("line of many", lineOfMany);
    }

    private static void twoDraws(VkCommandBuffer commands) {
        lineOfFew = nextLine();
        vkCmdDraw(commands, 3, 1, 0, 0);
        for (int i = 0; i < 5; i++) {
            lineOfMany = nextLine();
            vkCmdDraw(commands, 3, 4, 0, 0);
        }
    }

    private static int nextLine() {
        return new Throwable().getStackTrace()[1].getLineNumber() + 1;
    }
}
