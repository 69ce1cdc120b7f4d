package io.gpupass.bench.workload;

import static org.lwjgl.vulkan.VK10.*;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.LongBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.*;

/** Loads the SPIR-V that the build made. */
record Shaders(VkDevice vk, Scope scope, MemoryStack stack) {
    void load(VkPipelineShaderStageCreateInfo into, int stage, String name) {
        try (InputStream in = Objects.requireNonNull(Shaders.class.getResourceAsStream(name + ".spv"), name)) {
            byte[] code = in.readAllBytes();
            var info = VkShaderModuleCreateInfo.calloc(stack)
                    .sType$Default()
                    .pCode(stack.malloc(Integer.BYTES, code.length).put(code).flip());
            long module = scope.create(
                    out -> vkCreateShaderModule(vk, info, null, out), it -> vkDestroyShaderModule(vk, it, null));
            into.sType$Default().stage(stage).module(module).pName(stack.UTF8("main"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A layout whose one push constant is the loop count. */
    long layout(int stage, @Nullable LongBuffer sets) {
        var info = VkPipelineLayoutCreateInfo.calloc(stack)
                .sType$Default()
                .pSetLayouts(sets)
                .pPushConstantRanges(
                        VkPushConstantRange.calloc(1, stack).stageFlags(stage).size(Integer.BYTES));
        return scope.create(
                out -> vkCreatePipelineLayout(vk, info, null, out), it -> vkDestroyPipelineLayout(vk, it, null));
    }
}
