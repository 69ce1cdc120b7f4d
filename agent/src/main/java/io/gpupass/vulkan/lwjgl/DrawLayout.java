package io.gpupass.vulkan.lwjgl;

/** The part of {@link Layout} that only {@code draws=on} needs. */
final class DrawLayout {
    static final int SUBPASS_DESCRIPTION_2__SIZEOF = 88;
    static final int COMMAND_BUFFER_BEGIN_INFO__P_INHERITANCE_INFO = 24;
    static final int COMMAND_BUFFER_INHERITANCE_RENDERING_INFO__VIEW_MASK = 20;
    static final int SHADER_MODULE_CREATE_INFO__CODE_SIZE = 24;
    static final int SHADER_MODULE_CREATE_INFO__P_CODE = 32;
    static final int GRAPHICS_PIPELINE_CREATE_INFO__SIZEOF = 144;
    static final int GRAPHICS_PIPELINE_CREATE_INFO__STAGE_COUNT = 20;
    static final int GRAPHICS_PIPELINE_CREATE_INFO__P_STAGES = 24;
    static final int COMPUTE_PIPELINE_CREATE_INFO__SIZEOF = 96;
    static final int COMPUTE_PIPELINE_CREATE_INFO__STAGE = 24;
    static final int RAY_TRACING_PIPELINE_CREATE_INFO_KHR__SIZEOF = 104;
    static final int RAY_TRACING_PIPELINE_CREATE_INFO_KHR__STAGE_COUNT = 20;
    static final int RAY_TRACING_PIPELINE_CREATE_INFO_KHR__P_STAGES = 24;
    static final int RAY_TRACING_PIPELINE_CREATE_INFO_KHR__P_LIBRARY_INFO = 56;
    static final int SHADER_CREATE_INFO_EXT__SIZEOF = 96;
    static final int SHADER_CREATE_INFO_EXT__STAGE = 20;
    static final int SHADER_CREATE_INFO_EXT__CODE_SIZE = 32;
    static final int SHADER_CREATE_INFO_EXT__P_CODE = 40;
    static final int SHADER_CREATE_INFO_EXT__P_SPECIALIZATION_INFO = 88;
    static final int GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT__FLAGS = 16;
    static final int PIPELINE_LIBRARY_CREATE_INFO_KHR__LIBRARY_COUNT = 16;
    static final int PIPELINE_LIBRARY_CREATE_INFO_KHR__P_LIBRARIES = 24;
    static final int PIPELINE_SHADER_STAGE_CREATE_INFO__SIZEOF = 48;
    static final int PIPELINE_SHADER_STAGE_CREATE_INFO__STAGE = 20;
    static final int PIPELINE_SHADER_STAGE_CREATE_INFO__MODULE = 24;
    static final int PIPELINE_SHADER_STAGE_CREATE_INFO__P_NAME = 32;
    static final int PIPELINE_SHADER_STAGE_CREATE_INFO__P_SPECIALIZATION_INFO = 40;
    static final int SPECIALIZATION_INFO__MAP_ENTRY_COUNT = 0;
    static final int SPECIALIZATION_INFO__P_MAP_ENTRIES = 8;
    static final int SPECIALIZATION_INFO__DATA_SIZE = 16;
    static final int SPECIALIZATION_INFO__P_DATA = 24;
    static final int SPECIALIZATION_MAP_ENTRY__SIZEOF = 16;
    static final int SPECIALIZATION_MAP_ENTRY__OFFSET = 4;
    static final int SPECIALIZATION_MAP_ENTRY__SIZE = 8;

    private DrawLayout() {}
}
