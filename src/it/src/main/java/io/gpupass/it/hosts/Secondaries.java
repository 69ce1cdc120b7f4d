package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Rendering;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import org.lwjgl.PointerBuffer;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Secondary command buffers, inside passes and holding passes. */
public final class Secondaries {
    private static final int SIMULTANEOUS = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;

    private Secondaries() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("contents", Secondaries::contents);
        scenarios.run("suspended", Secondaries::suspended);
        scenarios.run("whole", Secondaries::whole);
        scenarios.run("simultaneous", Secondaries::simultaneous);
        scenarios.run("splits dispatches", Secondaries::splitsDispatches);
    }

    static void contents(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        VkCommandBuffer draws = pool.secondary(scene.pass(), SIMULTANEOUS, scene.pipeline()::draw);
        PointerBuffer both = device.arena().pointers(draws, draws);
        Scenarios.frames(device, it -> {
            Label.around(it, "main", () -> {
                vkCmdBeginRenderPass(it, scene.pass().beginInfo(), VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
                vkCmdExecuteCommands(it, draws);
                vkCmdExecuteCommands(it, both);
                vkCmdEndRenderPass(it);
            });
            scene.draw(it, "plain");
        });
    }

    /** One secondary is named by its own label, the other by the region of the primary that runs it. */
    static void whole(Device device) {
        Target target = Target.create(device, Scene.SIZE);
        Rendering rendering = new Rendering(device, target, 0);
        Graphics pipeline = Graphics.dynamic(device, target, Graphics.FLAT);
        Compute counter = Compute.counter(device);
        Pool pool = new Pool(device);
        VkCommandBuffer draws =
                pool.secondary(null, 0, it -> Label.around(it, "draw", () -> rendering.draw(it, pipeline)));
        PointerBuffer counts = device.arena().pointers(pool.secondary(null, 0, it -> counter.dispatch(it, 2)));
        new Frames(device, 1).run(Scenarios.FRAMES, it -> {
            device.barrier(it);
            vkCmdExecuteCommands(it, draws);
            Label.around(it, "count", () -> nvkCmdExecuteCommands(it, 1, counts.address()));
        });
        counter.requireGroups(2L * Scenarios.FRAMES);
    }

    /** A pass that a secondary begins and suspends, and its primary ends; and one the other way round. */
    static void suspended(Device device) {
        Target target = Target.create(device, Scene.SIZE);
        Graphics pipeline = Graphics.dynamic(device, target, Graphics.FLAT);
        Rendering suspending = new Rendering(device, target, VK_RENDERING_SUSPENDING_BIT);
        Rendering resuming = new Rendering(device, target, VK_RENDERING_RESUMING_BIT);
        Pool pool = new Pool(device);
        VkCommandBuffer begins = pool.secondary(null, 0, it -> suspending.draw(it, pipeline));
        VkCommandBuffer ends = pool.secondary(null, 0, it -> resuming.draw(it, pipeline));
        new Frames(device, 1).run(Scenarios.FRAMES, it -> {
            device.barrier(it);
            Label.around(it, "secondary first", () -> {
                vkCmdExecuteCommands(it, begins);
                resuming.draw(it, pipeline);
            });
            device.barrier(it);
            Label.around(it, "primary first", () -> {
                suspending.draw(it, pipeline);
                vkCmdExecuteCommands(it, ends);
            });
        });
    }

    /** Executed twice in a primary, and pending in two submits. */
    private static void simultaneous(Device device) {
        Compute counter = Compute.counter(device);
        Scene scene = Scene.create(device);
        VkCommandBuffer counts = new Pool(device).secondary(null, SIMULTANEOUS, it -> {
            device.barrier(it);
            Label.around(it, "count", () -> counter.dispatch(it, 1));
        });
        PointerBuffer twice = device.arena().pointers(counts, counts);
        Scenarios.frames(device, it -> {
            vkCmdExecuteCommands(it, twice);
            scene.draw(it, "plain");
        });
        counter.requireGroups(2L * Scenarios.FRAMES);
    }

    static void splitsDispatches(Device device) {
        Compute counter = Compute.counter(device);
        VkCommandBuffer barrier = new Pool(device).secondary(null, SIMULTANEOUS, device::barrier);
        Scenarios.frames(
                device,
                it -> Label.around(it, "count", () -> {
                    device.barrier(it);
                    counter.dispatch(it, 1);
                    vkCmdExecuteCommands(it, barrier);
                    counter.dispatch(it, 1);
                }));
        counter.requireGroups(2L * Scenarios.FRAMES);
    }
}
