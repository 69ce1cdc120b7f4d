package io.gpupass.it.draws;

import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_FRAGMENT_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Glsl;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Shader;
import io.gpupass.it.kit.Target;
import java.util.ArrayList;
import java.util.List;

/** Three systems create their pipelines through one helper, and two of them give their shaders the same file name. */
record Creators(Device device, RenderPass pass, List<Graphics> pipelines) {
    private static final String FILE = "shader.glsl";

    static void run(Device device) {
        RenderPass pass = new RenderPass(device, Target.create(device, World.SIZE));
        Creators creators = new Creators(device, pass, new ArrayList<>());
        creators.sky();
        creators.water();
        creators.trees();
        Scenarios.frames(
                device,
                commands -> Label.around(commands, "main", () -> {
                    pass.begin(commands);
                    creators.pipelines.forEach(pipeline -> pipeline.draw(commands));
                    vkCmdEndRenderPass(commands);
                }));
    }

    private void sky() {
        create(Glsl.compile(VK_SHADER_STAGE_FRAGMENT_BIT, Graphics.FLAT));
    }

    private void water() {
        create(Glsl.compile(VK_SHADER_STAGE_FRAGMENT_BIT, Graphics.FLAT, FILE));
    }

    private void trees() {
        for (int rounds = 1; rounds <= 2; rounds++) {
            create(Glsl.compile(VK_SHADER_STAGE_FRAGMENT_BIT, Graphics.heavy(rounds), FILE));
        }
    }

    private void create(Shader fragment) {
        pipelines.add(Graphics.create(device, pass, 0, Graphics.vertex(), fragment));
    }
}
