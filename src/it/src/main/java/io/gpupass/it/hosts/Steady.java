package io.gpupass.it.hosts;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;

/** Draws {@code shadow} twice and {@code main} once a frame, for as many frames as its argument says (185). */
public final class Steady {
    private Steady() {}

    public static void main(String[] args) {
        int frames = args.length > 0 ? Integer.parseInt(args[0]) : 185;
        try (Device device = Setup.vulkan10().open()) {
            Scene scene = Scene.create(device);
            Label shadow = new Label(device, "shadow");
            Label main = new Label(device, "main");
            new Frames(device, 2).run(frames, commands -> {
                scene.draw(commands, shadow);
                scene.draw(commands, shadow);
                scene.draw(commands, main);
            });
            Jmx.awaitFrames(frames);
            Jmx.snapshot("idle");
            Facts.print("pixels", scene.pass().target().checksum(device));
        }
    }
}
