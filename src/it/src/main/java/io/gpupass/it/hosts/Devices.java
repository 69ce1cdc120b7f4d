package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Instance;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Jmx;
import java.util.List;

/** Devices alive at once and one after another, and three ways to end. */
public final class Devices {
    public static final int FRAMES = 25;

    private Devices() {}

    public static void main(String[] args) {
        switch (args[0]) {
            case "several" -> several();
            case "fence" -> {
                Device device = Setup.vulkan10().open();
                draw(device, "main");
                device.closeWithoutWaiting();
            }
            case "return" -> draw(Setup.vulkan10().open(), "main");
            case "exit" -> {
                draw(Setup.vulkan10().open(), "main");
                System.exit(3);
            }
            default -> throw new IllegalArgumentException("Use several, fence, return or exit, not " + args[0]);
        }
    }

    private static void several() {
        try (Instance instance = new Instance(VK_API_VERSION_1_0, List.of())) {
            Device first = Setup.vulkan10().open(instance);
            Device second = Setup.vulkan10().open(instance);
            draw(first, "first");
            Jmx.awaitFrames(FRAMES);
            draw(second, "second");
            Jmx.awaitFrames(Jmx.BEAN + ",device=2", FRAMES);
            Jmx.snapshot("both");
            first.close();
            draw(second, "second");
            Jmx.awaitFrames(2 * FRAMES);
            Jmx.snapshot("second alone");
            second.close();
            Jmx.scenario("none", 2 * FRAMES);
        }
        try (Device third = Setup.vulkan10().open()) {
            draw(third, "third");
            Jmx.await(Jmx.BEAN, () -> !Jmx.isRegistered(Jmx.BEAN + ",device=2"));
            Jmx.scenario("third", FRAMES);
        }
    }

    private static void draw(Device device, String label) {
        Scene scene = Scene.create(device);
        new Frames(device, 2).run(FRAMES, commands -> scene.draw(commands, label));
    }
}
