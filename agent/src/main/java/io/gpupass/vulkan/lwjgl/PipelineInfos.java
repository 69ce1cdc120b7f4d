package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Layout.*;
import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.vulkan.driver.PipelineNames;
import io.gpupass.vulkan.driver.ShaderCode;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.EXTGraphicsPipelineLibrary;
import org.lwjgl.vulkan.EXTShaderObject;
import org.lwjgl.vulkan.KHRPipelineLibrary;
import org.lwjgl.vulkan.KHRRayTracingPipeline;
import org.lwjgl.vulkan.VK10;

/** Reads the shaders out of the structs from which the driver has just created modules, pipelines or shader objects. */
final class PipelineInfos {
    private static final int WITH_SHADERS =
            EXTGraphicsPipelineLibrary.VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT
                    | EXTGraphicsPipelineLibrary.VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;

    private PipelineInfos() {}

    static ShaderCode module(long info) {
        return code(
                longAt(info, SHADER_MODULE_CREATE_INFO__P_CODE), longAt(info, SHADER_MODULE_CREATE_INFO__CODE_SIZE));
    }

    /** Notes the object that was made from one of a list of create infos. The first one's type is that of all. */
    static void created(PipelineNames names, long infos, long index, long handle) {
        switch (intAt(infos, 0)) {
            case VK10.VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO ->
                names.pipelineCreated(handle, graphics(names, infos + index * GRAPHICS_PIPELINE_CREATE_INFO__SIZEOF));
            case VK10.VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO -> {
                long info = infos + index * COMPUTE_PIPELINE_CREATE_INFO__SIZEOF;
                names.pipelineCreated(handle, stage(names, info + COMPUTE_PIPELINE_CREATE_INFO__STAGE));
            }
            case KHRRayTracingPipeline.VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR ->
                names.pipelineCreated(
                        handle, rays(names, infos + index * RAY_TRACING_PIPELINE_CREATE_INFO_KHR__SIZEOF));
            case EXTShaderObject.VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT ->
                names.shaderCreated(handle, shader(infos + index * SHADER_CREATE_INFO_EXT__SIZEOF));
            default -> {}
        }
    }

    private static ShaderCode graphics(PipelineNames names, long info) {
        // The stages of a library without shaders are ignored, and may point anywhere.
        long library = Native.chained(
                info, EXTGraphicsPipelineLibrary.VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
        boolean hasStages =
                library == 0 || (intAt(library, GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT__FLAGS) & WITH_SHADERS) != 0;
        int count = hasStages ? intAt(info, GRAPHICS_PIPELINE_CREATE_INFO__STAGE_COUNT) : 0;
        long linked = Native.chained(info, KHRPipelineLibrary.VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
        boolean onlyLinks = library == 0 && intAt(linked, PIPELINE_LIBRARY_CREATE_INFO_KHR__LIBRARY_COUNT) > 0;
        return stages(names, longAt(info, GRAPHICS_PIPELINE_CREATE_INFO__P_STAGES), onlyLinks ? 0 : count)
                .and(libraries(names, linked));
    }

    private static ShaderCode rays(PipelineNames names, long info) {
        return stages(
                        names,
                        longAt(info, RAY_TRACING_PIPELINE_CREATE_INFO_KHR__P_STAGES),
                        intAt(info, RAY_TRACING_PIPELINE_CREATE_INFO_KHR__STAGE_COUNT))
                .and(libraries(names, longAt(info, RAY_TRACING_PIPELINE_CREATE_INFO_KHR__P_LIBRARY_INFO)));
    }

    private static ShaderCode shader(long info) {
        ShaderCode code =
                code(longAt(info, SHADER_CREATE_INFO_EXT__P_CODE), longAt(info, SHADER_CREATE_INFO_EXT__CODE_SIZE));
        return specialized(code, longAt(info, SHADER_CREATE_INFO_EXT__P_SPECIALIZATION_INFO))
                .inStage(intAt(info, SHADER_CREATE_INFO_EXT__STAGE));
    }

    private static ShaderCode libraries(PipelineNames names, long info) {
        ShaderCode all = ShaderCode.NONE;
        for (int i = 0; i < intAt(info, PIPELINE_LIBRARY_CREATE_INFO_KHR__LIBRARY_COUNT); i++) {
            all = all.and(names.codeOfPipeline(
                    Native.element(longAt(info, PIPELINE_LIBRARY_CREATE_INFO_KHR__P_LIBRARIES), i)));
        }
        return all;
    }

    private static ShaderCode stages(PipelineNames names, long stages, int count) {
        ShaderCode all = ShaderCode.NONE;
        for (long i = 0; stages != 0 && i < count; i++) {
            all = all.and(stage(names, stages + i * PIPELINE_SHADER_STAGE_CREATE_INFO__SIZEOF));
        }
        return all;
    }

    /** A stage has a module, or else the create info of one in its chain. */
    private static ShaderCode stage(PipelineNames names, long stage) {
        long module = longAt(stage, PIPELINE_SHADER_STAGE_CREATE_INFO__MODULE);
        ShaderCode code = module != 0
                ? names.codeOfModule(module)
                : module(Native.chained(stage, VK10.VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO));
        return specialized(code, longAt(stage, PIPELINE_SHADER_STAGE_CREATE_INFO__P_SPECIALIZATION_INFO))
                .varied(Native.TEXT.hash(longAt(stage, PIPELINE_SHADER_STAGE_CREATE_INFO__P_NAME)))
                .inStage(intAt(stage, PIPELINE_SHADER_STAGE_CREATE_INFO__STAGE));
    }

    /** Only the bytes that an entry names are read, because the padding between them may differ from run to run. */
    private static ShaderCode specialized(ShaderCode code, long info) {
        ShaderCode variant = code;
        long entry = longAt(info, SPECIALIZATION_INFO__P_MAP_ENTRIES);
        long data = longAt(info, SPECIALIZATION_INFO__P_DATA);
        for (int i = 0; data != 0 && i < intAt(info, SPECIALIZATION_INFO__MAP_ENTRY_COUNT); i++) {
            long offset = Integer.toUnsignedLong(intAt(entry, SPECIALIZATION_MAP_ENTRY__OFFSET));
            long size = Math.min(
                    longAt(entry, SPECIALIZATION_MAP_ENTRY__SIZE),
                    longAt(info, SPECIALIZATION_INFO__DATA_SIZE) - offset);
            variant = variant.varied(code(data + offset, size).hash());
            entry += SPECIALIZATION_MAP_ENTRY__SIZEOF;
        }
        return variant;
    }

    private static ShaderCode code(long address, long sizeBytes) {
        return address == 0 || sizeBytes <= 0 || sizeBytes > Integer.MAX_VALUE
                ? ShaderCode.NONE
                : ShaderCode.of(MemoryUtil.memByteBuffer(address, (int) sizeBytes));
    }
}
