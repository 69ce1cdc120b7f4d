package io.gpupass.vulkan.memory;

import static io.gpupass.weave.Source.ZERO;
import static io.gpupass.weave.Source.listed;
import static io.gpupass.weave.Source.parameter;
import static io.gpupass.weave.Source.returned;

import io.gpupass.memory.ObjectKind;
import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;
import org.jspecify.annotations.Nullable;

/** The methods that are hooked. VMA calls the driver through pointers of its own, so no byte is seen twice. */
final class VulkanMemoryTable extends CallTable {
    private final boolean hooksNatives;

    /** VMA's native methods can be hooked only as their class is loaded. Later, the methods that call them are. */
    VulkanMemoryTable(boolean hooksNatives) {
        this.hooksNatives = hooksNatives;
        object("Buffer", ObjectKind.BUFFER);
        object("Image", ObjectKind.IMAGE);
        object("BufferView", ObjectKind.BUFFER_VIEW);
        object("ImageView", ObjectKind.IMAGE_VIEW);
        object("Framebuffer", ObjectKind.FRAMEBUFFER);
        object("CommandPool", ObjectKind.COMMAND_POOL);
        object("DescriptorPool", ObjectKind.DESCRIPTOR_POOL);
        object("QueryPool", ObjectKind.QUERY_POOL);
        addWide(
                VulkanMemoryCall.CREATE_PIPELINES,
                "vkCreateGraphicsPipelines vkCreateComputePipelines vkCreateRayTracingPipelinesNV",
                listed(2),
                listed(5));
        addWide(VulkanMemoryCall.CREATE_PIPELINES, "vkCreateRayTracingPipelinesKHR", listed(3), listed(6));
        add(VulkanMemoryCall.DESTROY, "vkDestroyPipeline", number(ObjectKind.PIPELINE), parameter(1));
        addWide(VulkanMemoryCall.ALLOCATE, "vkAllocateMemory", parameter(1), returned(3));
        add(VulkanMemoryCall.DESTROY, "vkFreeMemory", number(ObjectKind.MEMORY), parameter(1));
        addWide(VulkanMemoryCall.NAME, "vkSetDebugUtilsObjectNameEXT vkDebugMarkerSetObjectNameEXT", parameter(1));
        addWide(VulkanMemoryCall.SUBMIT, "vkQueueSubmit vkQueueSubmit2 vkQueueSubmit2KHR");
        add(VulkanMemoryCall.DESTROY_DEVICE, "vkDestroyDevice");

        Source allocator = parameter(0);
        Source allocation = number(ObjectKind.ALLOCATION);
        resource("Buffer", number(ObjectKind.BUFFER), VulkanMemoryCall.VMA_DESTROY_BUFFER);
        resource("Image", number(ObjectKind.IMAGE), VulkanMemoryCall.VMA_DESTROY_IMAGE);
        addWide(VulkanMemoryCall.VMA_CREATE_ALLOCATOR, "vmaCreateAllocator", parameter(0), returned(1));
        addWide(
                VulkanMemoryCall.VMA_CREATE,
                "vmaAllocateMemory vmaAllocateMemoryForBuffer vmaAllocateMemoryForImage",
                allocation,
                allocator,
                returned(3));
        addWide(VulkanMemoryCall.VMA_CREATE, "vmaAllocateDedicatedMemory", allocation, allocator, returned(4));
        addWide(VulkanMemoryCall.VMA_ALLOCATE_PAGES, "vmaAllocateMemoryPages", listed(3), allocator, listed(4));
        add(VulkanMemoryCall.VMA_DESTROY_BUFFER, "vmaFreeMemory", ZERO, allocator, parameter(1));
        add(VulkanMemoryCall.VMA_FREE_PAGES, "vmaFreeMemoryPages", listed(1), allocator, listed(2));
        // Only the native form has the text's address in all cases.
        addWide(VulkanMemoryCall.VMA_NAME, "nvmaSetAllocationName", parameter(2), allocator, parameter(1));
    }

    @Override
    public @Nullable Hooked hooked(String method) {
        if (method.startsWith(hooksNatives ? "vma" : "nvma")) {
            return null;
        }
        Hooked row = super.hooked(method);
        return row == null && method.startsWith("nvma") ? super.hooked(method.substring(1)) : row;
    }

    private void object(String type, ObjectKind kind) {
        addWide(VulkanMemoryCall.CREATE, "vkCreate" + type, number(kind), returned(3), parameter(1));
        add(VulkanMemoryCall.DESTROY, "vkDestroy" + type, number(kind), parameter(1));
    }

    /** Adds the calls that give memory to a buffer or an image. */
    private void resource(String type, Source kind, VulkanMemoryCall destroy) {
        Source allocator = parameter(0);
        String bind = "Bind" + type + "Memory";
        addWide(VulkanMemoryCall.BIND, "vk" + bind, kind, parameter(1), parameter(2));
        addWide(VulkanMemoryCall.BIND_MANY, "nvk" + bind + "2 nvk" + bind + "2KHR", kind, parameter(1), parameter(2));
        addWide(VulkanMemoryCall.VMA_BIND, "vma" + bind, kind, allocator, parameter(1), parameter(2));
        addWide(VulkanMemoryCall.VMA_BIND, "vma" + bind + "2", kind, allocator, parameter(1), parameter(3));
        addWide(VulkanMemoryCall.VMA_CREATE, "vmaCreate" + type, kind, allocator, returned(4), returned(3));
        addWide(
                VulkanMemoryCall.VMA_CREATE,
                "vmaCreateDedicated" + type + " vmaCreate" + type + "WithAlignment",
                kind,
                allocator,
                returned(5),
                returned(4));
        addWide(VulkanMemoryCall.VMA_CREATE, "vmaCreateAliasing" + type, kind, allocator, ZERO, returned(3));
        addWide(VulkanMemoryCall.VMA_CREATE, "vmaCreateAliasing" + type + "2", kind, allocator, ZERO, returned(4));
        add(destroy, "vmaDestroy" + type, parameter(1), allocator, parameter(2));
    }
}
