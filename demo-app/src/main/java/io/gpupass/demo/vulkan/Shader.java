package io.gpupass.demo.vulkan;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.util.shaderc.Shaderc.*;
import static org.lwjgl.vulkan.VK10.*;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;

/** A shader module, compiled at start-up from the GLSL under {@code shaders/}. */
public record Shader(long module, int stage) {
    private static final Pattern INCLUDE = Pattern.compile("#include \"(.+)\"");

    /** It is never released, since a new one parses all of GLSL's built-in functions again. */
    private static final long COMPILER = shaderc_compiler_initialize();

    public static Shader compile(Scope scope, String file) {
        return switch (file.substring(file.indexOf('.'))) {
            case ".vert" -> new Shader(module(scope, file, shaderc_vertex_shader), VK_SHADER_STAGE_VERTEX_BIT);
            case ".frag" -> new Shader(module(scope, file, shaderc_fragment_shader), VK_SHADER_STAGE_FRAGMENT_BIT);
            case ".comp" -> new Shader(module(scope, file, shaderc_compute_shader), VK_SHADER_STAGE_COMPUTE_BIT);
            default -> throw new IllegalArgumentException("unknown kind of shader: " + file);
        };
    }

    void describe(MemoryStack stack, VkPipelineShaderStageCreateInfo into) {
        into.sType$Default().stage(stage).module(module).pName(stack.UTF8("main"));
    }

    private static long module(Scope scope, String file, int kind) {
        long options = shaderc_compile_options_initialize();
        // This keeps the file's name in the SPIR-V, which is how a profiler names the pipeline.
        shaderc_compile_options_set_generate_debug_info(options);
        long result = shaderc_compile_into_spv(COMPILER, source(file), kind, file, "main", options);
        try (MemoryStack stack = stackPush()) {
            if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
                throw new Failure("cannot compile " + shaderc_result_get_error_message(result));
            }
            var info = VkShaderModuleCreateInfo.calloc(stack)
                    .sType$Default()
                    .pCode(Objects.requireNonNull(shaderc_result_get_bytes(result)));
            return scope.create(
                    file, (device, out) -> vkCreateShaderModule(device, info, null, out), VK10::vkDestroyShaderModule);
        } finally {
            shaderc_result_release(result);
            shaderc_compile_options_release(options);
        }
    }

    private static String source(String file) {
        try (InputStream in = Objects.requireNonNull(Shader.class.getResourceAsStream("/shaders/" + file), file)) {
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            return INCLUDE.matcher(text).replaceAll(include -> Matcher.quoteReplacement(source(include.group(1))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
