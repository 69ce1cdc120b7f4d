package io.gpupass.it.hosts;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.system.MemoryUtil.memAddress;
import static org.lwjgl.vulkan.EXTDebugUtils.*;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Family;
import io.gpupass.it.kit.Fence;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Queue;
import io.gpupass.it.kit.Rendering;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import java.nio.LongBuffer;
import java.util.Set;
import java.util.TreeSet;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.EXTDebugMarker;
import org.lwjgl.vulkan.KHRCreateRenderpass2;
import org.lwjgl.vulkan.KHRDeviceGroup;
import org.lwjgl.vulkan.KHRDynamicRendering;
import org.lwjgl.vulkan.KHRSynchronization2;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDebugMarkerMarkerInfoEXT;
import org.lwjgl.vulkan.VkDeviceQueueInfo2;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkRenderingInfo;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkSubmitInfo2;
import org.lwjgl.vulkan.VkSubpassEndInfo;

/** Enters Vulkan through {@code vkX}, {@code nvkX} and the array overloads, and makes calls that LWJGL refuses. */
public final class Overloads {
    private Overloads() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan10());
        scenarios.run("passes", Overloads::passes);
        scenarios.run("raw", Overloads::raw);
        scenarios.run("pools", Overloads::pools);
        scenarios.run("submits", Overloads::submits);
        scenarios.run("arrays", Overloads::arrays);
        scenarios.run(
                "queue2",
                Scenarios.FRAMES,
                Setup.vulkan10().api(VK_API_VERSION_1_1).allQueues(),
                Overloads::queue2);
        scenarios.run("throwing", Overloads::throwing);
    }

    private static void passes(Device device) {
        Scene scene = Scene.create(device);
        Label raw = new Label(device, "raw");
        Scenarios.frames(device, commands -> {
            scene.draw(commands, "safe");
            nvkCmdBeginDebugUtilsLabelEXT(commands, raw.info().address());
            nvkCmdBeginRenderPass(commands, scene.pass().beginInfo().address(), VK_SUBPASS_CONTENTS_INLINE);
            vkCmdEndRenderPass(commands);
            scene.draw(commands);
            vkCmdEndDebugUtilsLabelEXT(commands);
        });
    }

    /** A buffer's whole life through the raw forms. */
    private static void raw(Device device) {
        Scene scene = Scene.create(device);
        MemoryStack arena = device.arena();
        long pool = new Pool(device).handle();
        VkCommandBufferAllocateInfo allocate = VkCommandBufferAllocateInfo.calloc(arena)
                .sType$Default()
                .commandPool(pool)
                .commandBufferCount(1);
        VkCommandBufferBeginInfo begin = VkCommandBufferBeginInfo.calloc(arena).sType$Default();
        PointerBuffer handle = arena.callocPointer(1);
        nvkGetDeviceQueue(device.vk(), device.queue().family().index(), 0, handle.address());
        VkQueue queue = new VkQueue(handle.get(0), device.vk());
        VkSubmitInfo submit = VkSubmitInfo.calloc(arena).sType$Default().pCommandBuffers(handle);
        Scenarios.lockstep(device, frame -> {
            check(nvkAllocateCommandBuffers(device.vk(), allocate.address(), handle.address()));
            VkCommandBuffer commands = new VkCommandBuffer(handle.get(0), device.vk());
            check(nvkBeginCommandBuffer(commands, begin.address()));
            scene.draw(commands, "main");
            check(vkEndCommandBuffer(commands));
            check(nvkQueueSubmit(queue, 1, submit.address(), VK_NULL_HANDLE));
            check(vkQueueWaitIdle(queue));
            nvkFreeCommandBuffers(device.vk(), pool, 1, handle.address());
        });
    }

    /** A pool for every frame, destroyed with its buffer in it; drivers hand out the same handles again. */
    private static void pools(Device device) {
        Scene scene = Scene.create(device);
        Pool recorder = new Pool(device);
        VkCommandPoolCreateInfo create = VkCommandPoolCreateInfo.calloc(device.arena())
                .sType$Default()
                .queueFamilyIndex(device.queue().family().index());
        VkCommandBufferAllocateInfo allocate = VkCommandBufferAllocateInfo.calloc(device.arena())
                .sType$Default()
                .commandBufferCount(1);
        LongBuffer pool = device.arena().callocLong(1);
        PointerBuffer handle = device.arena().callocPointer(1);
        for (int frame = 0; frame < 2 * Scenarios.FRAMES; frame++) {
            check(nvkCreateCommandPool(device.vk(), create.address(), 0, memAddress(pool)));
            check(vkAllocateCommandBuffers(device.vk(), allocate.commandPool(pool.get(0)), handle));
            device.queue()
                    .submit(recorder.record(
                            new VkCommandBuffer(handle.get(0), device.vk()),
                            0,
                            frame % 2 == 0 ? it -> scene.draw(it, "main") : device::barrier));
            device.queue().waitIdle();
            nvkDestroyCommandPool(device.vk(), pool.get(0), 0);
        }
    }

    private static void submits(Device device) {
        Scene scene = Scene.create(device);
        VkSubmitInfo.Buffer infos =
                Batch.infos(device.arena(), Batch.of(new Pool(device).record(0, it -> scene.draw(it, "main"))));
        VkQueue queue = device.queue().vk();
        Scenarios.lockstep(
                device,
                frame -> check(
                        switch (frame % 3) {
                            case 0 -> vkQueueSubmit(queue, infos, VK_NULL_HANDLE);
                            case 1 -> vkQueueSubmit(queue, infos.get(0), VK_NULL_HANDLE);
                            default -> nvkQueueSubmit(queue, 1, infos.address(), VK_NULL_HANDLE);
                        }));
    }

    /** Array overloads go to the driver without passing {@code nvkX}. */
    private static void arrays(Device device) {
        Scene scene = Scene.create(device);
        MemoryStack arena = device.arena();
        long buffer = Buffer.create(device, 64).handle();
        long[] pool = new long[1];
        check(vkCreateCommandPool(
                device.vk(),
                VkCommandPoolCreateInfo.calloc(arena)
                        .sType$Default()
                        .queueFamilyIndex(device.queue().family().index()),
                null,
                pool));
        device.own(pool[0], it -> vkDestroyCommandPool(device.vk(), it, null));
        PointerBuffer handle = arena.callocPointer(1);
        check(vkAllocateCommandBuffers(
                device.vk(),
                VkCommandBufferAllocateInfo.calloc(arena)
                        .sType$Default()
                        .commandPool(pool[0])
                        .commandBufferCount(1),
                handle));
        VkCommandBuffer commands = new Pool(device).record(new VkCommandBuffer(handle.get(0), device.vk()), 0, it -> {
            device.barrier(it);
            Label.around(it, "ints", () -> vkCmdUpdateBuffer(it, buffer, 0, new int[1]));
            Label.around(it, "floats", () -> vkCmdUpdateBuffer(it, buffer, 8, new float[1]));
            Label.around(it, "bytes", () -> vkCmdUpdateBuffer(it, buffer, 16, arena.calloc(4)));
            Label.around(it, "raw", () -> nvkCmdUpdateBuffer(it, buffer, 24, 4, memAddress(arena.calloc(4))));
            scene.draw(it, "main");
        });
        Fence fence = new Fence(device);
        Scenarios.lockstep(device, frame -> {
            long armed = fence.arm();
            device.queue().submit(commands, armed);
            check(vkWaitForFences(device.vk(), new long[] {armed}, true, Long.MAX_VALUE));
        });
    }

    private static void queue2(Device device) {
        Scene scene = Scene.create(device);
        Family family = device.queue().family();
        PointerBuffer handle = device.arena().callocPointer(1);
        vkGetDeviceQueue2(
                device.vk(),
                VkDeviceQueueInfo2.calloc(device.arena())
                        .sType$Default()
                        .queueFamilyIndex(family.index())
                        .queueIndex(family.queues() - 1),
                handle);
        Queue queue = new Queue(device, new VkQueue(handle.get(0), device.vk()), family);
        VkCommandBuffer commands = new Pool(device).record(0, it -> scene.draw(it, "main"));
        Scenarios.lockstep(device, frame -> {
            queue.submit(commands);
            queue.waitIdle();
        });
    }

    /** Each call throws before it reaches the driver, for want of an extension or a pointer, and the host goes on. */
    private static void throwing(Device device) {
        Scene scene = Scene.create(device);
        MemoryStack arena = device.arena();
        VkRenderingInfo rendering = new Rendering(device, scene.pass().target(), 0).info();
        VkSubpassEndInfo end = VkSubpassEndInfo.calloc(arena).sType$Default();
        VkCommandBuffer unsent = new Pool(device).record(0, it -> scene.draw(it, "unsent"));
        VkSubmitInfo2.Buffer submit = Batch.infos2(arena, Batch.of(unsent));
        VkDebugMarkerMarkerInfoEXT marker =
                VkDebugMarkerMarkerInfoEXT.calloc(arena).sType$Default().pMarkerName(arena.UTF8("unopened"));
        Set<String> thrown = new TreeSet<>();
        Scenarios.frames(device, commands -> {
            thrown.add(failureOf(() -> KHRDynamicRendering.vkCmdBeginRenderingKHR(commands, rendering)));
            thrown.add(failureOf(() -> KHRDeviceGroup.vkCmdDispatchBaseKHR(commands, 0, 0, 0, 1, 1, 1)));
            thrown.add(failureOf(() -> EXTDebugMarker.vkCmdDebugMarkerBeginEXT(commands, marker)));
            thrown.add(failureOf(
                    () -> KHRSynchronization2.vkQueueSubmit2KHR(device.queue().vk(), submit, VK_NULL_HANDLE)));
            Label.around(commands, "main", () -> {
                scene.pass().begin(commands);
                thrown.add(failureOf(() -> KHRCreateRenderpass2.vkCmdEndRenderPass2KHR(commands, end)));
                scene.pipeline().draw(commands);
                vkCmdEndRenderPass(commands);
            });
        });
        Facts.print("thrown", thrown);
    }

    private static String failureOf(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException e) {
            return e.getClass().getSimpleName() + " in " + e.getStackTrace()[0].getClassName();
        }
        throw new IllegalStateException("LWJGL let the call through");
    }
}
