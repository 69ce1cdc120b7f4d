package io.gpupass.it.kit;

import org.lwjgl.vulkan.VkCommandBuffer;

/** A small target with a pass and a pipeline: all that a host needs when only the calls around the pass matter. */
public record Scene(RenderPass pass, Graphics pipeline) {
    public static final int SIZE = 16;

    public static Scene create(Device device) {
        return create(device, SIZE, Graphics.FLAT);
    }

    public static Scene create(Device device, int size, String fragment) {
        RenderPass pass = new RenderPass(device, Target.create(device, size));
        return new Scene(pass, Graphics.create(device, pass, 0, fragment));
    }

    public void draw(VkCommandBuffer commands) {
        pass.draw(commands, pipeline);
    }

    public void draw(VkCommandBuffer commands, Label label) {
        label.begin(commands);
        draw(commands);
        Label.end(commands);
    }

    public void draw(VkCommandBuffer commands, String label) {
        Label.begin(commands, label);
        draw(commands);
        Label.end(commands);
    }
}
