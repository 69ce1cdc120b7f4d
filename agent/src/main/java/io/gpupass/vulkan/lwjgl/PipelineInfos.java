package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.boot.Hook;
import io.gpupass.memory.ObjectKind;
import io.gpupass.vulkan.driver.DeviceDraws;
import io.gpupass.vulkan.driver.PipelineNames;
import io.gpupass.vulkan.driver.ShaderCode;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.CustomBuffer;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.EXTGraphicsPipelineLibrary;
import org.lwjgl.vulkan.EXTShaderObject;
import org.lwjgl.vulkan.KHRDeferredHostOperations;
import org.lwjgl.vulkan.KHRPipelineLibrary;
import org.lwjgl.vulkan.KHRRayTracingPipeline;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkComputePipelineCreateInfo;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkSpecializationInfo;
import org.lwjgl.vulkan.VkSpecializationMapEntry;

/** Reads the shaders out of the structs from which the driver has just created modules, pipelines or shader objects. */
record PipelineInfos(PipelineNames names) {
    private static final int WITH_SHADERS =
            EXTGraphicsPipelineLibrary.VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT
                    | EXTGraphicsPipelineLibrary.VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT;
    private static final StructArray GRAPHICS_STAGES = new StructArray(
            VkGraphicsPipelineCreateInfo.STAGECOUNT,
            VkGraphicsPipelineCreateInfo.PSTAGES,
            VkPipelineShaderStageCreateInfo.SIZEOF);
    private static final StructArray CONSTANTS = new StructArray(
            VkSpecializationInfo.MAPENTRYCOUNT, VkSpecializationInfo.PMAPENTRIES, VkSpecializationMapEntry.SIZEOF);

    /**
     * Tells those that follow them of the pipelines or shader objects that one call has made. Some may have been made
     * although it failed, and the others are null. The overloads with an array have the objects (device, pCreateInfos,
     * pAllocator, handles).
     */
    static void compiled(HostDevice device, @Nullable Object self, long count, long infos, long handles, int result) {
        // The handles of a deferred operation are not written yet.
        if (result == Hook.THROWN || result == KHRDeferredHostOperations.VK_OPERATION_DEFERRED_KHR) {
            return;
        }
        DeviceDraws draws = device.capture().context.draws;
        CustomBuffer<?> list = self instanceof Object[] objects ? (CustomBuffer<?>) objects[1] : null;
        long first = list != null ? list.address() : infos;
        for (int i = 0; i < (list != null ? list.remaining() : count); i++) {
            long handle = self instanceof Object[] objects ? ((long[]) objects[3])[i] : Native.element(handles, i);
            boolean isShader = intAt(first, 0) == EXTShaderObject.VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT;
            ShaderCode code = draws == null || handle == 0 ? null : new PipelineInfos(draws.names).codeOf(first, i);
            if (draws != null && code != null) {
                draws.names.created(isShader ? PipelineNames.SHADER : PipelineNames.PIPELINE, handle, code);
            }
            if (device.memory() != null && handle != 0 && !isShader) {
                device.memory().handles.made(ObjectKind.PIPELINE, handle, 0, false);
            }
        }
    }

    /** Reads one of a list of create infos. The first one's type is that of all. */
    private @Nullable ShaderCode codeOf(long infos, long index) {
        return switch (intAt(infos, 0)) {
            case VK10.VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO ->
                graphics(infos + index * VkGraphicsPipelineCreateInfo.SIZEOF);
            case VK10.VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO ->
                stage(infos + index * VkComputePipelineCreateInfo.SIZEOF + VkComputePipelineCreateInfo.STAGE);
            case KHRRayTracingPipeline.VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR ->
                rays(infos + index * Layout.RAY_TRACING_PIPELINE_CREATE_INFO_KHR__SIZEOF);
            case EXTShaderObject.VK_STRUCTURE_TYPE_SHADER_CREATE_INFO_EXT ->
                shader(infos + index * Layout.SHADER_CREATE_INFO_EXT__SIZEOF);
            default -> null;
        };
    }

    private ShaderCode graphics(long info) {
        long library = Native.chained(
                info, EXTGraphicsPipelineLibrary.VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
        long linked = Native.chained(info, KHRPipelineLibrary.VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
        // A library without shaders, and a pipeline that only links, ignore their stages, which may point anywhere.
        boolean hasStages = library == 0
                ? Layout.LIBRARIES.count(linked) == 0
                : (intAt(library, Layout.GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT__FLAGS) & WITH_SHADERS) != 0;
        return pipeline(hasStages ? info : 0, GRAPHICS_STAGES, linked);
    }

    private ShaderCode rays(long info) {
        return pipeline(
                info, Layout.RAY_STAGES, longAt(info, Layout.RAY_TRACING_PIPELINE_CREATE_INFO_KHR__P_LIBRARY_INFO));
    }

    private ShaderCode pipeline(long info, StructArray stages, long linked) {
        ShaderCode own = ShaderCode.NONE;
        for (int i = 0; i < stages.count(info); i++) {
            own = own.and(stage(stages.at(info, i)));
        }
        for (int i = 0; i < Layout.LIBRARIES.count(linked); i++) {
            own = own.and(names.codeOfPipeline(Layout.LIBRARIES.get(linked, i)));
        }
        return own;
    }

    /** A stage has a module, or else the create info of one in its chain. */
    private ShaderCode stage(long stage) {
        long module = VkPipelineShaderStageCreateInfo.nmodule(stage);
        ShaderCode code = module != 0
                ? names.codeOfModule(module)
                : module(Native.chained(stage, VK10.VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO));
        return specialized(code, longAt(stage, VkPipelineShaderStageCreateInfo.PSPECIALIZATIONINFO))
                .varied(Native.TEXT.hash(longAt(stage, VkPipelineShaderStageCreateInfo.PNAME)))
                .inStage(VkPipelineShaderStageCreateInfo.nstage(stage));
    }

    static ShaderCode module(long info) {
        return code(longAt(info, VkShaderModuleCreateInfo.PCODE), longAt(info, VkShaderModuleCreateInfo.CODESIZE));
    }

    private static ShaderCode shader(long info) {
        long sizeBytes = longAt(info, Layout.SHADER_CREATE_INFO_EXT__CODE_SIZE);
        ShaderCode code = code(longAt(info, Layout.SHADER_CREATE_INFO_EXT__P_CODE), sizeBytes);
        return specialized(code, longAt(info, Layout.SHADER_CREATE_INFO_EXT__P_SPECIALIZATION_INFO))
                .inStage(intAt(info, Layout.SHADER_CREATE_INFO_EXT__STAGE));
    }

    /** Only the bytes that an entry names are read, because the padding between them may differ from run to run. */
    private static ShaderCode specialized(ShaderCode code, long info) {
        ShaderCode variant = code;
        long data = longAt(info, VkSpecializationInfo.PDATA);
        for (int i = 0; data != 0 && i < CONSTANTS.count(info); i++) {
            long entry = CONSTANTS.at(info, i);
            long offset = Integer.toUnsignedLong(VkSpecializationMapEntry.noffset(entry));
            long size = Math.min(VkSpecializationMapEntry.nsize(entry), VkSpecializationInfo.ndataSize(info) - offset);
            variant = variant.varied(code(data + offset, size).hash());
        }
        return variant;
    }

    private static ShaderCode code(long address, long sizeBytes) {
        return address == 0 || sizeBytes <= 0 || sizeBytes > Integer.MAX_VALUE
                ? ShaderCode.NONE
                : ShaderCode.of(MemoryUtil.memByteBuffer(address, (int) sizeBytes));
    }
}
