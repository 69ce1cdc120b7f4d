package io.gpupass.it.hosts;

import static org.lwjgl.vulkan.VK10.VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
import static org.lwjgl.vulkan.VK10.vkCmdExecuteCommands;

import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Label;
import io.gpupass.it.kit.Pool;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.JNI;
import org.lwjgl.vulkan.VKCapabilitiesDevice;
import org.lwjgl.vulkan.VkCommandBuffer;

/** Records some commands as a native library would, into a buffer that is begun and ended through LWJGL. */
public final class NativeCommands {
    private static final int SIMULTANEOUS = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT;

    private NativeCommands() {}

    public static void main(String[] args) {
        Scenarios scenarios = new Scenarios(args, Setup.vulkan13());
        scenarios.run("pass", NativeCommands::pass);
        scenarios.run("execute", NativeCommands::execute);
    }

    /** After a dispatch, a render pass is begun natively, and its secondaries are executed through LWJGL. */
    private static void pass(Device device) {
        VKCapabilitiesDevice driver = device.vk().getCapabilities();
        Compute counter = Compute.counter(device);
        Scene scene = Scene.create(device);
        VkCommandBuffer draws = new Pool(device).secondary(scene.pass(), SIMULTANEOUS, scene.pipeline()::draw);
        Scenarios.frames(device, it -> {
            Label.around(it, "before", () -> {
                device.barrier(it);
                counter.dispatch(it, 1);
                long begin = scene.pass().beginInfo().address();
                JNI.callPPV(
                        it.address(),
                        begin,
                        VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS,
                        driver.vkCmdBeginRenderPass);
                vkCmdExecuteCommands(it, draws);
                vkCmdExecuteCommands(it, draws);
                JNI.callPV(it.address(), driver.vkCmdEndRenderPass);
            });
            device.barrier(it);
            Label.around(it, "after", () -> counter.dispatch(it, 1));
        });
        counter.requireGroups(2L * Scenarios.FRAMES);
    }

    /** Between two dispatches, a secondary is executed natively. */
    private static void execute(Device device) {
        Compute counter = Compute.counter(device);
        PointerBuffer barrier =
                device.arena().pointers(new Pool(device).secondary(null, SIMULTANEOUS, device::barrier));
        Scenarios.frames(
                device,
                it -> Label.around(it, "count", () -> {
                    device.barrier(it);
                    counter.dispatch(it, 1);
                    JNI.callPPV(it.address(), 1, barrier.address(), device.vk().getCapabilities().vkCmdExecuteCommands);
                    counter.dispatch(it, 2);
                }));
        counter.requireGroups(3L * Scenarios.FRAMES);
    }
}
