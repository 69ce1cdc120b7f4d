package io.gpupass.it.hosts;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Fence;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Vk;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.concurrent.locks.LockSupport;
import org.lwjgl.system.JNI;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Waits for its device or polls it, and then has it destroyed by a call that bypasses LWJGL, as a native library would. */
public final class NativeDestroy {
    /** The agent's own fence follows the last submit. */
    public static final int FRAMES = 16;

    private NativeDestroy() {}

    public static void main(String[] args) throws InterruptedException {
        Device device = Setup.vulkan13().open();
        Scene scene = Scene.create(device);
        new Frames(device, 2).run(FRAMES - 1, commands -> scene.draw(commands, "main"));
        VkCommandBuffer last = new Pool(device).record(0, commands -> scene.draw(commands, "main"));
        switch (args[0]) {
            case "fence" -> pollFence(device, last);
            case "timeline" -> pollTimeline(device, last);
            default -> {
                device.queue().submit(last);
                device.queue().waitIdle();
            }
        }
        JNI.callPPV(device.vk().address(), 0L, device.vk().getCapabilities().vkDestroyDevice);
        Jmx.awaitFrames(FRAMES);
        // The timing thread polls every 10 ms, and reads the clock for a recording every 100.
        Thread.sleep(300);
        Jmx.snapshot("destroyed");
        Facts.print("survived", true);
    }

    private static void pollFence(Device device, VkCommandBuffer last) {
        Fence fence = new Fence(device);
        device.queue().submit(last, fence.arm());
        while (!fence.isSignalled()) {
            LockSupport.parkNanos(100_000);
        }
    }

    private static void pollTimeline(Device device, VkCommandBuffer last) {
        long timeline = Semaphores.timeline(device);
        Batch.submit(device.queue(), Batch.of(last).thenSignal(timeline, 1));
        long[] value = {0};
        while (value[0] == 0) {
            LockSupport.parkNanos(100_000);
            Vk.check(VK12.vkGetSemaphoreCounterValue(device.vk(), timeline, value));
        }
    }
}
