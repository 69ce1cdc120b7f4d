package io.gpupass.it.cli;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import java.util.List;

/** A program before and after the changes that its arguments name, for {@code compare}. */
public final class Gated {
    private static final int WIDTH = 12;

    /** Lavapipe counts fragments in blocks of four by four, so 2% more is one more row of fifty. */
    private static final int HEIGHT = 200;

    private static final int HEAVY_ROUNDS = 600;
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
        Scene main = scene(
                device,
                changes.contains("taller") ? HEIGHT + 4 : HEIGHT,
                changes.contains("slower") ? Graphics.heavy(HEAVY_ROUNDS) : Graphics.FLAT);
        Scene extra = changes.contains("extra") ? scene(device, HEIGHT, Graphics.heavy(HEAVY_ROUNDS)) : light;
        frames.run(SPLASH_FRAMES, commands -> light.draw(commands, "splash"));
        frames.run(GAME_FRAMES, commands -> {
            main.draw(commands, "main");
            extra.draw(commands, changes.contains("extra") ? "shadow 2048" : "shadow 512");
        });
    }

    private static Scene scene(Device device, int height, String fragment) {
        RenderPass pass = new RenderPass(device, Target.create(device, WIDTH, height, Target.RGBA8, 1, 1));
        return new Scene(pass, Graphics.create(device, pass, 0, fragment));
    }
}
