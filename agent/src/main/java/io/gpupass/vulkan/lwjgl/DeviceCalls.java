package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;

import io.gpupass.naming.sites.ObjectType;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.DeviceCapture;
import org.lwjgl.vulkan.EXTShaderObject;
import org.lwjgl.vulkan.INTELPerformanceQuery;
import org.lwjgl.vulkan.KHRInternallySynchronizedQueues;
import org.lwjgl.vulkan.KHRPerformanceQuery;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkDevice;

/** Decodes the calls that create, name and destroy a device's objects. */
final class DeviceCalls {
    private DeviceCalls() {}

    static void before(HostDevice device, Call call, long a, long b) {
        DeviceCapture capture = device.capture();
        switch (call) {
            case DESTROY_COMMAND_POOL -> capture.buffers.poolDestroyed(a);
            case DESTROY_SWAPCHAIN -> {
                capture.queues.swapchainDestroyed(a);
                capture.objects().destroyedSwapchain(a);
            }
            case DESTROY_OBJECT -> {
                ObjectType type = ObjectType.of(b);
                if (type != null) {
                    capture.objects().destroyed(type, a);
                }
            }
            case FREE_BUFFERS -> {
                for (int i = 0; b != 0 && i < a; i++) {
                    capture.buffers.freed(Native.element(b, i));
                }
            }
            default -> throw new IllegalArgumentException(call.name());
        }
    }

    static void after(HostDevice device, Call call, VkDevice vk, long a, long b, int result) {
        if (result != VK10.VK_SUCCESS) {
            return;
        }
        DeviceCapture capture = device.capture();
        switch (call) {
            case GET_QUEUE -> capture.queues.queueGot(b, (int) a);
            case GET_QUEUE_2 -> queueGot(capture, a, b);
            case CREATE_COMMAND_POOL ->
                capture.buffers.poolCreated(
                        b,
                        intAt(a, Layout.COMMAND_POOL_CREATE_INFO__QUEUE_FAMILY_INDEX),
                        (intAt(a, Layout.COMMAND_POOL_CREATE_INFO__FLAGS) & VK11.VK_COMMAND_POOL_CREATE_PROTECTED_BIT)
                                != 0);
            case RESET_COMMAND_POOL -> capture.buffers.poolReset(a);
            case ALLOCATE_BUFFERS -> allocated(capture, a, b);
            case CREATE_QUERY_POOL -> queryPoolCreated(capture, intAt(a, Layout.QUERY_POOL_CREATE_INFO__QUERY_TYPE));
            case CREATE_IMAGE_VIEW ->
                capture.objects()
                        .createdView(
                                b,
                                longAt(a, Layout.IMAGE_VIEW_CREATE_INFO__IMAGE),
                                intAt(a, Layout.IMAGE_VIEW_CREATE_INFO__FORMAT));
            case CREATE_FRAMEBUFFER -> framebufferCreated(capture, a, b);
            case CREATE_RENDER_PASS -> renderPassCreated(capture, a, b);
            case CREATE_RENDER_PASS_2 -> renderPass2Created(capture, a, b);
            case CREATE_SWAPCHAIN -> swapchainCreated(capture, vk, a, b);
            case NAME_OBJECT -> named(capture, a);
            default -> throw new IllegalArgumentException(call.name());
        }
    }

    private static void queueGot(DeviceCapture capture, long info, long queue) {
        int shared = KHRInternallySynchronizedQueues.VK_DEVICE_QUEUE_CREATE_INTERNALLY_SYNCHRONIZED_BIT_KHR;
        if ((intAt(info, Layout.DEVICE_QUEUE_INFO_2__FLAGS) & shared) != 0) {
            capture.queues.sharedQueueGot(queue);
        } else {
            capture.queues.queueGot(queue, intAt(info, Layout.DEVICE_QUEUE_INFO_2__QUEUE_FAMILY_INDEX));
        }
    }

    /** Asks for the images itself, because a hook cannot read the Java arrays in which the host may get them. */
    private static void swapchainCreated(DeviceCapture capture, VkDevice vk, long info, long handle) {
        capture.queues.swapchainCreated(handle, longAt(info, Layout.SWAPCHAIN_CREATE_INFO_KHR__OLD_SWAPCHAIN));
        int[] count = new int[1];
        if (KHRSwapchain.vkGetSwapchainImagesKHR(vk, handle, count, null) == VK10.VK_SUCCESS) {
            long[] images = new long[count[0]];
            if (KHRSwapchain.vkGetSwapchainImagesKHR(vk, handle, count, images) == VK10.VK_SUCCESS) {
                capture.objects().createdSwapchain(handle, images);
            }
        }
    }

