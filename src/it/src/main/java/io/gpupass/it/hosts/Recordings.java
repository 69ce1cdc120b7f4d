package io.gpupass.it.hosts;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Fence;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Every way to record, reuse and give up a command buffer. */
public final class Recordings {
    public static final int THREADS = 8;
    public static final int LIVE_RECORDINGS = 600;

    private static final int SIMULTANEOUS = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;

    private Recordings() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan10());
        scenarios.run("once", Recordings::once);
        scenarios.run("implicit", device -> rerecord(device, (pool, commands) -> commands));
        scenarios.run(
                "reset",
                device -> rerecord(device, (pool, commands) -> {
                    check(vkResetCommandBuffer(commands, VK_COMMAND_BUFFER_RESET_RELEASE_RESOURCES_BIT));
                    return commands;
                }));
        scenarios.run(
                "pool reset",
                device -> rerecord(device, (pool, commands) -> {
                    pool.reset();
                    return commands;
                }));
        scenarios.run(
                "freed",
                device -> rerecord(device, (pool, commands) -> {
                    pool.free(commands);
                    return pool.primary();
                }));
        scenarios.run("abandoned", Recordings::abandoned);
        scenarios.run("simultaneous", Recordings::simultaneous);
        scenarios.run("twice", Recordings::twice);
        scenarios.run("threads", Recordings::threads);
        scenarios.run("many", LIVE_RECORDINGS, Recordings::many);
        scenarios.run("spanning labels", Recordings::spanningLabels);
    }

    /** Three buffers recorded once and submitted in turn, with three frames in flight. */
    private static void once(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        List<VkCommandBuffer> buffers = Stream.generate(() -> pool.record(0, it -> scene.draw(it, "main")))
                .limit(3)
                .toList();
        List<Fence> fences = Stream.generate(() -> new Fence(device)).limit(3).toList();
        for (int frame = 0; frame < Scenarios.FRAMES; frame++) {
            fences.get(frame % 3).await();
            device.queue().submit(buffers.get(frame % 3), fences.get(frame % 3).arm());
        }
    }

    /** Frames differ, so that a recording that outlives its reset shows: one of 1 pass, one of 40, and one of none. */
    private static void rerecord(
            Device device, java.util.function.BiFunction<Pool, VkCommandBuffer, VkCommandBuffer> recycle) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        VkCommandBuffer commands = pool.primary();
        for (int round = 0; round < Scenarios.FRAMES / 2; round++) {
            for (int passes : new int[] {1, 40, 0}) {
                commands = pool.record(recycle.apply(pool, commands), 0, it -> {
                    for (int i = 0; i < passes; i++) {
                        scene.draw(it, passes == 1 ? "small" : "large");
                    }
                });
                device.queue().submit(commands);
                device.queue().waitIdle();
            }
        }
    }

    /** Buffers that are never submitted: complete ones, and ones that are reset in the middle of a pass. */
    private static void abandoned(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        VkCommandBuffer commands = pool.primary();
        Scenarios.lockstep(device, frame -> {
            pool.record(0, it -> scene.draw(it, "unsent"));
            Label.begin(pool.begin(commands, 0), "unfinished");
            scene.pass().begin(commands);
            check(vkResetCommandBuffer(commands, 0));
            device.queue().submit(pool.record(commands, 0, it -> scene.draw(it, "main")));
        });
    }

    private static void simultaneous(Device device) {
        Scene scene = Scene.create(device, 64, Graphics.heavy(50));
        VkCommandBuffer commands = new Pool(device).record(SIMULTANEOUS, it -> scene.draw(it, "main"));
        for (int frame = 1; frame <= Scenarios.FRAMES; frame++) {
            device.queue().submit(commands);
            if (frame % 4 == 0) {
                device.queue().waitIdle();
            }
        }
    }

    private static void twice(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        VkCommandBuffer twice = pool.record(SIMULTANEOUS, it -> scene.draw(it, "twice"));
        VkCommandBuffer between = pool.record(0, it -> scene.draw(it, "between"));
        Scenarios.lockstep(device, frame -> device.queue().submitAll(twice, between, twice));
    }

    private static void threads(Device device) {
        VkCommandBuffer[] buffers = new VkCommandBuffer[THREADS];
        List<Runnable> recorders = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            Scene scene = Scene.create(device);
            Pool pool = new Pool(device);
            VkCommandBuffer commands = pool.primary();
            String label = "thread " + i;
            buffers[i] = commands;
            recorders.add(() ->
                    pool.record(commands, 0, it -> IntStream.range(0, 10).forEach(pass -> scene.draw(it, label))));
        }
        Scenarios.lockstep(device, frame -> {
            Scenarios.inParallel(recorders);
            device.queue().submitAll(buffers);
        });
    }

    /** More live recordings than one query pool holds. */
    private static void many(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        for (VkCommandBuffer commands : Stream.generate(() -> pool.record(0, it -> scene.draw(it, "main")))
                .limit(LIVE_RECORDINGS)
                .toList()) {
            device.queue().submit(commands);
            device.queue().waitIdle();
        }
    }

    /** Regions balance per queue: this one opens in one submit, and closes in a later one's second buffer. */
    private static void spanningLabels(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        VkCommandBuffer opens = pool.record(0, it -> Label.begin(it, "outer"));
        VkCommandBuffer inside = pool.record(0, it -> scene.draw(it, "inner"));
        VkCommandBuffer closes = pool.record(0, it -> {
            scene.draw(it);
            Label.end(it);
        });
        // Mesa 22.3 crashes on a region that opens after an unmatched end in the same buffer.
        VkCommandBuffer after = pool.record(0, it -> scene.draw(it, "after"));
        Scenarios.lockstep(device, frame -> {
            device.queue().submit(opens);
            device.queue().submitAll(inside, closes, after);
        });
    }
}
