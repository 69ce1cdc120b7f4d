package io.gpupass.it.hosts;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Fence;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Queries;
import io.gpupass.it.kit.Rendering;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import io.gpupass.it.probe.Facts;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRDynamicRendering;
import org.lwjgl.vulkan.KHRSynchronization2;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkQueue;

/** Programs that call Vulkan as real engines do, none of them with labels. */
public final class Engines {
    private Engines() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(
                args,
                Setup.vulkan13()
                        .extensions(
                                KHRDynamicRendering.VK_KHR_DYNAMIC_RENDERING_EXTENSION_NAME,
                                KHRSynchronization2.VK_KHR_SYNCHRONIZATION_2_EXTENSION_NAME));
        scenarios.run("book", 2 * Scenarios.FRAMES, Engines::book);
        scenarios.run("general", Engines::general);
        scenarios.run("game", Engines::game);
    }

    /** Pool resets, and two submits a frame: compute, then graphics. */
    private static void book(Device device) {
        Compute counter = Compute.counter(device);
        Stage scene = Stage.create(device, 16);
        Stage post = Stage.create(device, 16);
        Pool pool = new Pool(device, device.queue().family(), 0);
        VkCommandBuffer compute = pool.primary();
        VkCommandBuffer graphics = pool.primary();
        Fence fence = new Fence(device);
        for (int frame = 0; frame < Scenarios.FRAMES; frame++) {
            fence.await();
            pool.reset();
            device.queue().submit2(pool.record(compute, 0, it -> AnimRender.render(it, counter)), VK_NULL_HANDLE);
            pool.record(graphics, 0, it -> {
                SceneRender.render(it, scene);
                PostRender.render(it, post);
            });
            device.queue().submit2(graphics, fence.arm());
        }
    }

    /** Its own timestamps, and five passes that one loop begins. */
    private static void general(Device device) {
        List<Stage> graph = IntStream.of(16, 16, 16, 32, 64)
                .mapToObj(size -> Stage.create(device, size))
                .toList();
        Stage post = Stage.create(device, 16);
        Queries own = Queries.create(device, VK_QUERY_TYPE_TIMESTAMP, 2 * graph.size());
        Scenarios.frames(device, commands -> {
            own.reset(commands);
            for (int i = 0; i < graph.size(); i++) {
                Stage stage = graph.get(i);
                own.time(commands, i, () -> stage.draw(commands));
            }
            PostRender.render(commands, post);
        });
        long[] ticks = own.read();
        Facts.print(
                "own timestamps rise",
                IntStream.range(0, graph.size()).allMatch(i -> 0 < ticks[2 * i] && ticks[2 * i] <= ticks[2 * i + 1]));
    }

    /** Several batches in one call, no fence, and a new wrapper object for every use of a handle. */
    private static void game(Device device) {
        Stage scene = Stage.create(device, 16);
        Stage post = Stage.create(device, 16);
        Pool pool = new Pool(device);
        long[] handles =
                LongStream.generate(() -> pool.primary().address()).limit(4).toArray();
        IntFunction<VkCommandBuffer> wrap = i -> new VkCommandBuffer(handles[i % handles.length], device.vk());
        long done = Semaphores.timeline(device);
        for (int first = 0; first < 2 * Scenarios.FRAMES; first += 2) {
            Semaphores.await(device, done, Math.max(0, first - 2));
            pool.begin(wrap.apply(first), 0);
            pool.begin(wrap.apply(first + 1), 0);
            SceneRender.render(wrap.apply(first), scene);
            PostRender.render(wrap.apply(first + 1), post);
            check(vkEndCommandBuffer(wrap.apply(first)));
            check(vkEndCommandBuffer(wrap.apply(first + 1)));
            try (MemoryStack stack = stackPush()) {
                check(KHRSynchronization2.vkQueueSubmit2KHR(
                        new VkQueue(device.queue().vk().address(), device.vk()),
                        Batch.infos2(
                                stack,
                                Batch.of(wrap.apply(first)).thenSignal(done, first + 1L),
                                Batch.of(wrap.apply(first + 1))
                                        .after(done, first + 1L)
                                        .thenSignal(done, first + 2L)),
                        VK_NULL_HANDLE));
            }
        }
    }

    private record Stage(Device device, Rendering rendering, Graphics pipeline) {
        static Stage create(Device device, int size) {
            Target target = Target.create(device, size);
            return new Stage(device, new Rendering(device, target, 0), Graphics.dynamic(device, target, Graphics.FLAT));
        }

        void draw(VkCommandBuffer commands) {
            device.barrier(commands);
            KHRDynamicRendering.vkCmdBeginRenderingKHR(commands, rendering.info());
            pipeline.draw(commands);
            KHRDynamicRendering.vkCmdEndRenderingKHR(commands);
        }
    }

    private static final class AnimRender {
        static void render(VkCommandBuffer commands, Compute counter) {
            counter.bind(commands);
            vkCmdDispatch(commands, 1, 1, 1);
        }
    }

    private static final class SceneRender {
        static void render(VkCommandBuffer commands, Stage stage) {
            stage.draw(commands);
        }
    }

    private static final class PostRender {
        static void render(VkCommandBuffer commands, Stage stage) {
            stage.draw(commands);
        }
    }
}
