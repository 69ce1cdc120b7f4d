package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Family;
import io.gpupass.it.kit.Fence;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Queue;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkCommandBuffer;

/**
 * Uses as many queues and families as the device has, and checks its own results. Offscreen each submit is a frame,
 * so on a GPU with many queues run it with {@code slots=64}. Each scenario prints the passes that it submitted.
 */
public final class Queues {
    /** The least number of threads that record and submit at once. */
    public static final int THREADS = 4;

    private static final int ROUNDS = Scenarios.FRAMES;
    private static final int SHADING = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    private static final String ADD = """
            layout(local_size_x = 1) in;
            layout(binding = 0) buffer Data { uint uploaded; uint sum; };
            void main() { sum += uploaded; }
            """;

    private Queues() {}

    public static void main(String[] args) {
        Setup setup = Setup.vulkan13().allQueues();
        int computeQueues;
        try (Device device = setup.open()) {
            Facts.print("families", device.families());
            computeQueues = queues(device, VK_QUEUE_COMPUTE_BIT).size();
        }
        Scenarios scenarios = new Scenarios(args, setup);
        scenarios.run("async", 2 * ROUNDS, Queues::async);
        scenarios.run("moved", device -> moved(device, 1));
        scenarios.run("moved while pending", device -> moved(device, 3));
        scenarios.run("threads", Math.max(THREADS, computeQueues) * ROUNDS, Queues::threads);
    }

    /** An upload, a dispatch and a draw, each on its most specialised family, chained by a timeline semaphore. */
    private static void async(Device device) {
        Queue transfer = specialised(device, VK_QUEUE_TRANSFER_BIT, SHADING);
        Queue compute = specialised(device, VK_QUEUE_COMPUTE_BIT, VK_QUEUE_GRAPHICS_BIT);
        Buffer data = Buffer.create(device, 2 * Integer.BYTES);
        Compute add = Compute.create(device, data, ADD);
        Scene scene = Scene.create(device);
        VkCommandBuffer dispatch =
                pool(device, compute).record(0, it -> Label.around(it, "compute", () -> add.dispatch(it, 1)));
        VkCommandBuffer draw = new Pool(device).record(0, it -> scene.draw(it, "graphics"));
        Pool uploads = pool(device, transfer);
        long done = Semaphores.timeline(device);
        for (int round = 0; round < ROUNDS; round++) {
            int value = round + 1;
            long step = 3L * round;
            VkCommandBuffer upload = uploads.record(
                    VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
                    it -> Label.around(
                            it, "upload", () -> vkCmdFillBuffer(it, data.handle(), 0, Integer.BYTES, value)));
            Batch.submit(transfer, Batch.of(upload).after(done, step).thenSignal(done, step + 1));
            Batch.submit(compute, Batch.of(dispatch).after(done, step + 1).thenSignal(done, step + 2));
            Batch.submit(device.queue(), Batch.of(draw).after(done, step + 2).thenSignal(done, step + 3));
            Semaphores.await(device, done, step + 3);
        }
        require(data.bytes().getInt(Integer.BYTES), ROUNDS * (ROUNDS + 1) / 2);
        Facts.print(
                "async submitted", ROUNDS + " each of compute, graphics and upload; upload on " + transfer.family());
    }

    /** One recording goes round the queues of its family, with this many submits pending. */
    private static void moved(Device device, int pending) {
        Family family = device.queue().family();
        List<Queue> queues = IntStream.range(0, family.queues())
                .mapToObj(i -> device.queue(family, i))
                .toList();
        Compute counter = Compute.counter(device);
        VkCommandBuffer commands = new Pool(device)
                .record(
                        VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT,
                        it -> Label.around(it, "count", () -> counter.dispatch(it, 8)));
        long done = Semaphores.timeline(device);
        for (int round = 0; round < ROUNDS; round++) {
            Semaphores.await(device, done, Math.max(0, round + 1 - pending));
            Batch.submit(
                    queues.get(round % queues.size()),
                    Batch.of(commands).after(done, round).thenSignal(done, round + 1L));
        }
        Semaphores.await(device, done, ROUNDS);
        counter.requireGroups(8L * ROUNDS);
        Facts.print("moved " + pending + " submitted", ROUNDS + " of count over " + queues.size() + " queues");
    }

    /**
     * A thread for every queue, and more that share a queue where there are few. Each dispatches under a label of its
     * own where the family can, and otherwise fills.
     */
    private static void threads(Device device) {
        List<Runnable> workers = new ArrayList<>();
        List<Queue> queues = queues(device, VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT);
        for (int thread = 0; thread < Math.max(THREADS, queues.size()); thread++) {
            Queue queue = queues.get(thread % queues.size());
            String label = "thread " + thread;
            Compute counter = Compute.counter(device);
            Pool pool = pool(device, queue);
            VkCommandBuffer commands = pool.primary();
            Fence fence = new Fence(device);
            workers.add(() -> {
                for (int round = 1; round <= ROUNDS; round++) {
                    int filled = round * Compute.GROUP_SIZE;
                    pool.record(
                            commands,
                            0,
                            it -> Label.around(it, label, () -> {
                                if (queue.family().has(VK_QUEUE_COMPUTE_BIT)) {
                                    counter.dispatch(it, 1);
                                } else {
                                    vkCmdFillBuffer(it, counter.buffer().handle(), 0, Integer.BYTES, filled);
                                }
                            }));
                    synchronized (queue) {
                        queue.submit(commands, fence.arm());
                    }
                    fence.await();
                    counter.requireGroups(round);
                }
            });
        }
        Scenarios.inParallel(workers);
        Facts.print("threads submitted", ROUNDS + " on each of " + workers.size() + " threads");
    }

    private static List<Queue> queues(Device device, int anyOfFlags) {
        return device.families().stream()
                .filter(family -> family.has(anyOfFlags))
                .flatMap(family -> IntStream.range(0, family.queues()).mapToObj(i -> device.queue(family, i)))
                .toList();
    }

    private static Queue specialised(Device device, int wanted, int unwanted) {
        return queues(device, wanted).stream()
                .filter(queue -> !queue.family().has(unwanted))
                .findFirst()
                .orElse(device.queue());
    }

    private static Pool pool(Device device, Queue queue) {
        return new Pool(device, queue.family(), VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT);
    }

    private static void require(int actual, int expected) {
        if (actual != expected) {
            throw new IllegalStateException("The result is " + actual + ", not " + expected);
        }
    }
}
