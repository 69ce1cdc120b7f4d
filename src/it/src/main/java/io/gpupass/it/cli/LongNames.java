package io.gpupass.it.cli;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import java.util.concurrent.locks.LockSupport;

/** Draws passes whose long names differ only at their end or only in their middle, until it is killed. */
public final class LongNames {
    private LongNames() {}

    public static void main(String[] args) {
        Device device = Setup.vulkan13().open();
        // Passes this long are sampled in every frame, so a window's draws never come from the window before.
        Scene scene = Scene.create(device, 128, Graphics.heavy(100));
        Frames frames = new Frames(device, 2);
        while (true) {
            frames.run(1, commands -> {
                scene.draw(commands, "DeferredRenderer/MainView/Shadows/CascadedShadowMap/Cascade0");
                scene.draw(commands, "DeferredRenderer/MainView/Shadows/CascadedShadowMap/Cascade1");
                scene.draw(commands, "DeferredRenderer/MirrorView/Shadows/CascadedShadowMap/Cascade1");
            });
            LockSupport.parkNanos(10_000_000);
        }
    }
}
