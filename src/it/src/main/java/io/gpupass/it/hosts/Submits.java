package io.gpupass.it.hosts;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Fence;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Jmx;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRSynchronization2;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDeviceGroupSubmitInfo;
import org.lwjgl.vulkan.VkProtectedSubmitInfo;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkSubmitInfo2;

/** Every way to submit. */
public final class Submits {
    private Submits() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(
                args, Setup.vulkan13().extensions(KHRSynchronization2.VK_KHR_SYNCHRONIZATION_2_EXTENSION_NAME));
        scenarios.run("submit2", Submits::submit2);
        scenarios.run("batches", Submits::batches);
        scenarios.run("same in two batches", Submits::sameInTwoBatches);
        scenarios.run("empty", Submits::empty);
        scenarios.run("timeline", Submits::timeline);
        scenarios.run("unprotected", Submits::unprotected);
        scenarios.run("device masks", 2 * Scenarios.FRAMES, Submits::deviceMasks);
        scenarios.run("uploads", Submits::uploads);
        scenarios.run("paused", Submits::paused);
    }

    private static VkCommandBuffer recorded(Device device, String label) {
        Scene scene = Scene.create(device);
        return new Pool(device).record(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, it -> scene.draw(it, label));
    }

    private static void submit2(Device device) {
        VkSubmitInfo2.Buffer infos = Batch.infos2(
                device.arena(), Batch.of(recorded(device, "a")), Batch.of(), Batch.of(recorded(device, "b")));
        VkQueue queue = device.queue().vk();
        Scenarios.lockstep(
                device,
                frame -> check(
                        switch (frame % 4) {
                            case 0 -> vkQueueSubmit2(queue, infos, VK_NULL_HANDLE);
                            case 1 -> nvkQueueSubmit2(queue, infos.limit(), infos.address(), VK_NULL_HANDLE);
                            case 2 -> KHRSynchronization2.vkQueueSubmit2KHR(queue, infos, VK_NULL_HANDLE);
                            default ->
                                KHRSynchronization2.nvkQueueSubmit2KHR(
                                        queue, infos.limit(), infos.address(), VK_NULL_HANDLE);
                        }));
    }

    private static void batches(Device device) {
        Batch[] batches = {
            Batch.of(recorded(device, "a"), recorded(device, "b")),
            Batch.of(),
            Batch.of(recorded(device, "c")),
            Batch.of()
        };
        MemoryStack arena = device.arena();
        int top = arena.getPointer();
        VkSubmitInfo.Buffer infos = Batch.infos(arena, batches);
        Unchanged structs = new Unchanged(arena.getPointerAddress(), top - arena.getPointer());
        Scenarios.lockstep(
                device,
                frame -> structs.across(() -> check(vkQueueSubmit(device.queue().vk(), infos, VK_NULL_HANDLE))));
    }

    private static void sameInTwoBatches(Device device) {
        Batch batch = Batch.of(recorded(device, "main"));
        Scenarios.lockstep(device, frame -> Batch.submit(device.queue(), batch, batch));
    }

    private static void empty(Device device) {
        VkCommandBuffer main = recorded(device, "main");
        VkCommandBuffer blank = new Pool(device).record(0, it -> {});
        Fence fence = new Fence(device);
        Scenarios.lockstep(device, frame -> {
            Batch.submit(device.queue(), Batch.of());
            device.queue().submit(main);
            device.queue().submit(blank);
            check(nvkQueueSubmit(device.queue().vk(), 0, 0, fence.arm()));
            fence.await();
            check(nvkQueueSubmit2(device.queue().vk(), 0, 0, fence.arm()));
            fence.await();
        });
    }

    /** No fence and no idle wait: timeline semaphores pace the host, two frames ahead. */
    private static void timeline(Device device) {
        VkCommandBuffer first = recorded(device, "a");
        VkCommandBuffer second = recorded(device, "b");
        long done = Semaphores.timeline(device);
        for (long frame = 0; frame < Scenarios.FRAMES; frame++) {
            Semaphores.await(device, done, Math.max(0, 2 * (frame - 1)));
            Batch.submit(
                    device.queue(),
                    Batch.of(first).thenSignal(done, 2 * frame + 1),
                    Batch.of(second).after(done, 2 * frame + 1).thenSignal(done, 2 * frame + 2));
        }
    }

    private static void unprotected(Device device) {
        VkSubmitInfo info = Batch.infos(device.arena(), Batch.of(recorded(device, "main")))
                .get(0)
                .pNext(VkProtectedSubmitInfo.calloc(device.arena()).sType$Default());
        Scenarios.lockstep(device, frame -> check(vkQueueSubmit(device.queue().vk(), info, VK_NULL_HANDLE)));
    }

    /** A chained struct that counts the batch's buffers: one more buffer would make it invalid. */
    private static void deviceMasks(Device device) {
        MemoryStack arena = device.arena();
        Scene scene = Scene.create(device);
        VkSubmitInfo info = Batch.infos(arena, Batch.of(new Pool(device).record(0, it -> scene.draw(it, "main"))))
                .get(0)
                .pNext(VkDeviceGroupSubmitInfo.calloc(arena).sType$Default().pCommandBufferDeviceMasks(arena.ints(1)));
        VkCommandBuffer plain = recorded(device, "plain");
        Scenarios.lockstep(device, frame -> {
            check(vkQueueSubmit(device.queue().vk(), info, VK_NULL_HANDLE));
            device.queue().submit(plain);
        });
    }

    /** Submits with transfers alone end no frame. */
    private static void uploads(Device device) {
        VkCommandBuffer main = recorded(device, "main");
        long buffer = Buffer.create(device, 4096).handle();
        VkCommandBuffer upload = new Pool(device).record(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, it -> {
            device.barrier(it);
            Label.around(it, "upload", () -> vkCmdFillBuffer(it, buffer, 0, VK_WHOLE_SIZE, 1));
        });
        Scenarios.lockstep(device, frame -> {
            device.queue().submit(upload);
            device.queue().submit(upload);
            device.queue().submit(main);
        });
    }

    /** Half of the frames, a pause with frames of its own, and the other half, all from one recording. */
    private static void paused(Device device) {
        VkCommandBuffer main = recorded(device, "main");
        Scene scene = Scene.create(device);
        Scenarios.lockstep(device, frame -> {
            if (frame == Scenarios.FRAMES / 2) {
                Jmx.awaitFrames(frame);
                Jmx.setEnabled(false);
                Scenarios.lockstep(device, untimed -> device.queue().submit(main));
                Scenarios.frames(device, it -> scene.draw(it, "while paused"));
                Jmx.setEnabled(true);
            }
            device.queue().submit(main);
        });
    }
}
