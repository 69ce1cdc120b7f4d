package io.gpupass.it.names;

import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_IMAGE_VIEW;
import static org.lwjgl.vulkan.VK10.VK_OBJECT_TYPE_PIPELINE;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.kit.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Programs whose passes stay the same while their labels, object names or sizes keep changing. */
public final class Drifting {
    public static final int FRAMES = 60;

    /** Three labels in each of these frames are more than there is room for. */
    public static final int COUNTED_FRAMES = 1_500;

    public static final int MENU_FRAMES = 20;

    private Drifting() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("leak always", FRAMES, Drifting::leakAlways);
        scenarios.run("leak once", FRAMES, Drifting::leakOnce);
        scenarios.run("leak on queue", FRAMES, Drifting::leakOnQueue);
        scenarios.run("job", FRAMES, Drifting::job);
        scenarios.run("counter", COUNTED_FRAMES, Drifting::counter);
        scenarios.run("in flight", FRAMES, Drifting::inFlight);
        scenarios.run("scaled", FRAMES, Drifting::scaled);
    }

    private static void frames(Device device, int count, ObjIntConsumer<VkCommandBuffer> body) {
        int[] frame = {0};
        new Frames(device, 2).run(count, commands -> body.accept(commands, frame[0]++));
    }

    private static void leakAlways(Device device) {
        Scene scene = Scene.create(device);
        frames(device, FRAMES, (commands, frame) -> {
            Label.around(commands, "scene", () -> {
                scene.draw(commands, "shadow");
                scene.draw(commands, "bloom");
            });
            Label.begin(commands, "sky");
        });
    }

    /** The passes have no label of their own, so the open region would be their only name. */
    private static void leakOnce(Device device) {
        Scene scene = Scene.create(device);
        List<Compute> kernels = kernels(device);
        frames(device, FRAMES, (commands, frame) -> {
            dispatch(device, commands, kernels);
            shadow(scene, commands);
            bloom(scene, commands);
            if (frame == 30) {
                Label.begin(commands, "water");
            }
        });
    }

    private static void leakOnQueue(Device device) {
        Scene scene = Scene.create(device);
        Label frameLabel = new Label(device, "frame");
        frames(device, FRAMES, (commands, frame) -> {
            if (frame > 0 && frame != 20) {
                EXTDebugUtils.vkQueueEndDebugUtilsLabelEXT(device.queue().vk());
            }
            EXTDebugUtils.vkQueueBeginDebugUtilsLabelEXT(device.queue().vk(), frameLabel.info());
            scene.draw(commands, "shadow");
        });
    }

    /** One region is meant to span all the submits. */
    private static void job(Device device) {
        List<Compute> kernels = kernels(device);
        EXTDebugUtils.vkQueueBeginDebugUtilsLabelEXT(device.queue().vk(), new Label(device, "job").info());
        frames(device, FRAMES, (commands, frame) -> dispatch(device, commands, kernels));
        EXTDebugUtils.vkQueueEndDebugUtilsLabelEXT(device.queue().vk());
    }

    private static void counter(Device device) {
        Scene scene = Scene.create(device);
        frames(device, COUNTED_FRAMES, (commands, frame) -> {
            Label.around(commands, "Frame " + frame, () -> {
                scene.draw(commands, "cascade 0");
                scene.draw(commands, "cascade 1");
                scene.draw(commands, "bloom");
            });
            if (frame >= COUNTED_FRAMES - MENU_FRAMES) {
                scene.draw(commands, "menu");
            }
        });
    }

    private static void inFlight(Device device) {
        List<Canvas> gbuffers = named(device, "gbuffer[0]", "gbuffer[1]", "gbuffer[2]");
        List<Canvas> cascades = named(device, "cascade0", "cascade1");
        frames(device, FRAMES, (commands, frame) -> {
            cascades.forEach(cascade -> cascade.clear(commands));
            gbuffers.get(frame % gbuffers.size()).clear(commands);
        });
        gbuffers.forEach(Canvas::close);
        cascades.forEach(Canvas::close);
    }

    /** A render graph makes its views for each frame. Two of the three passes follow a resolution that changes. */
    private static void scaled(Device device) {
        Target image = Target.create(device, 32);
        Deque<Canvas> made = new ArrayDeque<>();
        frames(device, FRAMES, (commands, frame) -> {
            while (made.size() > 3) {
                made.remove().close();
            }
            int scaled = 32 - frame / 5 % 8;
            for (int size : new int[] {32, scaled, scaled}) {
                made.add(Canvas.of(device, new Target(image.image(), 0, size, size, image.format(), 1)));
                made.getLast().clear(commands);
            }
        });
        made.forEach(Canvas::close);
    }

    private static void shadow(Scene scene, VkCommandBuffer commands) {
        scene.draw(commands);
    }

    private static void bloom(Scene scene, VkCommandBuffer commands) {
        scene.draw(commands);
    }

    private static List<Compute> kernels(Device device) {
        List<Compute> kernels = List.of(Compute.counter(device), Compute.counter(device));
        device.name(VK_OBJECT_TYPE_PIPELINE, kernels.get(0).handle(), "cull");
        device.name(VK_OBJECT_TYPE_PIPELINE, kernels.get(1).handle(), "sort");
        return kernels;
    }

    private static void dispatch(Device device, VkCommandBuffer commands, List<Compute> kernels) {
        for (Compute kernel : kernels) {
            device.barrier(commands);
            kernel.dispatch(commands, 1);
        }
    }

    private static List<Canvas> named(Device device, String... names) {
        List<Canvas> canvases = new ArrayList<>();
        for (String name : names) {
            Canvas canvas = Canvas.create(device, Scene.SIZE);
            device.name(VK_OBJECT_TYPE_IMAGE_VIEW, canvas.view(), name);
            canvases.add(canvas);
        }
        return canvases;
    }
}
