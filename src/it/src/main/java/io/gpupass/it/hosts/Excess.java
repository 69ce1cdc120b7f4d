package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Asks for more than the agent's limits: passes in a frame, and frames in flight behind a blocked GPU. */
public final class Excess {
    public static final int PASSES = 300;
    public static final int BLOCKED_FRAMES = 10;
    public static final int DISPATCHES = 1_000;

    /** Submits that are frames share a slot, unless each has this many passes. */
    public static final int FULL_SLOT = 256;

    private Excess() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("one buffer", device -> passes(device, 1));
        scenarios.run("three buffers", device -> passes(device, 3));
        scenarios.run("blocked", BLOCKED_FRAMES + Scenarios.FRAMES, Excess::blocked);
        scenarios.run("blocked one-time", BLOCKED_FRAMES, Excess::blockedOneTime);
        scenarios.run("dispatches", Excess::dispatches);
    }

    private static void passes(Device device, int count) {
        Scene scene = Scene.create(device);
        Label main = new Label(device, "main");
        Pool pool = new Pool(device);
        VkCommandBuffer[] buffers = Stream.generate(pool::primary).limit(count).toArray(VkCommandBuffer[]::new);
        Scenarios.lockstep(device, frame -> {
            for (VkCommandBuffer commands : buffers) {
                pool.record(
                        commands, 0, it -> IntStream.range(0, PASSES / count).forEach(pass -> scene.draw(it, main)));
            }
            device.queue().submitAll(buffers);
        });
    }

    /** The GPU waits for a signal that comes only after all submits have returned: any wait in them deadlocks. */
    private static void blocked(Device device) {
        Scene scene = Scene.create(device);
        long gate = Semaphores.timeline(device);
        Label main = new Label(device, "main");
        VkCommandBuffer commands = new Pool(device)
                .record(
                        VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
                        it -> IntStream.range(0, FULL_SLOT).forEach(pass -> scene.draw(it, main)));
        for (int frame = 0; frame < BLOCKED_FRAMES; frame++) {
            Batch.submit(device.queue(), Batch.of(commands).after(gate, 1));
            // Time in which slots could be given up wrongly.
            LockSupport.parkNanos(Duration.ofMillis(30).toNanos());
        }
        Semaphores.signal(device, gate, 1);
        device.waitIdle();
        Scenarios.lockstep(device, frame -> device.queue().submit(commands));
    }

    /** The same with buffers whose results can be read directly. It prints how long the slowest submit took. */
    private static void blockedOneTime(Device device) {
        Scene scene = Scene.create(device);
        long gate = Semaphores.timeline(device);
        Pool pool = new Pool(device);
        long slowestNs = 0;
        for (int frame = 0; frame < BLOCKED_FRAMES; frame++) {
            Batch batch = Batch.of(
                    pool.record(VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, it -> scene.draw(it, "main")));
            long start = System.nanoTime();
            Batch.submit(device.queue(), batch.after(gate, 1));
            slowestNs = frame == 0 ? 0 : Math.max(slowestNs, System.nanoTime() - start);
            // Time in which the agent's own thread polls too.
            LockSupport.parkNanos(Duration.ofMillis(30).toNanos());
        }
        Semaphores.signal(device, gate, 1);
        device.waitIdle();
        Facts.print("slowest blocked submit, us", slowestNs / 1000);
    }

    private static void dispatches(Device device) {
        Compute counter = Compute.counter(device);
        VkCommandBuffer commands = new Pool(device)
                .record(
                        0,
                        it -> Label.around(it, "swarm", () -> {
                            for (int i = 0; i < DISPATCHES; i++) {
                                device.barrier(it);
                                counter.dispatch(it, 1);
                            }
                        }));
        Scenarios.lockstep(device, frame -> device.queue().submit(commands));
        counter.requireGroups((long) DISPATCHES * Scenarios.FRAMES);
    }
}
