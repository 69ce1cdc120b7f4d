package io.gpupass.it.names;

import static io.gpupass.it.hosts.Scenarios.FRAMES;
import static io.gpupass.it.kit.Vk.check;
import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import java.util.List;
import java.util.stream.Stream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.EXTDebugMarker;
import org.lwjgl.vulkan.EXTDebugReport;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDebugMarkerMarkerInfoEXT;
import org.lwjgl.vulkan.VkDebugMarkerObjectNameInfoEXT;

/** Passes that debug labels name. */
public final class Regions {
    private Regions() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("nested", Regions::nested);
        scenarios.run("inside", Regions::inside);
        scenarios.run("across buffers", Regions::acrossBuffers);
        scenarios.run("across submits", Regions::acrossSubmits);
        scenarios.run("queue", Regions::onQueue);
        Setup markers = Setup.vulkan10()
                .instanceExtensions(List.of("VK_EXT_debug_report"))
                .extensions("VK_EXT_debug_marker");
        scenarios.run("markers", FRAMES, markers, Regions::markers);
    }

    private static void nested(Device device) {
        Scene scene = Scene.create(device);
        Scenarios.frames(device, commands -> {
            Label.begin(commands, "frame");
            scene.draw(commands, "shadow");
            Label.around(commands, "post", () -> scene.draw(commands, "bloom"));
            scene.draw(commands);
            Label.end(commands);
        });
    }

    private static void inside(Device device) {
        Scene scene = Scene.create(device);
        Scenarios.frames(device, commands -> {
            holding(scene, commands, "sky");
            Label.around(commands, "frame", () -> holding(scene, commands, "ui", "text"));
        });
    }

    private static void holding(Scene scene, VkCommandBuffer commands, String... nested) {
        scene.pass().begin(commands);
        Stream.of(nested).forEach(text -> Label.begin(commands, text));
        scene.pipeline().draw(commands);
        Stream.of(nested).forEach(text -> Label.end(commands));
        vkCmdEndRenderPass(commands);
    }

    /** One recording runs under two regions. */
    private static void acrossBuffers(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        VkCommandBuffer left = pool.record(0, commands -> Label.begin(commands, "left"));
        VkCommandBuffer right = pool.record(0, commands -> Label.begin(commands, "right"));
        VkCommandBuffer draw = pool.record(0, commands -> scene.draw(commands, "eye"));
        VkCommandBuffer end = pool.record(0, Label::end);
        Scenarios.lockstep(device, frame -> device.queue().submitAll(frame % 2 == 0 ? left : right, draw, end));
    }

    private static void acrossSubmits(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        VkCommandBuffer begin = pool.record(0, commands -> Label.begin(commands, "level"));
        VkCommandBuffer draw = pool.record(0, scene::draw);
        VkCommandBuffer end = pool.record(0, Label::end);
        device.queue().submit(begin);
        Scenarios.lockstep(device, frame -> device.queue().submit(draw));
        device.queue().submit(end);
    }

    private static void onQueue(Device device) {
        Scene scene = Scene.create(device);
        Label frame = new Label(device, "frame");
        VkCommandBuffer draw = new Pool(device).record(0, commands -> {
            scene.draw(commands);
            scene.draw(commands, "ui");
        });
        Scenarios.lockstep(device, number -> {
            EXTDebugUtils.vkQueueBeginDebugUtilsLabelEXT(device.queue().vk(), frame.info());
            device.queue().submit(draw);
            EXTDebugUtils.vkQueueEndDebugUtilsLabelEXT(device.queue().vk());
        });
    }

    private static void markers(Device device) {
        Scene scene = Scene.create(device);
        MemoryStack arena = device.arena();
        VkDebugMarkerMarkerInfoEXT marker =
                VkDebugMarkerMarkerInfoEXT.calloc(arena).sType$Default().pMarkerName(arena.UTF8("marked"));
        check(EXTDebugMarker.vkDebugMarkerSetObjectNameEXT(
                device.vk(),
                VkDebugMarkerObjectNameInfoEXT.calloc(arena)
                        .sType$Default()
                        .objectType(EXTDebugReport.VK_DEBUG_REPORT_OBJECT_TYPE_RENDER_PASS_EXT)
                        .object(scene.pass().handle())
                        .pObjectName(arena.UTF8("named"))));
        Scenarios.frames(device, commands -> {
            EXTDebugMarker.vkCmdDebugMarkerBeginEXT(commands, marker);
            scene.draw(commands);
            EXTDebugMarker.vkCmdDebugMarkerEndEXT(commands);
            scene.draw(commands);
        });
    }
}