    private static void allocated(DeviceCapture capture, long info, long handles) {
        long pool = longAt(info, Layout.COMMAND_BUFFER_ALLOCATE_INFO__COMMAND_POOL);
        boolean secondary =
                intAt(info, Layout.COMMAND_BUFFER_ALLOCATE_INFO__LEVEL) == VK10.VK_COMMAND_BUFFER_LEVEL_SECONDARY;
        for (int i = 0; i < intAt(info, Layout.COMMAND_BUFFER_ALLOCATE_INFO__COMMAND_BUFFER_COUNT); i++) {
            capture.buffers.allocated(pool, Native.element(handles, i), secondary);
        }
    }

    private static void queryPoolCreated(DeviceCapture capture, int type) {
        if (type == VK10.VK_QUERY_TYPE_PIPELINE_STATISTICS) {
            capture.hostCreatedStatisticsPool();
        } else if (type == KHRPerformanceQuery.VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR
                || type == INTELPerformanceQuery.VK_QUERY_TYPE_PERFORMANCE_QUERY_INTEL) {
            capture.hostCreatedPerformancePool();
        }
    }

    private static void framebufferCreated(DeviceCapture capture, long info, long handle) {
        // The attachments of an imageless framebuffer are ignored, and may point anywhere.
        boolean imageless =
                (intAt(info, Layout.FRAMEBUFFER_CREATE_INFO__FLAGS) & VK12.VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT) != 0;
        long[] views = new long[imageless ? 0 : intAt(info, Layout.FRAMEBUFFER_CREATE_INFO__ATTACHMENT_COUNT)];
        for (int i = 0; i < views.length; i++) {
            views[i] = Native.element(longAt(info, Layout.FRAMEBUFFER_CREATE_INFO__P_ATTACHMENTS), i);
        }
        int width = intAt(info, Layout.FRAMEBUFFER_CREATE_INFO__WIDTH);
        int height = intAt(info, Layout.FRAMEBUFFER_CREATE_INFO__HEIGHT);
        capture.objects().createdFramebuffer(handle, views, width, height);
    }

    private static void renderPassCreated(DeviceCapture capture, long info, long handle) {
        long views = Native.chained(info, VK11.VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);
        long masks = longAt(views, Layout.RENDER_PASS_MULTIVIEW_CREATE_INFO__P_VIEW_MASKS);
        boolean multiview = false;
        for (int i = 0; i < intAt(views, Layout.RENDER_PASS_MULTIVIEW_CREATE_INFO__SUBPASS_COUNT); i++) {
            multiview |= hasViews(capture, intAt(masks, (long) i * Integer.BYTES));
        }
        capture.objects()
                .createdRenderPass(handle, intAt(info, Layout.RENDER_PASS_CREATE_INFO__SUBPASS_COUNT), multiview);
    }

    private static void renderPass2Created(DeviceCapture capture, long info, long handle) {
        long subpass = longAt(info, Layout.RENDER_PASS_CREATE_INFO_2__P_SUBPASSES);
        int subpasses = intAt(info, Layout.RENDER_PASS_CREATE_INFO_2__SUBPASS_COUNT);
        boolean multiview = false;
        for (int i = 0; subpass != 0 && i < subpasses; i++, subpass += Layout.SUBPASS_DESCRIPTION_2__SIZEOF) {
            multiview |= hasViews(capture, intAt(subpass, Layout.SUBPASS_DESCRIPTION_2__VIEW_MASK));
        }
        capture.objects().createdRenderPass(handle, subpasses, multiview);
    }

    /** Returns true if the subpass uses multiview. The sampling of draws also learns its number of views here. */
    private static boolean hasViews(DeviceCapture capture, int viewMask) {
        if (capture.draws() != null) {
            capture.sharedDraws().noteViewMask(viewMask);
        }
        return viewMask != 0;
    }

    /** The debug marker's struct has the same layout. */
    private static void named(DeviceCapture capture, long info) {
        int vkType = intAt(info, Layout.DEBUG_UTILS_OBJECT_NAME_INFO_EXT__OBJECT_TYPE);
        long handle = longAt(info, Layout.DEBUG_UTILS_OBJECT_NAME_INFO_EXT__OBJECT_HANDLE);
        long name = longAt(info, Layout.DEBUG_UTILS_OBJECT_NAME_INFO_EXT__P_OBJECT_NAME);
        ObjectType type = ObjectType.of(vkType);
        if (type != null) {
            capture.objects().named(type, handle, name);
        }
        boolean isShader = vkType == EXTShaderObject.VK_OBJECT_TYPE_SHADER_EXT;
        if ((isShader || type == ObjectType.PIPELINE) && capture.draws() != null) {
            capture.sharedDraws().names.named(isShader, handle, Native.TEXT.decode(name));
        }
    }
}
