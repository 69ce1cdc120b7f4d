package io.gpupass.vulkan.lwjgl;

import static io.gpupass.vulkan.lwjgl.Native.intAt;
import static io.gpupass.vulkan.lwjgl.Native.longAt;
import static java.util.Objects.requireNonNull;

import io.gpupass.memory.ObjectKind;
import io.gpupass.naming.sites.ObjectType;
import io.gpupass.vulkan.Call;
import io.gpupass.vulkan.DeviceCapture;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.PipelineNames;
import io.gpupass.vulkan.record.HostBuffers;
import io.gpupass.vulkan.submit.Queues;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.INTELPerformanceQuery;
import org.lwjgl.vulkan.KHRInternallySynchronizedQueues;
import org.lwjgl.vulkan.KHRPerformanceQuery;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK11;
import org.lwjgl.vulkan.VK12;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDebugUtilsObjectNameInfoEXT;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceQueueInfo2;
import org.lwjgl.vulkan.VkFramebufferCreateInfo;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkQueryPoolCreateInfo;
import org.lwjgl.vulkan.VkRenderPassCreateInfo;
import org.lwjgl.vulkan.VkSwapchainCreateInfoKHR;

/** Decodes the calls that create, name and destroy a device's objects. */
final class DeviceCalls {
    private DeviceCalls() {}

    static void before(HostDevice device, Call call, long a, long b) {
        DeviceCapture capture = device.capture();
        if (call == Call.FREE_BUFFERS) {
            for (int i = 0; b != 0 && i < a; i++) {
                capture.buffers.freed(Native.element(b, i));
            }
            return;
        }
        switch ((int) b) {
            case VK10.VK_OBJECT_TYPE_COMMAND_POOL -> capture.buffers.poolDestroyed(a);
            case KHRSwapchain.VK_OBJECT_TYPE_SWAPCHAIN_KHR -> {
                capture.queues.swapchainDestroyed(a);
                capture.context.objects.destroyedSwapchain(a);
            }
            default -> capture.context.destroyed(b, a);
        }
        if (device.memory() != null) {
            device.memory().destroyed(b, a);
        }
    }

    /** Call after a call that has succeeded, so that its structs are known to be there. */
    static void after(HostDevice device, Call call, VkDevice vk, long a, long b, long c) {
        DeviceCapture capture = device.capture();
        DeviceObjects memory = device.memory();
        switch (call) {
            case GET_QUEUE -> capture.queues.queueGot(b, (int) a);
            case GET_QUEUE_2 -> queueGot(capture.queues, a, b);
            case RESET_COMMAND_POOL -> capture.buffers.poolReset(a);
            case ALLOCATE_BUFFERS -> allocated(capture.buffers, a, b);
            case CREATE_OBJECT -> {
                created(capture, vk, (int) c, a, b);
                if (memory != null) {
                    memory.created(c, b, a);
                }
            }
            case CREATE_RENDER_PASS_2 -> renderPass2Created(capture.context, a, b);
            case NAME_OBJECT -> named(capture.context, memory, a);
            case BIND_MEMORY -> requireNonNull(memory).bound(c, a, ObjectKind.MEMORY, b);
            case BIND_MEMORY_2 -> requireNonNull(memory).boundMany(c, a, b);
            default -> {}
        }
    }

    private static void created(DeviceCapture capture, VkDevice vk, int objectType, long info, long handle) {
        DeviceContext device = capture.context;
        switch (objectType) {
            case VK10.VK_OBJECT_TYPE_COMMAND_POOL -> {
                int isProtected = VkCommandPoolCreateInfo.nflags(info) & VK11.VK_COMMAND_POOL_CREATE_PROTECTED_BIT;
                capture.buffers.poolCreated(handle, VkCommandPoolCreateInfo.nqueueFamilyIndex(info), isProtected != 0);
            }
            case VK10.VK_OBJECT_TYPE_QUERY_POOL -> queryPoolCreated(capture, VkQueryPoolCreateInfo.nqueryType(info));
            case VK10.VK_OBJECT_TYPE_IMAGE_VIEW ->
                device.objects.createdView(
                        handle, VkImageViewCreateInfo.nimage(info), VkImageViewCreateInfo.nformat(info));
            case VK10.VK_OBJECT_TYPE_FRAMEBUFFER -> framebufferCreated(device, info, handle);
            case VK10.VK_OBJECT_TYPE_RENDER_PASS -> renderPassCreated(device, info, handle);
            case KHRSwapchain.VK_OBJECT_TYPE_SWAPCHAIN_KHR -> swapchainCreated(capture, vk, info, handle);
            case VK10.VK_OBJECT_TYPE_SHADER_MODULE -> {
                if (device.draws != null) {
                    device.draws.names.moduleCreated(handle, PipelineInfos.module(info));
                }
            }
            default -> {}
        }
    }

