package io.gpupass.it.jvm;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Jmx;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.lwjgl.vulkan.VK;

/** Never destroys its device, but does destroy its {@code instance} or unload the {@code library}, and runs on. */
public final class Careless {
    /** Long enough for the agent to poll the device several times, if it still does. */
    private static final Duration AFTERLIFE = Duration.ofMillis(1_500);

    private Careless() {}

    public static void main(String[] args) {
        Device device = Setup.vulkan10().open();
        Scene scene = Scene.create(device);
        Scenarios.frames(device, commands -> scene.draw(commands, "main"));
        device.waitIdle();
        if (args[0].equals("instance")) {
            device.instance().close();
        } else {
            VK.destroy();
        }
        LockSupport.parkNanos(AFTERLIFE.toNanos());
        Jmx.scenario("end", Scenarios.FRAMES);
    }
}
