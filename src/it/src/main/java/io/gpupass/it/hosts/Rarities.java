package io.gpupass.it.hosts;

import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.EXTFrameBoundary.VK_FRAME_BOUNDARY_FRAME_END_BIT_EXT;
import static org.lwjgl.vulkan.KHRPerformanceQuery.VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR;
import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Batch;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Instance;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Queries;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import java.util.List;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDeviceGroupDeviceCreateInfo;
import org.lwjgl.vulkan.VkFrameBoundaryEXT;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;
import org.lwjgl.vulkan.VkSubmitInfo;

/** Programs that use, by {@link Pretence}, features which change what the agent may do. */
public final class Rarities {
    public static final int SUBMITS_PER_MARK = 3;

    private Rarities() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan10());
        scenarios.run("marks", Rarities::marks);
        scenarios.run("protected", Rarities::protectedPool);
        scenarios.run("performance", 0, device -> {
            int type = VkQueryPoolCreateInfo.QUERYTYPE;
            Pretence.member(device.vk().getCapabilities(), "vkCreateQueryPool", type, VK_QUERY_TYPE_TIMESTAMP);
            Queries.create(device, VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR, 1);
            draw(device);
        });
        try (Instance instance = new Instance(VK_API_VERSION_1_0, List.of())) {
            Pretence.deviceChain(instance);
            Setup group = Setup.vulkan10()
                    .edit((info, stack) -> info.pNext(VkDeviceGroupDeviceCreateInfo.calloc(stack)
                            .sType$Default()
                            .pPhysicalDevices(stack.pointers(instance.physical(), instance.physical()))));
            try (Device device = group.open(instance)) {
                draw(device);
            }
        }
    }

    private static void marks(Device device) {
        Scene scene = Scene.create(device);
        VkCommandBuffer commands =
                new Pool(device).record(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, it -> scene.draw(it, "main"));
        VkFrameBoundaryEXT mark = VkFrameBoundaryEXT.calloc(device.arena()).sType$Default();
        VkSubmitInfo.Buffer submit =
                Batch.infos(device.arena(), Batch.of(commands)).pNext(mark);
        Pretence.submitChain(device);
        Scenarios.lockstep(device, frame -> {
            for (int i = 1; i <= SUBMITS_PER_MARK; i++) {
                mark.frameID(frame).flags(i == SUBMITS_PER_MARK ? VK_FRAME_BOUNDARY_FRAME_END_BIT_EXT : 0);
                check(vkQueueSubmit(device.queue().vk(), submit, VK_NULL_HANDLE));
            }
        });
    }

    private static void protectedPool(Device device) {
        Scene scene = Scene.create(device);
        VkCommandBuffer open = new Pool(device).record(0, it -> scene.draw(it, "open"));
        Pretence.member(device.vk().getCapabilities(), "vkCreateCommandPool", VkCommandPoolCreateInfo.FLAGS, 0);
        VkCommandBuffer secret = new Pool(device, device.queue().family(), VK_COMMAND_POOL_CREATE_PROTECTED_BIT)
                .record(0, it -> scene.draw(it, "secret"));
        Scenarios.lockstep(device, frame -> {
            device.queue().submit(secret);
            device.queue().submit(open);
        });
    }

    private static void draw(Device device) {
        Scene scene = Scene.create(device);
        Scenarios.frames(device, it -> scene.draw(it, "untimed"));
    }
}
