package io.gpupass.vulkan.lwjgl;

/**
 * Sizes and offsets on 64-bit platforms, as {@code STRUCT__MEMBER}, of the Vulkan structs that some versions of LWJGL lack
 * or call by another name, and of a few that need not be loaded for one number. A test holds them to the newest LWJGL's.
 */
final class Layout {
    static final StructArray SUBMIT_2_WAITS = new StructArray(20, 24, 48);
    static final StructArray SUBMIT_2_BUFFERS = new StructArray(32, 40, 32);
    static final StructArray SUBMIT_2_SIGNALS = new StructArray(48, 56, 48);
    static final StructArray TIMELINE_WAITS = new StructArray(16, 24);
    static final StructArray TIMELINE_SIGNALS = new StructArray(32, 40);
    static final StructArray IMAGELESS_ATTACHMENTS = new StructArray(16, 24);
    static final StructArray COLOR_ATTACHMENTS = new StructArray(44, 48, 72);
    static final StructArray VIEW_MASKS = new StructArray(16, 24, 4);
    static final StructArray SUBPASSES_2 = new StructArray(32, 40, 88);

    static final int BASE_IN_STRUCTURE__P_NEXT = 8;
    static final int SUBMIT_INFO_2__SIZEOF = 64;
    static final int SEMAPHORE_SUBMIT_INFO__SEMAPHORE = 16;
    static final int SEMAPHORE_SUBMIT_INFO__VALUE = 24;
    static final int SEMAPHORE_SUBMIT_INFO__STAGE_MASK = 32;
    static final int FRAME_BOUNDARY_EXT__FLAGS = 16;
    static final int SUBPASS_BEGIN_INFO__CONTENTS = 16;
    static final int SUBPASS_DESCRIPTION_2__VIEW_MASK = 24;
    static final int RENDERING_INFO__FLAGS = 16;
    static final int RENDERING_INFO__RENDER_AREA = 20;
    static final int RENDERING_INFO__VIEW_MASK = 40;
    static final int RENDERING_INFO__P_DEPTH_ATTACHMENT = 56;
    static final int RENDERING_INFO__P_STENCIL_ATTACHMENT = 64;
    static final int RENDERING_ATTACHMENT_INFO__IMAGE_VIEW = 16;
    static final int COMMAND_BUFFER_INHERITANCE_RENDERING_INFO__VIEW_MASK = 20;
    static final int RECT_2D__EXTENT = 8;
    static final int EXTENT_2D__HEIGHT = 4;
    static final int DEBUG_UTILS_LABEL_EXT__P_LABEL_NAME = 16;

    static final int APPLICATION_INFO__API_VERSION = 44;
    static final int DEVICE_GROUP_DEVICE_CREATE_INFO__PHYSICAL_DEVICE_COUNT = 16;
    static final int PHYSICAL_DEVICE_FEATURES_2__SIZEOF = 240;
    static final int PHYSICAL_DEVICE_FEATURES_2__FEATURES = 16;
    static final int PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR__EVENTS = 20;
    static final int PHYSICAL_DEVICE_VULKAN_12_FEATURES__SIZEOF = 208;
    static final int PHYSICAL_DEVICE_VULKAN_12_FEATURES__HOST_QUERY_RESET = 160;
    static final int PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES__SIZEOF = 24;
    static final int PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES__HOST_QUERY_RESET = 16;
    static final int PHYSICAL_DEVICE_DRIVER_PROPERTIES__SIZEOF = 536;
    static final int PHYSICAL_DEVICE_DRIVER_PROPERTIES__DRIVERID = 16;
    static final int CALIBRATED_TIMESTAMP_INFO_KHR__SIZEOF = 24;

    // Only the counting of calls needs these.
    static final StructArray BUFFER_REGIONS = new StructArray(32, 40, 40);
    static final StructArray IMAGE_REGIONS = new StructArray(36, 40, 72);
    static final int COPY_BUFFER_INFO_2__DST_BUFFER = 24;
    static final int COPY_BUFFER_TO_IMAGE_INFO_2__DST_IMAGE = 24;
    static final int BUFFER_COPY_2__SRC_OFFSET = 16;
    static final int IMAGE_SUBRESOURCE_LAYERS__LAYER_COUNT = 12;
    static final int EXTENT_3D__DEPTH = 8;

    // Only draws=on needs the rest.
    static final StructArray RAY_STAGES = new StructArray(20, 24, 48);
    static final StructArray LIBRARIES = new StructArray(16, 24);
    static final int RAY_TRACING_PIPELINE_CREATE_INFO_KHR__SIZEOF = 104;
    static final int RAY_TRACING_PIPELINE_CREATE_INFO_KHR__P_LIBRARY_INFO = 56;
    static final int SHADER_CREATE_INFO_EXT__SIZEOF = 96;
    static final int SHADER_CREATE_INFO_EXT__STAGE = 20;
    static final int SHADER_CREATE_INFO_EXT__CODE_SIZE = 32;
    static final int SHADER_CREATE_INFO_EXT__P_CODE = 40;
    static final int SHADER_CREATE_INFO_EXT__P_SPECIALIZATION_INFO = 88;
    static final int GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT__FLAGS = 16;

    private Layout() {}
}
