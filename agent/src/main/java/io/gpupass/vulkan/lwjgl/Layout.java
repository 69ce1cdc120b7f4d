package io.gpupass.vulkan.lwjgl;

/** Sizes and offsets of Vulkan structs on 64-bit platforms, as {@code STRUCT__MEMBER}. A test holds them to LWJGL's. */
final class Layout {
    static final int SUBMIT_INFO__SIZEOF = 72;
    static final int SUBMIT_INFO__COMMAND_BUFFER_COUNT = 40;
    static final int SUBMIT_INFO__P_COMMAND_BUFFERS = 48;
    static final int SUBMIT_INFO__SIGNAL_SEMAPHORE_COUNT = 56;
    static final int SUBMIT_INFO_2__SIZEOF = 64;
    static final int SUBMIT_INFO_2__COMMAND_BUFFER_INFO_COUNT = 32;
    static final int SUBMIT_INFO_2__P_COMMAND_BUFFER_INFOS = 40;
    static final int SUBMIT_INFO_2__SIGNAL_SEMAPHORE_INFO_COUNT = 48;
    static final int COMMAND_BUFFER_SUBMIT_INFO__SIZEOF = 32;
    static final int COMMAND_BUFFER_SUBMIT_INFO__COMMAND_BUFFER = 16;
    static final int BIND_SPARSE_INFO__SIZEOF = 96;
    static final int PRESENT_INFO_KHR__SWAPCHAIN_COUNT = 32;
    static final int PRESENT_INFO_KHR__P_SWAPCHAINS = 40;
    static final int FRAME_BOUNDARY_EXT__FLAGS = 16;
    static final int SWAPCHAIN_CREATE_INFO_KHR__OLD_SWAPCHAIN = 96;

    static final int COMMAND_BUFFER_BEGIN_INFO__FLAGS = 16;
    static final int RENDER_PASS_BEGIN_INFO__RENDER_PASS = 16;
    static final int RENDER_PASS_BEGIN_INFO__FRAMEBUFFER = 24;
    static final int RENDER_PASS_ATTACHMENT_BEGIN_INFO__ATTACHMENT_COUNT = 16;
    static final int RENDER_PASS_ATTACHMENT_BEGIN_INFO__P_ATTACHMENTS = 24;
    static final int SUBPASS_BEGIN_INFO__CONTENTS = 16;
    static final int RENDERING_INFO__FLAGS = 16;
    static final int RENDERING_INFO__RENDER_AREA = 20;
    static final int RENDERING_INFO__VIEW_MASK = 40;
    static final int RENDERING_INFO__COLOR_ATTACHMENT_COUNT = 44;
    static final int RENDERING_INFO__P_COLOR_ATTACHMENTS = 48;
    static final int RENDERING_INFO__P_DEPTH_ATTACHMENT = 56;
    static final int RENDERING_INFO__P_STENCIL_ATTACHMENT = 64;
    static final int RENDERING_ATTACHMENT_INFO__SIZEOF = 72;
    static final int RENDERING_ATTACHMENT_INFO__IMAGE_VIEW = 16;
    static final int RENDERING_ATTACHMENT_INFO__LOAD_OP = 44;
    static final int RECT_2D__EXTENT = 8;
    static final int EXTENT_2D__HEIGHT = 4;
    static final int DEBUG_UTILS_LABEL_EXT__P_LABEL_NAME = 16;
    static final int DEBUG_UTILS_OBJECT_NAME_INFO_EXT__OBJECT_TYPE = 16;
    static final int DEBUG_UTILS_OBJECT_NAME_INFO_EXT__OBJECT_HANDLE = 24;
    static final int DEBUG_UTILS_OBJECT_NAME_INFO_EXT__P_OBJECT_NAME = 32;

    static final int DEVICE_QUEUE_INFO_2__FLAGS = 16;
    static final int DEVICE_QUEUE_INFO_2__QUEUE_FAMILY_INDEX = 20;
    static final int COMMAND_POOL_CREATE_INFO__FLAGS = 16;
    static final int COMMAND_POOL_CREATE_INFO__QUEUE_FAMILY_INDEX = 20;
    static final int COMMAND_BUFFER_ALLOCATE_INFO__COMMAND_POOL = 16;
    static final int COMMAND_BUFFER_ALLOCATE_INFO__LEVEL = 24;
    static final int COMMAND_BUFFER_ALLOCATE_INFO__COMMAND_BUFFER_COUNT = 28;
    static final int QUERY_POOL_CREATE_INFO__QUERY_TYPE = 20;
    static final int IMAGE_VIEW_CREATE_INFO__IMAGE = 24;
    static final int IMAGE_VIEW_CREATE_INFO__FORMAT = 36;
    static final int FRAMEBUFFER_CREATE_INFO__FLAGS = 16;
    static final int FRAMEBUFFER_CREATE_INFO__ATTACHMENT_COUNT = 32;
    static final int FRAMEBUFFER_CREATE_INFO__P_ATTACHMENTS = 40;
    static final int FRAMEBUFFER_CREATE_INFO__WIDTH = 48;
    static final int FRAMEBUFFER_CREATE_INFO__HEIGHT = 52;
    static final int RENDER_PASS_CREATE_INFO__SUBPASS_COUNT = 32;
    static final int RENDER_PASS_CREATE_INFO_2__SUBPASS_COUNT = 32;
    static final int RENDER_PASS_CREATE_INFO_2__P_SUBPASSES = 40;
    static final int SUBPASS_DESCRIPTION_2__VIEW_MASK = 24;
    static final int RENDER_PASS_MULTIVIEW_CREATE_INFO__SUBPASS_COUNT = 16;
    static final int RENDER_PASS_MULTIVIEW_CREATE_INFO__P_VIEW_MASKS = 24;

    static final int DEVICE_CREATE_INFO__SIZEOF = 72;
    static final int DEVICE_CREATE_INFO__ENABLED_EXTENSION_COUNT = 48;
    static final int DEVICE_CREATE_INFO__PP_ENABLED_EXTENSION_NAMES = 56;
    static final int DEVICE_CREATE_INFO__P_ENABLED_FEATURES = 64;
    static final int DEVICE_GROUP_DEVICE_CREATE_INFO__PHYSICAL_DEVICE_COUNT = 16;
    static final int PHYSICAL_DEVICE_FEATURES__SIZEOF = 220;
    static final int PHYSICAL_DEVICE_FEATURES__PIPELINE_STATISTICS_QUERY = 96;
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
    static final int BASE_IN_STRUCTURE__P_NEXT = 8;

    private Layout() {}
}
