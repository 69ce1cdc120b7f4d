package io.gpupass.it.cli;

import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A program before and after the changes that its arguments name, for {@code compare}. */
public final class Gated {
    private static final int HEAVY_ROUNDS = 400;
    private static final int DRAWS = 50;
    private static final int SPLASH_FRAMES = 200;
    private static final int GAME_FRAMES = 100;

    private Gated() {}

    public static void main(String[] args) {
        List<String> changes = List.of(args);
        Device device = Setup.vulkan13().open();
        Frames frames = new Frames(device, 2);
        Scene light = Scene.create(device);
        if (changes.contains("job")) {
            for (int job = 0; job < 30; job++) {
                frames.run(changes.contains("longer") ? 16 : 4, commands -> light.draw(commands, "step"));
                frames.run(1, commands -> light.draw(commands, "result"));
            }
            return;
        }
        Scene heavy = Scene.create(device, Scene.SIZE, Graphics.heavy(HEAVY_ROUNDS));
        Scene main = changes.contains("slower") ? heavy : light;
        boolean extra = changes.contains("extra");
        frames.run(SPLASH_FRAMES, commands -> light.draw(commands, "splash"));
        frames.run(GAME_FRAMES, commands -> {
            draw(commands, main, "main", changes.contains("more") ? DRAWS + 1 : DRAWS);
            draw(commands, extra ? heavy : light, extra ? "shadow 2048" : "shadow 512", DRAWS);
        });
    }

    private static void draw(VkCommandBuffer commands, Scene scene, String label, int draws) {
        Label.begin(commands, label);
        scene.pass().begin(commands);
        for (int i = 0; i < draws; i++) {
            scene.pipeline().draw(commands);
        }
        vkCmdEndRenderPass(commands);
        Label.end(commands);
    }
}
