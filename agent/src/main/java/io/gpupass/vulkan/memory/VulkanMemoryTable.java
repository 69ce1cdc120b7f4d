package io.gpupass.vulkan.memory;

import static io.gpupass.weave.Source.ZERO;
import static io.gpupass.weave.Source.constant;
import static io.gpupass.weave.Source.listed;
import static io.gpupass.weave.Source.parameter;
import static io.gpupass.weave.Source.returned;

import io.gpupass.memory.ObjectKind;
import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods that are hooked. VMA calls the driver through pointers of its own, so no byte is seen twice. */
@SuppressWarnings("EnumOrdinal") // The numbers never leave this JVM.
final class VulkanMemoryTable implements CallTable {
    private static final Map<String, Hooked> ROWS = new HashMap<>();

    static {
        object("Buffer", ObjectKind.BUFFER);
        object("Image", ObjectKind.IMAGE);
        object("BufferView", ObjectKind.BUFFER_VIEW);
        object("ImageView", ObjectKind.IMAGE_VIEW);
        object("Framebuffer", ObjectKind.FRAMEBUFFER);
        object("CommandPool", ObjectKind.COMMAND_POOL);
        object("DescriptorPool", ObjectKind.DESCRIPTOR_POOL);
        object("QueryPool", ObjectKind.QUERY_POOL);
        add(
                VulkanMemoryCall.CREATE_PIPELINES,
                "vkCreateGraphicsPipelines vkCreateComputePipelines vkCreateRayTracingPipelinesNV",
                listed(2),
                listed(5));
        add(VulkanMemoryCall.CREATE_PIPELINES, "vkCreateRayTracingPipelinesKHR", listed(3), listed(6));
        addBefore(VulkanMemoryCall.DESTROY, "vkDestroyPipeline", number(ObjectKind.PIPELINE), parameter(1), ZERO);
        add(VulkanMemoryCall.ALLOCATE, "vkAllocateMemory", parameter(1), returned(3));
        addBefore(VulkanMemoryCall.DESTROY, "vkFreeMemory", number(ObjectKind.MEMORY), parameter(1), ZERO);
        add(VulkanMemoryCall.NAME, "vkSetDebugUtilsObjectNameEXT vkDebugMarkerSetObjectNameEXT", parameter(1));
        add(VulkanMemoryCall.SUBMIT, "vkQueueSubmit vkQueueSubmit2 vkQueueSubmit2KHR");
        addBefore(VulkanMemoryCall.DESTROY_DEVICE, "vkDestroyDevice", ZERO, ZERO, ZERO);

        Source allocator = parameter(0);
        Source allocation = number(ObjectKind.ALLOCATION);
        resource("Buffer", number(ObjectKind.BUFFER), VulkanMemoryCall.VMA_DESTROY_BUFFER);
        resource("Image", number(ObjectKind.IMAGE), VulkanMemoryCall.VMA_DESTROY_IMAGE);
        add(VulkanMemoryCall.VMA_CREATE_ALLOCATOR, "vmaCreateAllocator", parameter(0), returned(1));
        add(
                VulkanMemoryCall.VMA_CREATE,
                "vmaAllocateMemory vmaAllocateMemoryForBuffer vmaAllocateMemoryForImage",
                allocation,
                allocator,
                returned(3));
        add(VulkanMemoryCall.VMA_CREATE, "vmaAllocateDedicatedMemory", allocation, allocator, returned(4));
        add(VulkanMemoryCall.VMA_ALLOCATE_PAGES, "vmaAllocateMemoryPages", listed(3), allocator, listed(4));
        addBefore(VulkanMemoryCall.VMA_DESTROY_BUFFER, "vmaFreeMemory", ZERO, allocator, parameter(1));
        addBefore(VulkanMemoryCall.VMA_FREE_PAGES, "vmaFreeMemoryPages", listed(1), allocator, listed(2));
        // Only the native form has the text's address in all cases.
        add(VulkanMemoryCall.VMA_NAME, "nvmaSetAllocationName", parameter(2), allocator, parameter(1));
    }

    private final boolean hooksNatives;

    /** VMA's native methods can be hooked only as their class is loaded. Later, the methods that call them are. */
    VulkanMemoryTable(boolean hooksNatives) {
        this.hooksNatives = hooksNatives;
    }

    @Override
    public @Nullable Hooked hooked(String method) {
        if (method.startsWith(hooksNatives ? "vma" : "nvma")) {
            return null;
        }
        return ROWS.getOrDefault(method, ROWS.get(withoutN(method)));
    }

    @Override
    public boolean needsAfter(int call) {
        return false;
    }

    @Override
    public @Nullable String functionField(String method) {
        return withoutN(method).startsWith("vk") ? withoutN(method) : null;
    }

    private static String withoutN(String method) {
        return method.startsWith("nv") ? method.substring(1) : method;
    }

    private static void object(String type, ObjectKind kind) {
        add(VulkanMemoryCall.CREATE, "vkCreate" + type, number(kind), returned(3), parameter(1));
        addBefore(VulkanMemoryCall.DESTROY, "vkDestroy" + type, number(kind), parameter(1), ZERO);
    }

    /** Adds the calls that give memory to a buffer or an image. */
    private static void resource(String type, Source kind, VulkanMemoryCall destroy) {
        Source allocator = parameter(0);
        String bind = "Bind" + type + "Memory";
        add(VulkanMemoryCall.BIND, "vk" + bind, kind, parameter(1), parameter(2));
        add(VulkanMemoryCall.BIND_MANY, "nvk" + bind + "2 nvk" + bind + "2KHR", kind, parameter(1), parameter(2));
        add(VulkanMemoryCall.VMA_BIND, "vma" + bind, kind, allocator, parameter(1), parameter(2));
        add(VulkanMemoryCall.VMA_BIND, "vma" + bind + "2", kind, allocator, parameter(1), parameter(3));
        add(VulkanMemoryCall.VMA_CREATE, "vmaCreate" + type, kind, allocator, returned(4), returned(3));
        add(
                VulkanMemoryCall.VMA_CREATE,
                "vmaCreateDedicated" + type + " vmaCreate" + type + "WithAlignment",
                kind,
                allocator,
                returned(5),
                returned(4));
        add(VulkanMemoryCall.VMA_CREATE, "vmaCreateAliasing" + type, kind, allocator, ZERO, returned(3));
        add(VulkanMemoryCall.VMA_CREATE, "vmaCreateAliasing" + type + "2", kind, allocator, ZERO, returned(4));
        addBefore(destroy, "vmaDestroy" + type, parameter(1), allocator, parameter(2));
    }

    private static Source number(ObjectKind kind) {
        return constant(kind.ordinal());
    }

    private static void add(VulkanMemoryCall call, String methods, Source... sources) {
        for (String method : methods.split(" ", -1)) {
            ROWS.put(method, Hooked.wide(call.ordinal(), sources));
        }
    }

    private static void addBefore(VulkanMemoryCall call, String method, Source a, Source b, Source c) {
        ROWS.put(method, new Hooked(call.ordinal(), false, List.of(a, b, c)));
    }
}
