package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Instance;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.List;

/** Gives the agent nothing to report, for the reason that its argument names, and waits for the test. */
public final class Silent {
    private static final int FRAMES = 200;
    private static final int TURNS = 102;

    private Silent() {}

    public static void main(String[] args) throws InterruptedException {
        try (Instance instance = new Instance(VK_API_VERSION_1_0, List.of())) {
            if (args[0].equals("no-device")) {
                linger();
                return;
            }
            if (args[0].equals("no-timestamps")) {
                Pretence.validBits(instance, 0);
            }
            try (Device device = Setup.vulkan10().open(instance)) {
                Scene scene = Scene.create(device);
                Frames frames = new Frames(device, 2);
                frames.run(FRAMES, args[0].equals("no-passes") ? device::barrier : scene::draw);
                // The agent takes a frame end for missing only when the work has gone on for ten seconds.
                for (int turn = 0; args[0].equals("long-without-end") && turn < TURNS; turn++) {
                    Thread.sleep(100);
                    frames.run(1, scene::draw);
                }
                linger();
            }
        }
    }

    private static void linger() {
        Facts.print("state", "waiting");
        Facts.awaitTest();
        Jmx.await(Jmx.BEAN, () -> true);
        Jmx.snapshot("silent");
    }
}
