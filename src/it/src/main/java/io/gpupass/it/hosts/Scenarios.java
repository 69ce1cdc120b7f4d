package io.gpupass.it.hosts;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Runs several scenarios in one JVM, each on a device of its own, and takes a snapshot named after each. Arguments, if
 * any, choose scenarios by name.
 */
public final class Scenarios {
    /** Frames in a scenario: enough to reuse every readback slot a few times. */
    public static final int FRAMES = 12;

    private final List<String> chosen;
    private final Setup usual;

    public Scenarios(String[] args, Setup usual) {
        chosen = List.of(args);
        this.usual = usual;
    }

    public void run(String name, Consumer<Device> body) {
        run(name, FRAMES, usual, body);
    }

    public void run(String name, int frames, Consumer<Device> body) {
        run(name, frames, usual, body);
    }

    public void run(String name, int frames, Setup setup, Consumer<Device> body) {
        if (chosen.isEmpty() || chosen.contains(name)) {
            Facts.print("scenario", name);
            try (Device device = setup.open()) {
                body.accept(device);
            }
            Jmx.scenario(name, frames);
        }
    }

    /** The usual number of frames, recorded anew, two in flight. */
    public static void frames(Device device, Consumer<VkCommandBuffer> body) {
        new Frames(device, 2).run(FRAMES, body);
    }

    /** The usual number of frames, with the queue idle after each. */
    public static void lockstep(Device device, IntConsumer frame) {
        for (int i = 0; i < FRAMES; i++) {
            frame.accept(i);
            device.queue().waitIdle();
        }
    }

    /** Runs the tasks on a thread each, and passes their failures on. */
    public static void inParallel(List<Runnable> tasks) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            for (Future<?> task : tasks.stream().map(threads::submit).toList()) {
                task.get();
            }
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        } finally {
            threads.shutdown();
        }
    }
}
