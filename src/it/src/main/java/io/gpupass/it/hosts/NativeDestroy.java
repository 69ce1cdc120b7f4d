package io.gpupass.it.hosts;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import org.lwjgl.system.JNI;

/** Waits for its device, and then has it destroyed by a call that bypasses LWJGL, as a native library would. */
public final class NativeDestroy {
    /** The agent's own fence follows the last submit. */
    public static final int FRAMES = 16;

    private NativeDestroy() {}

    public static void main(String[] args) throws InterruptedException {
        Device device = Setup.vulkan13().open();
        Scene scene = Scene.create(device);
        new Frames(device, 2).run(FRAMES, commands -> scene.draw(commands, "main"));
        device.queue().waitIdle();
        JNI.callPPV(device.vk().address(), 0L, device.vk().getCapabilities().vkDestroyDevice);
        Jmx.awaitFrames(FRAMES);
        // The timing thread polls every 10 ms, and reads the clock for a recording every 100.
        Thread.sleep(300);
        Jmx.snapshot("destroyed");
        Facts.print("survived", true);
    }
}
