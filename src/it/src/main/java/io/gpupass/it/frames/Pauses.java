package io.gpupass.it.frames;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Jmx;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Programs that stand still between two submits. The arguments are {@code load} or {@code job}, and the milliseconds. */
public final class Pauses {
    private static final int UPLOADS = 20;
    private static final int FRAMES = 130;

    private Pauses() {}

    public static void main(String[] args) throws InterruptedException {
        try (Device device = Setup.vulkan13().open()) {
            if (args[0].equals("load")) {
                load(device, Long.parseLong(args[1]));
            } else {
                job(device, Long.parseLong(args[1]));
            }
        }
        Jmx.scenario(args[0], 1);
    }

    private static void load(Device device, long pauseMs) throws InterruptedException {
        Work work = new Work(device);
        VkCommandBuffer upload = work.transfer("upload");
        VkCommandBuffer scene = work.render("scene");
        for (int i = 0; i < UPLOADS; i++) {
            device.queue().submit(upload);
        }
        Thread.sleep(pauseMs);
        for (int i = 0; i < FRAMES; i++) {
            device.queue().submit(scene);
            device.waitIdle();
        }
    }

    private static void job(Device device, long pauseMs) throws InterruptedException {
        Work work = new Work(device);
        device.queue().submit(work.render("first"));
        device.waitIdle();
        Thread.sleep(pauseMs);
        device.queue().submit(work.render("second"));
        device.waitIdle();
    }
}
