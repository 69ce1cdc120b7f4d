package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Buffer;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.lwjgl.vulkan.KHRDeviceGroup;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Compute in every form, and what does and does not split a run of dispatches. */
public final class Dispatches {
    private Dispatches() {}

    public static void main(String[] args) {
        Scenarios scenarios =
                new Scenarios(args, Setup.vulkan13().extensions(KHRDeviceGroup.VK_KHR_DEVICE_GROUP_EXTENSION_NAME));
        scenarios.run("forms", Dispatches::forms);
        scenarios.run("merged", Dispatches::merged);
        scenarios.run("split", Dispatches::split);
        scenarios.run("buffer ends", Dispatches::bufferEnds);
    }

    private static void forms(Device device) {
        Compute counter = Compute.counterWithBase(device);
        Buffer arguments = Buffer.create(device, 3 * Integer.BYTES);
        arguments.bytes().putInt(0, 5).putInt(4, 1).putInt(8, 1);
        Map<String, Consumer<VkCommandBuffer>> forms = new TreeMap<>(Map.of(
                "direct", it -> vkCmdDispatch(it, 2, 3, 4),
                "indirect", it -> vkCmdDispatchIndirect(it, arguments.handle(), 0),
                "base", it -> vkCmdDispatchBase(it, 1, 1, 1, 3, 2, 1),
                "base khr", it -> KHRDeviceGroup.vkCmdDispatchBaseKHR(it, 1, 0, 0, 7, 1, 1)));
        Scenarios.frames(device, it -> {
            counter.bind(it);
            forms.forEach((label, form) -> {
                device.barrier(it);
                Label.around(it, label, () -> form.accept(it));
            });
        });
        counter.requireGroups((24L + 5 + 6 + 7) * Scenarios.FRAMES);
    }

    private static void merged(Device device) {
        List<Compute> kernels = List.of(Compute.counter(device), Compute.counter(device), Compute.counter(device));
        Scenarios.frames(
                device,
                it -> Label.around(
                        it,
                        "solve",
                        () -> kernels.forEach(kernel -> {
                            device.barrier(it);
                            vkCmdPushConstants(
                                    it, kernel.binding().layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0, new int[1]);
                            kernel.dispatch(it, 2);
                        })));
        kernels.forEach(kernel -> kernel.requireGroups(2L * Scenarios.FRAMES));
    }

    private static void split(Device device) {
        Compute counter = Compute.counter(device);
        Scene scene = Scene.create(device);
        long scratch = Buffer.create(device, 64).handle();
        Scenarios.frames(device, it -> {
            Runnable dispatch = () -> {
                device.barrier(it);
                counter.dispatch(it, 1);
            };
            Label.around(it, "by label", () -> {
                dispatch.run();
                Label.around(it, "empty", () -> {});
                dispatch.run();
            });
            Label.around(it, "by render", () -> {
                dispatch.run();
                scene.draw(it);
                dispatch.run();
            });
            Label.around(it, "by transfer", () -> {
                dispatch.run();
                vkCmdFillBuffer(it, scratch, 0, VK_WHOLE_SIZE, 0);
                dispatch.run();
            });
        });
    }

    private static void bufferEnds(Device device) {
        Compute counter = Compute.counter(device);
        Pool pool = new Pool(device);
        VkCommandBuffer first = pool.record(0, it -> {
            Label.begin(it, "solve");
            counter.dispatch(it, 1);
        });
        VkCommandBuffer second = pool.record(0, it -> {
            device.barrier(it);
            counter.dispatch(it, 1);
            Label.end(it);
        });
        Scenarios.lockstep(device, frame -> device.queue().submitAll(first, second));
    }
}
