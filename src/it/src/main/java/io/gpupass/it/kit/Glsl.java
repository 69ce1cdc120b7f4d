package io.gpupass.it.kit;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.shaderc.Shaderc.*;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRRayTracingPipeline;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;

/** Compiles GLSL to pipeline stages. */
public final class Glsl {
    private Glsl() {}

    /** Fills in one stage; the source comes without its version line. */
    public static void stage(Device device, VkPipelineShaderStageCreateInfo stage, int stageBit, String source) {
        int kind = switch (stageBit) {
            case VK_SHADER_STAGE_VERTEX_BIT -> shaderc_vertex_shader;
            case VK_SHADER_STAGE_FRAGMENT_BIT -> shaderc_fragment_shader;
            case VK_SHADER_STAGE_COMPUTE_BIT -> shaderc_compute_shader;
            case KHRRayTracingPipeline.VK_SHADER_STAGE_RAYGEN_BIT_KHR -> shaderc_raygen_shader;
            default -> throw new IllegalArgumentException("No shader kind for stage " + stageBit);
        };
        long compiler = shaderc_compiler_initialize();
        long options = shaderc_compile_options_initialize();
        if (kind == shaderc_raygen_shader) {
            shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
        }
        long result = shaderc_compile_into_spv(compiler, "#version 460\n" + source, kind, "shader", "main", options);
        try (MemoryStack stack = stackPush()) {
            if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
                throw new IllegalArgumentException(shaderc_result_get_error_message(result));
            }
            VkShaderModuleCreateInfo info = VkShaderModuleCreateInfo.calloc(stack)
                    .sType$Default()
                    .pCode(requireNonNull(shaderc_result_get_bytes(result)));
            long module = device.own(
                    Vk.create(out -> vkCreateShaderModule(device.vk(), info, null, out)),
                    it -> vkDestroyShaderModule(device.vk(), it, null));
            stage.sType$Default()
                    .stage(stageBit)
                    .module(module)
                    .pName(device.arena().UTF8("main"));
        } finally {
            shaderc_result_release(result);
            shaderc_compile_options_release(options);
            shaderc_compiler_release(compiler);
        }
    }
}
