package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Queries;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Semaphores;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import java.util.Arrays;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDeviceFeatures2;
import org.lwjgl.vulkan.VkPhysicalDeviceMultiviewFeatures;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan12Features;

/** Work whose pipeline statistics are known, on devices created in every way, and beside the host's own queries. */
public final class Counters {
    private Counters() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        int frames = Scenarios.FRAMES;
        scenarios.run("no features", frames, guarded(Setup.vulkan10()), device -> known(device, 0));
        scenarios.run("other chain", frames, guarded(Setup.vulkan13()), device -> known(device, 0));
        scenarios.run(
                "enabled features",
                frames,
                guarded(Setup.vulkan10().features(it -> it.occlusionQueryPrecise(true))),
                Counters::precise);
        scenarios.run(
                "features2 first", frames, guarded(Setup.vulkan13().edit(Counters::chainFeatures2)), Counters::precise);
        Setup behind = Setup.vulkan10()
                .api(VK_API_VERSION_1_3)
                .edit(Counters::chainFeatures2)
                .edit((info, stack) -> info.pNext(VkPhysicalDeviceMultiviewFeatures.calloc(stack)
                                .sType$Default()
                                .multiview(true))
                        .pNext(VkPhysicalDeviceVulkan12Features.calloc(stack)
                                .sType$Default()
                                .timelineSemaphore(true)));
        scenarios.run("features2 last", frames, guarded(behind), device -> {
            // Valid only if the structs in front of the features came through too.
            Semaphores.timeline(device);
            precise(device);
        });
        scenarios.run(
                "own statistics",
                frames,
                Setup.vulkan10().features(it -> it.pipelineStatisticsQuery(true)),
                Counters::ownStatistics);
        scenarios.run("multiview", RenderPasses::multiview);
        scenarios.run("subpasses", RenderPasses::subpasses);
        scenarios.run("suspended", RenderPasses::suspended);
        scenarios.run("suspended across buffers", RenderPasses::suspendedAcrossBuffers);
        scenarios.run("secondary contents", Secondaries::contents);
        scenarios.run("whole secondaries", Secondaries::whole);
        scenarios.run("secondary between dispatches", Secondaries::splitsDispatches);
    }

    private static void chainFeatures2(VkDeviceCreateInfo info, MemoryStack stack) {
        info.pNext(
                VkPhysicalDeviceFeatures2.calloc(stack).sType$Default().features(it -> it.occlusionQueryPrecise(true)));
    }

    /** The create info and all that it points to lie in the stack's top frame. */
    private static Setup guarded(Setup setup) {
        return setup.aroundCreate(create -> {
            MemoryStack stack = MemoryStack.stackGet();
            int handleBytes = Long.BYTES * 2;
            new Unchanged(stack.getPointerAddress() + handleBytes, stack.getSize() - stack.getPointer() - handleBytes)
                    .across(create);
        });
    }

    /** A precise occlusion query is valid only if the host's own feature came through. */
    private static void precise(Device device) {
        known(device, VK_QUERY_CONTROL_PRECISE_BIT);
    }

    private static void known(Device device, int occlusionFlags) {
        Scene scene = Scene.create(device);
        Compute counter = Compute.counter(device);
        Queries occlusion = Queries.create(device, VK_QUERY_TYPE_OCCLUSION, 1);
        Scenarios.frames(device, it -> {
            occlusion.reset(it);
            occlusion.around(it, 0, occlusionFlags, () -> scene.draw(it, "triangle"));
            device.barrier(it);
            Label.around(it, "kernel", () -> counter.dispatch(it, 64));
        });
        counter.requireGroups(64L * Scenarios.FRAMES);
        long samples = occlusion.read()[0];
        if (occlusionFlags != 0 && samples != Scene.SIZE * Scene.SIZE) {
            throw new IllegalStateException("The occlusion query counted " + samples);
        }
    }

    /** Queries around a pass, inside a pass, and in the middle of a run of dispatches. */
    private static void ownStatistics(Device device) {
        Scene scene = Scene.create(device);
        Compute counter = Compute.counter(device);
        Queries own = Queries.create(device, VK_QUERY_TYPE_PIPELINE_STATISTICS, 3);
        Scenarios.frames(device, it -> {
            own.reset(it);
            own.around(it, 0, 0, () -> scene.draw(it, "around"));
            Label.around(it, "inside", () -> {
                scene.pass().begin(it);
                own.around(it, 1, 0, () -> scene.pipeline().draw(it));
                vkCmdEndRenderPass(it);
            });
            Label.around(it, "kernel", () -> {
                device.barrier(it);
                counter.dispatch(it, 1);
                device.barrier(it);
                own.around(it, 2, 0, () -> counter.dispatch(it, 64));
            });
        });
        Facts.print("own statistics", Arrays.toString(own.read()));
    }
}
