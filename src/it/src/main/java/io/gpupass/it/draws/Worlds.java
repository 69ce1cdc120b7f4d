package io.gpupass.it.draws;

import static org.lwjgl.vulkan.VK13.*;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Rendering;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import io.gpupass.it.probe.Facts;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Draws one {@link World} in a pass called "main", in each of the ways in which programs record. */
public final class Worlds {
    /** Several sweeps over the draws of "many". */
    private static final int MANY_FRAMES = 40;

    private static final int ONE_TIME = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;

    private final Device device;
    private final RenderPass pass;
    private final World world;

    private Worlds(Device device, int layers, int subpasses) {
        this.device = device;
        pass = new RenderPass(device, target(device, layers), subpasses);
        world = World.create(device, pass);
    }

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("inline", device -> new Worlds(device, 1, 1).inline());
        scenarios.run("multiview", device -> new Worlds(device, 2, 1).inline());
        scenarios.run("many", MANY_FRAMES, device -> new Worlds(device, 1, 1).many());
        scenarios.run("vanishing", MANY_FRAMES, device -> new Worlds(device, 1, 1).vanishing());
        scenarios.run("once", device -> new Worlds(device, 1, 1).once(0));
        scenarios.run(
                "simultaneous", device -> new Worlds(device, 1, 1).once(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT));
        scenarios.run("new buffers", device -> new Worlds(device, 1, 1).newBuffers());
        scenarios.run("threads", device -> new Worlds(device, 1, 1).threads());
        scenarios.run("kept secondary", device -> new Worlds(device, 1, 1).keptSecondary(0));
        scenarios.run(
                "shared secondary",
                device -> new Worlds(device, 1, 1).keptSecondary(VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT));
        scenarios.run("subpasses", device -> new Worlds(device, 1, 2).subpasses());
        scenarios.run("suspended", Worlds::suspended);
    }

    private static Target target(Device device, int layers) {
        return Target.create(device, World.SIZE, World.SIZE, Target.RGBA8, layers, VK_SAMPLE_COUNT_1_BIT);
    }

    private void inline() {
        Scenarios.frames(device, commands -> inPass(commands, VK_SUBPASS_CONTENTS_INLINE, () -> world.draw(commands)));
        Facts.print("picture " + pass.target().layers(), pass.target().checksum(device));
    }

    /** The water is one draw among more than a frame samples. The tiles have no vertices. */
    private void many() {
        new Frames(device, 2)
                .run(
                        MANY_FRAMES,
                        commands -> inPass(commands, VK_SUBPASS_CONTENTS_INLINE, () -> {
                            world.terrain(commands, 1);
                            tiles(commands);
                            world.water(commands);
                            tiles(commands);
                            world.sky(commands);
                        }));
    }

    /** Only the first frame has water, and the run ends before a sweep has covered the frames without it. */
    private void vanishing() {
        Frames frames = new Frames(device, 2);
        for (int frame = 0; frame < MANY_FRAMES; frame++) {
            int waters = frame == 0 ? 20 : 0;
            frames.run(
                    1,
                    commands -> inPass(commands, VK_SUBPASS_CONTENTS_INLINE, () -> {
                        world.terrain(commands, 1);
                        IntStream.range(0, waters).forEach(i -> world.water(commands));
                        IntStream.range(0, 15).forEach(i -> tiles(commands));
                    }));
        }
    }

    private static void tiles(VkCommandBuffer commands) {
        for (int i = 0; i < 60; i++) {
            vkCmdDraw(commands, 0, 1, 0, 0);
        }
    }

    private void once(int usage) {
        VkCommandBuffer commands =
                new Pool(device).record(usage, it -> inPass(it, VK_SUBPASS_CONTENTS_INLINE, () -> world.draw(it)));
        Scenarios.lockstep(device, frame -> device.queue().submit(commands));
    }

    /** Nothing says that these buffers run once. */
    private void newBuffers() {
        Pool pool = new Pool(device);
        for (int frame = 0; frame < Scenarios.FRAMES; frame++) {
            VkCommandBuffer commands =
                    pool.record(0, it -> inPass(it, VK_SUBPASS_CONTENTS_INLINE, () -> world.draw(it)));
            device.queue().submit(commands);
            device.queue().waitIdle();
            pool.free(commands);
        }
    }

    private void threads() {
        List<Consumer<VkCommandBuffer>> systems = List.of(it -> world.terrain(it, 3), world::water, world::sky);
        List<Pool> pools = systems.stream().map(system -> new Pool(device)).toList();
        Scenarios.frames(device, commands -> {
            VkCommandBuffer[] recorded = new VkCommandBuffer[systems.size()];
            Scenarios.inParallel(IntStream.range(0, recorded.length)
                    .<Runnable>mapToObj(i -> () -> recorded[i] = pools.get(i).secondary(pass, ONE_TIME, systems.get(i)))
                    .toList());
            inPass(
                    commands,
                    VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS,
                    () -> List.of(recorded).forEach(it -> vkCmdExecuteCommands(commands, it)));
        });
    }

    private void keptSecondary(int usage) {
        VkCommandBuffer secondary = new Pool(device).secondary(pass, usage, world::draw);
        new Frames(device, 1)
                .run(
                        Scenarios.FRAMES,
                        commands -> inPass(
                                commands,
                                VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS,
                                () -> vkCmdExecuteCommands(commands, secondary)));
    }

    /** The second subpass holds secondaries, so the last sample must end before it. */
    private void subpasses() {
        Scenarios.frames(
                device,
                commands -> inPass(commands, VK_SUBPASS_CONTENTS_INLINE, () -> {
                    world.draw(commands);
                    vkCmdNextSubpass(commands, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
                }));
    }

    private static void suspended(Device device) {
        Target target = target(device, 1);
        World world = new World(
                Graphics.dynamic(device, target, Graphics.FLAT), Graphics.dynamic(device, target, World.COSTLY));
        Rendering first = new Rendering(device, target, VK_RENDERING_SUSPENDING_BIT);
        Rendering second = new Rendering(device, target, VK_RENDERING_RESUMING_BIT);
        Pool pool = new Pool(device);
        Scenarios.lockstep(
                device,
                frame -> device.queue()
                        .submitAll(
                                pool.record(ONE_TIME, it -> {
                                    Label.begin(it, "main");
                                    vkCmdBeginRendering(it, first.info());
                                    world.terrain(it, 3);
                                    vkCmdEndRendering(it);
                                }),
                                pool.record(ONE_TIME, it -> {
                                    vkCmdBeginRendering(it, second.info());
                                    world.water(it);
                                    world.sky(it);
                                    vkCmdEndRendering(it);
                                    Label.end(it);
                                })));
    }

    private void inPass(VkCommandBuffer commands, int contents, Runnable body) {
        Label.begin(commands, "main");
        vkCmdBeginRenderPass(commands, pass.beginInfo(), contents);
        body.run();
        vkCmdEndRenderPass(commands);
        Label.end(commands);
    }
}