    private static void queueGot(Queues queues, long info, long queue) {
        int shared = KHRInternallySynchronizedQueues.VK_DEVICE_QUEUE_CREATE_INTERNALLY_SYNCHRONIZED_BIT_KHR;
        if ((VkDeviceQueueInfo2.nflags(info) & shared) != 0) {
            queues.sharedQueueGot(queue);
        } else {
            queues.queueGot(queue, VkDeviceQueueInfo2.nqueueFamilyIndex(info));
        }
    }

    /** Asks for the images itself, because a hook cannot read the Java arrays in which the host may get them. */
    private static void swapchainCreated(DeviceCapture capture, VkDevice vk, long info, long handle) {
        capture.queues.swapchainCreated(handle, VkSwapchainCreateInfoKHR.noldSwapchain(info));
        int[] count = new int[1];
        if (KHRSwapchain.vkGetSwapchainImagesKHR(vk, handle, count, null) == VK10.VK_SUCCESS) {
            long[] images = new long[count[0]];
            if (KHRSwapchain.vkGetSwapchainImagesKHR(vk, handle, count, images) == VK10.VK_SUCCESS) {
                capture.context.objects.createdSwapchain(handle, images);
            }
        }
    }

    private static void allocated(HostBuffers buffers, long info, long handles) {
        boolean secondary = VkCommandBufferAllocateInfo.nlevel(info) == VK10.VK_COMMAND_BUFFER_LEVEL_SECONDARY;
        for (int i = 0; i < VkCommandBufferAllocateInfo.ncommandBufferCount(info); i++) {
            buffers.allocated(VkCommandBufferAllocateInfo.ncommandPool(info), Native.element(handles, i), secondary);
        }
    }

    private static void queryPoolCreated(DeviceCapture capture, int type) {
        if (type == VK10.VK_QUERY_TYPE_PIPELINE_STATISTICS) {
            capture.context.hostCountsStatistics = true;
        } else if (type == KHRPerformanceQuery.VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR
                || type == INTELPerformanceQuery.VK_QUERY_TYPE_PERFORMANCE_QUERY_INTEL) {
            capture.hostCreatedPerformancePool();
        }
    }

    private static void framebufferCreated(DeviceContext device, long address, long handle) {
        VkFramebufferCreateInfo info = VkFramebufferCreateInfo.create(address);
        // The attachments of an imageless framebuffer are ignored, and may point anywhere.
        boolean imageless = (info.flags() & VK12.VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT) != 0;
        long[] views = new long[imageless ? 0 : info.attachmentCount()];
        for (int i = 0; i < views.length; i++) {
            views[i] = Native.element(longAt(address, VkFramebufferCreateInfo.PATTACHMENTS), i);
        }
        device.objects.createdFramebuffer(handle, views, info.width(), info.height());
    }

    private static void renderPassCreated(DeviceContext device, long info, long handle) {
        long views = Native.chained(info, VK11.VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);
        boolean multiview = false;
        for (int i = 0; i < Layout.VIEW_MASKS.count(views); i++) {
            multiview |= device.noteViews(intAt(Layout.VIEW_MASKS.at(views, i), 0));
        }
        device.objects.createdRenderPass(handle, VkRenderPassCreateInfo.nsubpassCount(info), multiview);
    }

    private static void renderPass2Created(DeviceContext device, long info, long handle) {
        boolean multiview = false;
        for (int i = 0; i < Layout.SUBPASSES_2.count(info); i++) {
            multiview |=
                    device.noteViews(intAt(Layout.SUBPASSES_2.at(info, i), Layout.SUBPASS_DESCRIPTION_2__VIEW_MASK));
        }
        device.objects.createdRenderPass(handle, Layout.SUBPASSES_2.count(info), multiview);
    }

    /** The debug marker's struct has the same layout, and the same numbers for the types that matter. */
    private static void named(DeviceContext device, @Nullable DeviceObjects memory, long info) {
        int objectType = VkDebugUtilsObjectNameInfoEXT.nobjectType(info);
        long handle = VkDebugUtilsObjectNameInfoEXT.nobjectHandle(info);
        long name = longAt(info, VkDebugUtilsObjectNameInfoEXT.POBJECTNAME);
        ObjectType type = ObjectType.of(objectType);
        if (type != null) {
            device.objects.named(type, handle, name, Native.TO_ZERO);
        }
        if (memory != null) {
            memory.named(objectType, handle, name);
        }
        if (device.draws != null && (objectType == PipelineNames.PIPELINE || objectType == PipelineNames.SHADER)) {
            device.draws.names.named(objectType, handle, Native.TEXT.decode(name));
        }
    }
}
