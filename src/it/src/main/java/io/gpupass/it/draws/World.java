package io.gpupass.it.draws;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.RenderPass;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Three systems that draw through one helper. The water costs far more than the other two together. */
record World(Graphics cheap, Graphics costly) {
    /** Lavapipe draws this in four tiles, so a timestamp that it puts off until the last tile shows. */
    static final int SIZE = 128;

    static final String COSTLY = Graphics.heavy(150);

    static World create(Device device, RenderPass pass) {
        return new World(Graphics.create(device, pass), Graphics.create(device, pass, 0, COSTLY));
    }

    void draw(VkCommandBuffer commands) {
        terrain(commands, 3);
        water(commands);
        sky(commands);
    }

    void terrain(VkCommandBuffer commands, int tiles) {
        for (int i = 0; i < tiles; i++) {
            cheap.draw(commands);
        }
    }

    void water(VkCommandBuffer commands) {
        costly.draw(commands);
    }

    void sky(VkCommandBuffer commands) {
        cheap.draw(commands);
    }
}
