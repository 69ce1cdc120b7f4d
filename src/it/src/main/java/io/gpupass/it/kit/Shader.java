package io.gpupass.it.kit;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK10.*;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.lwjgl.BufferUtils;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;

/** The SPIR-V of one stage, from {@link Glsl} or from a resource. */
public record Shader(int stageBit, ByteBuffer code) {
    /** Loads SPIR-V that the build made, for a program that must not start a compiler. */
    public static Shader load(int stageBit, Class<?> beside, String resource) {
        try (InputStream in = requireNonNull(beside.getResourceAsStream(resource), resource)) {
            return copyOf(stageBit, ByteBuffer.wrap(in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Shader copyOf(int stageBit, ByteBuffer code) {
        return new Shader(
                stageBit,
                BufferUtils.createByteBuffer(code.remaining()).put(code).flip());
    }

    /** Creates a module and fills in one stage of a pipeline with it. */
    public void fill(Device device, VkPipelineShaderStageCreateInfo stage) {
        try (MemoryStack stack = stackPush()) {
            VkShaderModuleCreateInfo info =
                    VkShaderModuleCreateInfo.calloc(stack).sType$Default().pCode(code);
            long module = device.own(
                    Vk.create(out -> vkCreateShaderModule(device.vk(), info, null, out)),
                    it -> vkDestroyShaderModule(device.vk(), it, null));
            stage.sType$Default()
                    .stage(stageBit)
                    .module(module)
                    .pName(device.arena().UTF8("main"));
        }
    }
}
