package io.gpupass.it.kit;

import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;

/** A compute pipeline on one storage buffer. */
public record Compute(long handle, Binding binding, Buffer buffer) {
    public static final int GROUP_SIZE = 64;

    private static final String COUNT = """
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { uint count; };
            void main() { atomicAdd(count, 1u); }
            """;

    /** A kernel that counts its invocations, so that a host can check that all its work ran, and ran once. */
    public static Compute counter(Device device) {
        return create(device, Buffer.create(device, Integer.BYTES), COUNT);
    }

    public static Compute create(Device device, Buffer buffer, String source) {
        return create(device, buffer, Glsl.compile(VK_SHADER_STAGE_COMPUTE_BIT, source), 0);
    }

    /** A counter for {@code vkCmdDispatchBase}; needs Vulkan 1.1. */
    public static Compute counterWithBase(Device device) {
        return create(
                device,
                Buffer.create(device, Integer.BYTES),
                Glsl.compile(VK_SHADER_STAGE_COMPUTE_BIT, COUNT),
                VK_PIPELINE_CREATE_DISPATCH_BASE_BIT);
    }

    public static Compute create(Device device, Buffer buffer, Shader shader, int flags) {
        Binding binding = Binding.create(device, buffer, VK_SHADER_STAGE_COMPUTE_BIT);
        VkComputePipelineCreateInfo.Buffer info = VkComputePipelineCreateInfo.calloc(1, device.arena())
                .sType$Default()
                .flags(flags)
                .layout(binding.layout());
        shader.fill(device, info.stage());
        long handle = Vk.create(out -> vkCreateComputePipelines(device.vk(), VK_NULL_HANDLE, info, null, out));
        return new Compute(device.own(handle, it -> vkDestroyPipeline(device.vk(), it, null)), binding, buffer);
    }

    public void bind(VkCommandBuffer commands) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, handle);
        binding.bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
    }

    public void dispatch(VkCommandBuffer commands, int groups) {
        bind(commands);
        vkCmdDispatch(commands, groups, 1, 1);
    }

    /** Fails unless a counter has run exactly this many workgroups. */
    public void requireGroups(long groups) {
        long counted = Integer.toUnsignedLong(buffer.bytes().getInt(0));
        if (counted != groups * GROUP_SIZE) {
            throw new IllegalStateException("Counted " + counted + " invocations, not " + groups * GROUP_SIZE);
        }
    }
}
