package io.gpupass.it.rules;

import static org.lwjgl.vulkan.VK10.vkCmdEndRenderPass;

import io.gpupass.it.kit.Compute;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.rules.Things.Mesh;
import org.lwjgl.vulkan.VkCommandBuffer;

/** A frame in which each draw has a method of its own, named after where it stands among the calls of {@link #bind}. */
record Tagged(Device device, Scene scene, Compute kernel) {
    void frame(VkCommandBuffer commands) {
        scene.pass().begin(commands);
        beforeAnyTag(commands);
        bind(new Mesh("water"));
        afterATag(commands);
        furtherOn(commands);
        bind(new Mesh(null));
        afterANull(commands);
        bind(new Mesh("sky"));
        afterTheNextTag(commands);
        device.once(device::barrier);
        afterAnotherBuffer(commands);
        vkCmdEndRenderPass(commands);

        scene.pass().begin(commands);
        inTheNextPass(commands);
        vkCmdEndRenderPass(commands);

        bind(new Mesh("particles"));
        inADispatch(commands);
        scene.pass().begin(commands);
        afterTheDispatch(commands);
        vkCmdEndRenderPass(commands);

        device.barrier(commands);
        kernel.dispatch(commands, 1);
        bind(new Mesh("hud"));
        scene.pass().begin(commands);
        taggedBeforeItsPass(commands);
        vkCmdEndRenderPass(commands);
    }

    @SuppressWarnings("UnusedVariable") // The agent reads it.
    static void bind(Mesh mesh) {}

    private void beforeAnyTag(VkCommandBuffer commands) {
        scene.pipeline().draw(commands);
    }

    private void afterATag(VkCommandBuffer commands) {
        scene.pipeline().draw(commands);
    }

    private void furtherOn(VkCommandBuffer commands) {
        scene.pipeline().draw(commands);
    }

    private void afterANull(VkCommandBuffer commands) {
        scene.pipeline().draw(commands);
    }

    private void afterTheNextTag(VkCommandBuffer commands) {
        scene.pipeline().draw(commands);
    }

    private void afterAnotherBuffer(VkCommandBuffer commands) {
        scene.pipeline().draw(commands);
    }

    private void inTheNextPass(VkCommandBuffer commands) {
        scene.pipeline().draw(commands);
    }

    private void inADispatch(VkCommandBuffer commands) {
        device.barrier(commands);
        kernel.dispatch(commands, 1);
    }

    private void afterTheDispatch(VkCommandBuffer commands) {
        scene.pipeline().draw(commands);
    }

    private void taggedBeforeItsPass(VkCommandBuffer commands) {
        scene.pipeline().draw(commands);
    }
}
