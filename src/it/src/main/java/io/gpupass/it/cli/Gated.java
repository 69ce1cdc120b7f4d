package io.gpupass.it.cli;

import static org.lwjgl.vulkan.VK10.VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
import static org.lwjgl.vulkan.VK10.vkCmdBeginRenderPass;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;
import static org.lwjgl.vulkan.VK10.vkCmdExecuteCommands;
import static org.lwjgl.vulkan.VK10.vkCmdFillBuffer;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A program before and after the changes that its arguments name, for {@code compare}. */
public final class Gated {
    private static final int HEAVY_ROUNDS = 2_000;
    private static final long LATE_NS = 30_000_000;
    private static final int DRAWS = 50;
    private static final int SPLASH_FRAMES = 200;
    private static final int GAME_FRAMES = 100;

    private Gated() {}

    public static void main(String[] args) {
        List<String> changes = List.of(args);
        if (changes.contains("launcher")) {
            behindALauncher(changes.contains("late"));
            return;
        }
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
        if (changes.contains("mixed")) {
            mixed(device, frames, light, changes.contains("fill"), changes.contains("twice") ? 2 : 1);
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

    /** The game's device has fewer frames than the launcher's. A late game sleeps in each frame, and draws the same. */
    private static void behindALauncher(boolean late) {
        for (String label : List.of("launcher", "game")) {
            try (Device device = Setup.vulkan13().open()) {
                Scene scene = Scene.create(device);
                boolean isGame = label.equals("game");
                new Frames(device, 1).run(isGame ? 125 : 200, commands -> {
                    LockSupport.parkNanos(isGame && late ? LATE_NS : 0);
                    scene.draw(commands, label);
                });
            }
        }
    }

    /** One label may hold a transfer beside its render pass. The other pass has secondaries, and so no statistics. */
    private static void mixed(Device device, Frames frames, Scene scene, boolean fills, int draws) {
        Buffer buffer = Buffer.create(device, 1_024);
        VkCommandBuffer secondary = new Pool(device).secondary(scene.pass(), 0, scene.pipeline()::draw);
        for (int i = 0; i < 5; i++) {
            frames.run(1, commands -> {
                if (fills) {
                    Label.around(commands, "bloom", () -> vkCmdFillBuffer(commands, buffer.handle(), 0, 1_024, 1));
                }
                draw(commands, scene, "bloom", draws);
                Label.around(commands, "world", () -> {
                    vkCmdBeginRenderPass(
                            commands, scene.pass().beginInfo(), VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
                    vkCmdExecuteCommands(commands, secondary);
                    vkCmdEndRenderPass(commands);
                });
            });
            device.waitIdle();
        }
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
