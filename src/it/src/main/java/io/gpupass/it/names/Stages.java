package io.gpupass.it.names;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Graphics;
import io.gpupass.it.kit.RenderPass;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Jmx;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.lwjgl.vulkan.VkCommandBuffer;

/** An engine without labels that begins all its passes in shared helpers. */
public final class Stages {

    public static final int PHASE_FRAMES = 24;

    public static final int FLOOD = 1_500;

    /** What a user would pass to {@code skip=}. */
    static final class Effects {
        private Effects() {}

        static void blur(Scene scene, VkCommandBuffer commands) {
            scene.draw(commands);
        }
    }

    private Stages() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("classic", device -> {
            Scene scene = Scene.create(device);
            both(device, scene::draw);
        });
        scenarios.run("dynamic", device -> {
            try (Canvas canvas = Canvas.create(device, Scene.SIZE)) {
                both(device, canvas::clear);
            }
        });
        scenarios.run("dispatch", device -> {
            Compute kernel = Compute.counter(device);
            both(device, commands -> {
                device.barrier(commands);
                kernel.dispatch(commands, 1);
            });
        });
        scenarios.run("indirect", Stages::indirect);
        scenarios.run("effects", Stages::effects);
        scenarios.run("joining", 2 * PHASE_FRAMES, Stages::joining);
        scenarios.run("screens", 2 * PHASE_FRAMES, Stages::screens);
        scenarios.run("flood", Stages::flood);
        scenarios.run("changing", 4 * PHASE_FRAMES, Stages::changing);
    }

    private static void both(Device device, Consumer<VkCommandBuffer> helper) {
        Scenarios.frames(device, commands -> {
            shadowStage(helper, commands);
            bloomStage(helper, commands);
        });
    }

    private static void shadowStage(Consumer<VkCommandBuffer> helper, VkCommandBuffer commands) {
        helper.accept(commands);
    }

    private static void bloomStage(Consumer<VkCommandBuffer> helper, VkCommandBuffer commands) {
        helper.accept(commands);
    }

    private static void fogStage(Consumer<VkCommandBuffer> helper, VkCommandBuffer commands) {
        helper.accept(commands);
    }

    private static void indirect(Device device) {
        Scene scene = Scene.create(device);
        Scenarios.frames(device, commands -> {
            deferred(scene, commands).run();
            reflective(scene, commands);
            proxied(scene, commands).run();
        });
    }

    private static Runnable deferred(Scene scene, VkCommandBuffer commands) {
        return () -> List.of(scene).forEach(it -> it.draw(commands));
    }

    /** After some calls Java 17 changes to a generated accessor. */
    private static void reflective(Scene scene, VkCommandBuffer commands) {
        try {
            Scene.class.getMethod("draw", VkCommandBuffer.class).invoke(scene, commands);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Runnable proxied(Scene scene, VkCommandBuffer commands) {
        return (Runnable) Proxy.newProxyInstance(
                Stages.class.getClassLoader(), new Class<?>[] {Runnable.class}, (proxy, method, arguments) -> {
                    scene.draw(commands);
                    return true;
                });
    }

    private static void effects(Device device) {
        Scene scene = Scene.create(device);
        Scenarios.frames(device, commands -> {
            Effects.blur(scene, commands);
            shadowStage(scene::draw, commands);
        });
    }

    private static void joining(Device device) {
        Scene shadow = Scene.create(device);
        Scene bloom = Scene.create(device);
        Frames frames = new Frames(device, 2);
        for (int phase = 0; phase < 2; phase++) {
            boolean withBloom = phase == 1;
            frames.run(PHASE_FRAMES, commands -> {
                shadowStage(shadow::draw, commands);
                if (withBloom) {
                    bloomStage(bloom::draw, commands);
                }
            });
            if (!withBloom) {
                Jmx.awaitFrames(PHASE_FRAMES);
                Jmx.snapshot("alone");
            }
        }
    }

    /** One stage follows another, with the same framebuffer and pipeline. */
    private static void screens(Device device) {
        Scene scene = Scene.create(device);
        Frames frames = new Frames(device, 2);
        frames.run(PHASE_FRAMES, commands -> shadowStage(scene::draw, commands));
        frames.run(PHASE_FRAMES, commands -> bloomStage(scene::draw, commands));
    }

    /** More dispatches than get a stack walk, and then one from other code. */
    private static void flood(Device device) {
        Compute kernel = Compute.counter(device);
        Consumer<VkCommandBuffer> dispatch = commands -> {
            device.barrier(commands);
            kernel.dispatch(commands, 1);
        };
        Scenarios.frames(device, commands -> {
            fogStage(dispatch, commands);
            for (int i = 0; i < FLOOD; i++) {
                shadowStage(dispatch, commands);
            }
            bloomStage(dispatch, commands);
        });
    }

    /** Three stages draw into one framebuffer, each with its own pipeline. */
    private static void changing(Device device) {
        RenderPass pass = Scene.create(device).pass();
        List<Scene> scenes = Stream.generate(() -> new Scene(pass, Graphics.create(device, pass)))
                .limit(3)
                .toList();
        List<Consumer<VkCommandBuffer>> stages = List.of(
                commands -> shadowStage(scenes.get(0)::draw, commands),
                commands -> bloomStage(scenes.get(1)::draw, commands),
                commands -> fogStage(scenes.get(2)::draw, commands));
        Frames frames = new Frames(device, 2);
        for (List<Integer> order : List.of(List.of(0, 1), List.of(1, 0), List.of(2, 0), List.of(0))) {
            frames.run(
                    PHASE_FRAMES, commands -> order.forEach(i -> stages.get(i).accept(commands)));
        }
    }
}
