package io.gpupass.it.kit;

import static java.util.Objects.requireNonNull;
import static org.lwjgl.util.shaderc.Shaderc.*;
import static org.lwjgl.vulkan.VK13.*;

import org.lwjgl.vulkan.EXTMeshShader;
import org.lwjgl.vulkan.KHRRayTracingPipeline;

/** Compiles GLSL to SPIR-V. */
public final class Glsl {
    /** It is never released, since a new one parses all of GLSL's built-in functions again. Any thread may use it. */
    private static final long COMPILER = shaderc_compiler_initialize();

    private Glsl() {}

    /** The source comes without its version line. */
    public static Shader compile(int stageBit, String source) {
        return compile(stageBit, source, "");
    }

    /** With a file name, the SPIR-V has debug information that names the file. */
    public static Shader compile(int stageBit, String source, String file) {
        int kind = switch (stageBit) {
            case VK_SHADER_STAGE_VERTEX_BIT -> shaderc_vertex_shader;
            case VK_SHADER_STAGE_FRAGMENT_BIT -> shaderc_fragment_shader;
            case VK_SHADER_STAGE_COMPUTE_BIT -> shaderc_compute_shader;
            case KHRRayTracingPipeline.VK_SHADER_STAGE_RAYGEN_BIT_KHR -> shaderc_raygen_shader;
            case EXTMeshShader.VK_SHADER_STAGE_MESH_BIT_EXT -> shaderc_mesh_shader;
            default -> throw new IllegalArgumentException("No shader kind for stage " + stageBit);
        };
        long options = shaderc_compile_options_initialize();
        if (!file.isEmpty()) {
            shaderc_compile_options_set_generate_debug_info(options);
        }
        if (kind == shaderc_raygen_shader || kind == shaderc_mesh_shader) {
            shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
        }
        long result = shaderc_compile_into_spv(
                COMPILER, "#version 460\n" + source, kind, file.isEmpty() ? "shader" : file, "main", options);
        try {
            if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
                throw new IllegalArgumentException(shaderc_result_get_error_message(result));
            }
            return Shader.copyOf(stageBit, requireNonNull(shaderc_result_get_bytes(result)));
        } finally {
            shaderc_result_release(result);
            shaderc_compile_options_release(options);
        }
    }
}
