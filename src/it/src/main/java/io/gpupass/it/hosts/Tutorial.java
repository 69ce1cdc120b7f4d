package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK10.*;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Interposer;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import java.util.concurrent.atomic.AtomicInteger;
import org.lwjgl.system.JNI;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Asks for Vulkan 1.0, and for no extension that the agent could use. */
public final class Tutorial {
    private Tutorial() {}

    public static void main(String[] args) {
        AtomicInteger stamps = new AtomicInteger();
        Interposer.wrapOnEveryDevice("vkCmdWriteTimestamp", (real, commands, stage, pool, query) -> {
            stamps.incrementAndGet();
            JNI.callPJV(commands, (int) stage, pool, (int) query, real);
            return 0;
        });
        Scenarios scenarios = new Scenarios(args, Setup.vulkan10());
        scenarios.run("regions", device -> regions(device, stamps));
        scenarios.run("secondary", Tutorial::secondary);
        Interposer.refuseProperties2();
        scenarios.run("refused", Tutorial::secondary);
    }

    /** Counts the timestamps that the driver gets inside a pass with two label regions. */
    private static void regions(Device device, AtomicInteger stamps) {
        Scene scene = Scene.create(device);
        AtomicInteger inside = new AtomicInteger();
        Interposer.wrap(
                device.vk().getCapabilities(), "vkCmdBeginRenderPass", (real, commands, info, contents, unused) -> {
                    stamps.set(0);
                    JNI.callPPV(commands, info, (int) contents, real);
                    return 0;
                });
        Interposer.wrap(device.vk().getCapabilities(), "vkCmdEndRenderPass", (real, commands, b, c, d) -> {
            inside.addAndGet(stamps.get());
            JNI.callPV(commands, real);
            return 0;
        });
        Scenarios.frames(
                device,
                it -> Label.around(it, "main", () -> {
                    scene.pass().begin(it);
                    Label.around(it, "opaque", () -> scene.pipeline().draw(it));
                    Label.around(it, "glass", () -> scene.pipeline().draw(it));
                    vkCmdEndRenderPass(it);
                }));
        Facts.print("stamps inside", inside);
    }

    private static void secondary(Device device) {
        Scene scene = Scene.create(device);
        Pool pool = new Pool(device);
        Scenarios.frames(
                device,
                it -> Label.around(it, "main", () -> {
                    VkCommandBuffer draws = pool.secondary(
                            scene.pass(), VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, scene.pipeline()::draw);
                    vkCmdBeginRenderPass(it, scene.pass().beginInfo(), VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
                    vkCmdExecuteCommands(it, draws);
                    vkCmdEndRenderPass(it);
                }));
    }
}
