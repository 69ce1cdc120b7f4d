package io.gpupass.it.jvm;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Makes the agent's log throw once, and counts the timestamps in a reusable buffer recorded before and after that. It
 * also looks whether the device's buffers are still on the heap.
 */
public final class PublishingFault {
    private PublishingFault() {}

    public static void main(String[] args) {
        Shim shim = new Shim();
        try (Device device = Setup.vulkan10().open()) {
            Scene scene = Scene.create(device);
            Pool pool = new Pool(device);
            VkCommandBuffer before = pool.record(0, scene::draw);
            Facts.print("before", shim.timestamps.getAndSet(0));
            Facts.print("kept before", keepsFrames());

            AtomicBoolean thrown = new AtomicBoolean();
            System.setErr(new PrintStream(System.err, true) {
                @Override
                public void write(byte[] bytes) {
                    if (!thrown.getAndSet(true)) {
                        throw new InternalError("on purpose");
                    }
                    write(bytes, 0, bytes.length);
                }
            });
            Jmx.await(Jmx.BEAN, () -> {
                device.queue().submit(before);
                device.queue().waitIdle();
                return Jmx.attribute(Jmx.BEAN, "Status").toString().contains("Timing has stopped");
            });

            shim.timestamps.set(0);
            device.queue().submit(pool.record(0, scene::draw));
            device.queue().waitIdle();
            device.queue().submit(before);
            device.queue().waitIdle();
            Facts.print("after", shim.timestamps);
        }
        Jmx.await(Jmx.BEAN, () -> !keepsFrames());
        Facts.print("kept after", keepsFrames());
    }

    private static boolean keepsFrames() {
        return Jmx.isOnHeap("io.gpupass.stream.EventStream");
    }
}
