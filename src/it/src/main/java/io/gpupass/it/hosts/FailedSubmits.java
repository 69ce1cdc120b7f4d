package io.gpupass.it.hosts;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Interposer;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.lwjgl.system.JNI;
import org.lwjgl.vulkan.VkSubmitInfo;

/** Submits that the driver refuses, for want of memory or because the device is lost. */
public final class FailedSubmits {
    private FailedSubmits() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan10());
        scenarios.run("memory", device -> {
            IntFunction<Integer> submit = submitter(device);
            Set<Integer> results = new TreeSet<>();
            Scenarios.lockstep(device, frame -> {
                results.add(submit.apply(VK_ERROR_OUT_OF_DEVICE_MEMORY));
                check(submit.apply(VK_SUCCESS));
            });
            Facts.print("memory", results);
        });
        scenarios.run("lost", device -> {
            IntFunction<Integer> submit = submitter(device);
            Scenarios.lockstep(device, frame -> check(submit.apply(VK_SUCCESS)));
            Jmx.awaitFrames(Scenarios.FRAMES);
            Facts.print("lost", List.of(submit.apply(VK_ERROR_DEVICE_LOST), submit.apply(VK_ERROR_DEVICE_LOST)));
            Jmx.snapshot("just lost");
        });
    }

    /** Submits one pass, with the driver's answer chosen by the argument, and returns what the host got. */
    private static IntFunction<Integer> submitter(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        VkSubmitInfo.Buffer sent = Batch.infos(device.arena(), Batch.of(pool.record(0, it -> scene.draw(it, "sent"))));
        VkSubmitInfo.Buffer refused =
                Batch.infos(device.arena(), Batch.of(pool.record(0, it -> scene.draw(it, "refused"))));
        AtomicInteger answer = new AtomicInteger();
        Interposer.wrap(
                device.vk().getCapabilities(),
                "vkQueueSubmit",
                (real, queue, count, infos, fence) -> answer.get() == VK_SUCCESS
                        ? JNI.callPPJI(queue, (int) count, infos, fence, real)
                        : answer.get());
        return result -> {
            answer.set(result);
            return vkQueueSubmit(device.queue().vk(), result == VK_SUCCESS ? sent : refused, VK_NULL_HANDLE);
        };
    }
}
