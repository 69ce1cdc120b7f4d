package io.gpupass.vulkan;

import static io.gpupass.weave.Source.ZERO;
import static io.gpupass.weave.Source.constant;
import static io.gpupass.weave.Source.listed;
import static io.gpupass.weave.Source.parameter;
import static io.gpupass.weave.Source.returned;

import io.gpupass.vulkan.driver.PipelineNames;
import io.gpupass.weave.CallTable;
import io.gpupass.weave.Source;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table of hooked calls of Vulkan and of VMA. A command's KHR, EXT and NV aliases share its row. */
public final class HookedCalls extends CallTable {
    public static final String VULKAN = "org/lwjgl/vulkan/";
    static final String VMA = "org/lwjgl/util/vma/Vma";

    private static final Set<String> CLASSES = Set.of("""
            VK VK10 VK11 VK12 VK13 EXTDebugMarker EXTDebugUtils EXTDeviceGeneratedCommands \
            EXTFragmentDensityMapOffset EXTOpacityMicromap EXTShaderObject EXTTransformFeedback \
            KHRAccelerationStructure KHRCopyCommands2 KHRCopyMemoryIndirect KHRCreateRenderpass2 \
            KHRDeviceAddressCommands KHRDeviceGroup KHRDynamicRendering KHRMaintenance10 KHRPresentWait \
            KHRPresentWait2 KHRRayTracingMaintenance1 KHRRayTracingPipeline KHRSwapchain KHRSynchronization2 \
            KHRTimelineSemaphore KHRVideoQueue NVClusterAccelerationStructure NVCopyMemoryIndirect \
            NVDeviceGeneratedCommands NVPartitionedAccelerationStructure NVRayTracing \
            EXTMemoryDecompression NVMemoryDecompression NVCudaKernelLaunch NVXBinaryImport""".split(" ", -1));

    private static final Set<String> COUNTED_CLASSES = Set.of("""
            AMDDrawIndirectCount EXTMeshShader EXTMultiDraw HUAWEIClusterCullingShader KHRDrawIndirectCount \
            NVMeshShader QCOMTileShading VK14 EXTDescriptorBuffer KHRDescriptorUpdateTemplate KHRMaintenance6 \
            KHRPushDescriptor""".split(" ", -1));

    // These are values of VkObjectType.
    private static final int MEMORY = 8;
    private static final int BUFFER = 9;
    private static final int IMAGE = 10;
    private static final int QUERY_POOL = 12;

    private static final Source ALLOCATOR = parameter(0);

    /** VMA's native methods can be hooked only as their class is loaded. Otherwise the methods that call them are. */
    volatile boolean hooksVmaNatives;

    private final boolean counts;
    private final boolean memory;

    /** Each flag adds the calls that only its option needs. */
    public HookedCalls(boolean counts, boolean draws, boolean memory) {
        super("KHR", "EXT", "NV");
        this.counts = counts;
        this.memory = memory;
        hooksVmaNatives = memory;
        addTimed();
        if (counts) {
            addCounted();
        }
        if (draws) {
            addForDraws();
        }
        if (memory) {
            addForMemory();
        }
        if (draws || memory) {
            add(Call.COMPILE, "vkCreateGraphicsPipelines vkCreateComputePipelines", listed(2), listed(3), listed(5));
            add(Call.COMPILE, "vkCreateRayTracingPipelinesNV", listed(2), listed(3), listed(5));
            add(Call.COMPILE, "vkCreateRayTracingPipelinesKHR", listed(3), listed(4), listed(6));
        }
    }

    private void addTimed() {
        add(Call.CREATE_INSTANCE, "vkCreateInstance", parameter(1), parameter(0), parameter(2));
        add(Call.DESTROY_INSTANCE, "vkDestroyInstance");
        add(Call.UNLOAD, "destroy");
        add(Call.CREATE_DEVICE, "vkCreateDevice", parameter(2), parameter(1), parameter(3));
        add(Call.DESTROY_DEVICE, "vkDestroyDevice");
        add(Call.VMA_DESTROY_BUFFER, "vmaDestroyBuffer", parameter(1), ALLOCATOR, parameter(2));
        add(Call.VMA_DESTROY_IMAGE, "vmaDestroyImage", parameter(1), ALLOCATOR, parameter(2));

        add(Call.GET_QUEUE, "vkGetDeviceQueue", parameter(1), returned(3));
        add(Call.GET_QUEUE_2, "vkGetDeviceQueue2", parameter(1), returned(2));
        add(Call.CREATE_OBJECT, "vkCreateQueryPool", parameter(1), returned(3), constant(QUERY_POOL));
        addObject("ImageView", 14);
        addObject("RenderPass", 18);
        addObject("Framebuffer", 24);
        addObject("CommandPool", 25);
        addObject("Swapchain", 1000001000);
        add(Call.CREATE_RENDER_PASS_2, "vkCreateRenderPass2", parameter(1), returned(3));
        add(Call.DESTROY_OBJECT, "vkDestroyBuffer", parameter(1), constant(BUFFER));
        add(Call.DESTROY_OBJECT, "vkDestroyImage", parameter(1), constant(IMAGE));
        add(Call.DESTROY_OBJECT, "vkDestroyPipeline", parameter(1), constant(PipelineNames.PIPELINE));
        add(Call.RESET_COMMAND_POOL, "vkResetCommandPool", parameter(1));
        add(Call.ALLOCATE_BUFFERS, "vkAllocateCommandBuffers", parameter(1), parameter(2));
        add(Call.FREE_BUFFERS, "vkFreeCommandBuffers", parameter(2), parameter(3));
        add(Call.NAME_OBJECT, "vkSetDebugUtilsObjectName vkDebugMarkerSetObjectName", parameter(1));

        add(Call.WAIT, "vkWaitForFences vkWaitSemaphores vkQueueWaitIdle vkDeviceWaitIdle vkGetQueryPoolResults");
        add(Call.POLL, "vkGetFenceStatus vkGetSemaphoreCounterValue");
        add(Call.AWAIT_DISPLAY, "vkAcquireNextImage vkAcquireNextImage2 vkWaitForPresent vkWaitForPresent2");
        add(Call.COMPILE, "vkCreateGraphicsPipelines vkCreateComputePipelines");
        add(Call.COMPILE, "vkCreateRayTracingPipelines vkCreateShaders");

        add(Call.SUBMIT, "vkQueueSubmit", parameter(1), parameter(2));
        add(Call.SUBMIT_2, "vkQueueSubmit2", parameter(1), parameter(2));
        add(Call.PRESENT, "vkQueuePresent", parameter(1));
        add(Call.BIND_SPARSE, "vkQueueBindSparse", parameter(1), parameter(2));
        add(Call.BEGIN_QUEUE_LABEL, "vkQueueBeginDebugUtilsLabel", parameter(1));
        add(Call.END_QUEUE_LABEL, "vkQueueEndDebugUtilsLabel");

        add(Call.BEGIN_BUFFER, "vkBeginCommandBuffer", parameter(1));
        add(Call.END_BUFFER, "vkEndCommandBuffer");
        add(Call.RESET_BUFFER, "vkResetCommandBuffer");
        add(Call.BEGIN_RENDER_PASS, "vkCmdBeginRenderPass", parameter(1), parameter(2));
        add(Call.BEGIN_RENDER_PASS_2, "vkCmdBeginRenderPass2", parameter(1), parameter(2));
        add(Call.BEGIN_RENDERING, "vkCmdBeginRendering", parameter(1));
        add(Call.NEXT_SUBPASS, "vkCmdNextSubpass", parameter(1));
        add(Call.NEXT_SUBPASS_2, "vkCmdNextSubpass2", parameter(1));
        add(Call.END_PASS, "vkCmdEndRenderPass vkCmdEndRenderPass2 vkCmdEndRendering vkCmdEndRendering2");
        add(Call.DISPATCH, "vkCmdDispatch", parameter(1), parameter(2), parameter(3));
        add(Call.DISPATCH, "vkCmdDispatchBase", parameter(4), parameter(5), parameter(6));
        add(Call.DISPATCH, "vkCmdDispatchIndirect vkCmdDispatchIndirect2 vkCmdExecuteGeneratedCommands");
        add(Call.DISPATCH, "vkCmdCudaLaunchKernel vkCmdCuLaunchKernelNVX");
        add(Call.TRACE_RAYS, "vkCmdTraceRays vkCmdTraceRaysIndirect vkCmdTraceRaysIndirect2");
        add(Call.BIND_PIPELINE, "vkCmdBindPipeline", parameter(1), parameter(2));
        add(Call.BIND_SHADERS, "vkCmdBindShaders", listed(1), listed(2), listed(3));
        add(Call.EXECUTE, "vkCmdExecuteCommands", parameter(1), parameter(2));
        add(Call.BEGIN_QUERY, "vkCmdBeginQuery vkCmdBeginQueryIndexed");
        add(Call.RESET_QUERIES, "vkCmdResetQueryPool");
        add(Call.BEGIN_VIDEO, "vkCmdBeginVideoCoding");
        add(Call.BEGIN_LABEL, "vkCmdBeginDebugUtilsLabel vkCmdDebugMarkerBegin", parameter(1));
        add(Call.END_LABEL, "vkCmdEndDebugUtilsLabel vkCmdDebugMarkerEnd");

        add(Call.TRANSFER_TO_BUFFER, "vkCmdFillBuffer vkCmdUpdateBuffer", parameter(1));
        add(Call.TRANSFER_TO_BUFFER, "vkCmdCopyBuffer", parameter(2));
        add(Call.TRANSFER_TO_BUFFER, "vkCmdCopyImageToBuffer", parameter(3));
        add(Call.TRANSFER_TO_BUFFER, "vkCmdCopyBuffer2", parameter(1), constant(24));
        add(Call.TRANSFER_TO_BUFFER, "vkCmdCopyImageToBuffer2", parameter(1), constant(32));
        add(Call.TRANSFER_TO_BUFFER, "vkCmdCopyMemory vkCmdFillMemory vkCmdUpdateMemory");
        add(Call.TRANSFER_TO_BUFFER, "vkCmdCopyMemoryToImage vkCmdCopyImageToMemory");
        add(Call.TRANSFER_TO_BUFFER, "vkCmdCopyMemoryIndirect vkCmdCopyMemoryToImageIndirect");
        add(Call.TRANSFER_TO_BUFFER, "vkCmdDecompressMemory vkCmdDecompressMemoryIndirectCount");
        add(Call.TRANSFER_TO_IMAGE, "vkCmdClearColorImage vkCmdClearDepthStencilImage", parameter(1));
        add(Call.TRANSFER_TO_IMAGE, "vkCmdCopyBufferToImage", parameter(2));
        add(Call.TRANSFER_TO_IMAGE, "vkCmdCopyImage vkCmdBlitImage vkCmdResolveImage", parameter(3));
        add(Call.TRANSFER_TO_IMAGE, "vkCmdCopyBufferToImage2", parameter(1), constant(24));
        add(Call.TRANSFER_TO_IMAGE, "vkCmdCopyImage2 vkCmdBlitImage2 vkCmdResolveImage2", parameter(1), constant(32));
        add(Call.BUILD, "vkCmdBuildAccelerationStructures vkCmdBuildAccelerationStructuresIndirect");
        add(Call.BUILD, "vkCmdBuildAccelerationStructure vkCmdCopyAccelerationStructure");
        add(Call.BUILD, "vkCmdCopyAccelerationStructureToMemory vkCmdCopyMemoryToAccelerationStructure");
        add(Call.BUILD, "vkCmdBuildClusterAccelerationStructureIndirect");
        add(Call.BUILD, "vkCmdBuildPartitionedAccelerationStructures vkCmdBuildMicromaps");
        add(Call.BUILD, "vkCmdCopyMicromap vkCmdCopyMicromapToMemory vkCmdCopyMemoryToMicromap");
        add(Call.BUILD, "vkCmdPreprocessGeneratedCommands");
    }

    public boolean hasClass(String internalName) {
        String name = internalName.startsWith(VULKAN) ? internalName.substring(VULKAN.length()) : "";
        return internalName.equals(VMA)
                || CLASSES.contains(name)
                || (counts && COUNTED_CLASSES.contains(name))
                || (memory && name.equals("KHRBindMemory2"));
    }

    @Override
    public @Nullable Hooked hooked(String method) {
        if (method.startsWith(hooksVmaNatives ? "vma" : "nvma")) {
            return null;
        }
        Hooked row = super.hooked(method);
        if (row == null && method.startsWith("nvma")) {
            return super.hooked(method.substring(1));
        }
        return row == null && counts && withoutN(method).startsWith("vkCmdDraw") ? narrow(Call.DRAW, false) : row;
    }

    @Override
    @SuppressWarnings("EnumOrdinal")
    public boolean needsAfter(int call) {
        return Call.values()[call].when != Call.When.BEFORE;
    }

    private void addForDraws() {
        add(Call.CLEAR_ATTACHMENTS, "vkCmdClearAttachments");
        add(Call.BEGIN_TILES, "vkCmdBeginPerTileExecutionQCOM");
        addObject("ShaderModule", PipelineNames.MODULE);
        add(Call.DESTROY_OBJECT, "vkDestroyShaderEXT", parameter(1), constant(PipelineNames.SHADER));
        add(Call.COMPILE, "vkCreateShadersEXT", listed(1), listed(2), listed(4));
    }

    private void addCounted() {
        add(Call.BIND_DESCRIPTORS, """
                vkCmdBindDescriptorSets vkCmdBindDescriptorSets2 vkCmdPushDescriptorSet vkCmdPushDescriptorSet2
                vkCmdPushDescriptorSetWithTemplate vkCmdPushDescriptorSetWithTemplate2
                vkCmdSetDescriptorBufferOffsets vkCmdSetDescriptorBufferOffsets2""");
        add(Call.CREATE_OBJECT, "vkCreateBuffer vmaCreateBuffer", parameter(1), returned(3), constant(BUFFER));
        add(Call.CREATE_OBJECT, "vkCreateImage vmaCreateImage", parameter(1), returned(3), constant(IMAGE));
        add(Call.UPDATE_BUFFER, "vkCmdUpdateBuffer", parameter(1), parameter(3));
        add(Call.COPY_BUFFER, "vkCmdCopyBuffer", parameter(2), parameter(3), parameter(4));
        add(Call.COPY_TO_IMAGE, "vkCmdCopyBufferToImage", parameter(2), parameter(4), parameter(5));
        add(Call.COPY_BUFFER_2, "vkCmdCopyBuffer2", parameter(1));
        add(Call.COPY_TO_IMAGE_2, "vkCmdCopyBufferToImage2", parameter(1));
        add(Call.COPY_FROM_IMAGE, "vkCmdCopyImageToBuffer", parameter(3));
        add(Call.COPY_FROM_IMAGE, "vkCmdCopyImageToBuffer2", parameter(1), constant(32));
        add(Call.DRAW, "vkCmdDraw vkCmdDrawIndexed", parameter(1), parameter(2));
    }

    private void addForMemory() {
        addResource("Buffer", BUFFER);
        addResource("Image", IMAGE);
        addObject("QueryPool", QUERY_POOL);
        addObject("BufferView", 13);
        addObject("DescriptorPool", 22);
        add(Call.CREATE_OBJECT, "vkAllocateMemory", parameter(1), returned(3), constant(MEMORY));
        add(Call.DESTROY_OBJECT, "vkFreeMemory", parameter(1), constant(MEMORY));
        addWide(Call.VMA_CREATE_ALLOCATOR, "vmaCreateAllocator", parameter(0), returned(1));
        String allocate = "vmaAllocateMemory vmaAllocateMemoryForBuffer vmaAllocateMemoryForImage";
        addWide(Call.VMA_CREATE, allocate, ZERO, ALLOCATOR, returned(3));
        addWide(Call.VMA_CREATE, "vmaAllocateDedicatedMemory", ZERO, ALLOCATOR, returned(4));
        addWide(Call.VMA_ALLOCATE_PAGES, "vmaAllocateMemoryPages", listed(3), ALLOCATOR, listed(4));
        add(Call.VMA_DESTROY_BUFFER, "vmaFreeMemory", ZERO, ALLOCATOR, parameter(1));
        add(Call.VMA_FREE_PAGES, "vmaFreeMemoryPages", listed(1), ALLOCATOR, listed(2));
        // Only the native form has the text's address in all cases.
        addWide(Call.VMA_NAME, "nvmaSetAllocationName", parameter(2), ALLOCATOR, parameter(1));
    }

    /** Adds the calls that make a buffer or an image, and give it memory. */
    private void addResource(String name, int objectType) {
        Source type = constant(objectType);
        String bind = "Bind" + name + "Memory";
        addObject(name, objectType);
        add(Call.BIND_MEMORY, "vk" + bind, parameter(1), parameter(2), type);
        add(Call.BIND_MEMORY_2, "vk" + bind + "2", parameter(1), parameter(2), type);
        addWide(Call.VMA_BIND, "vma" + bind, type, ALLOCATOR, parameter(1), parameter(2));
        addWide(Call.VMA_BIND, "vma" + bind + "2", type, ALLOCATOR, parameter(1), parameter(3));
        addWide(Call.VMA_CREATE, "vmaCreate" + name, type, ALLOCATOR, returned(4), returned(3), parameter(1));
        addWide(Call.VMA_CREATE, "vmaCreate" + name + "WithAlignment", type, ALLOCATOR, returned(5), returned(4));
        addWide(Call.VMA_CREATE, "vmaCreateDedicated" + name, type, ALLOCATOR, returned(5), returned(4));
        addWide(Call.VMA_CREATE, "vmaCreateAliasing" + name, type, ALLOCATOR, ZERO, returned(3));
        addWide(Call.VMA_CREATE, "vmaCreateAliasing" + name + "2", type, ALLOCATOR, ZERO, returned(4));
    }

    private void addObject(String name, int objectType) {
        add(Call.CREATE_OBJECT, "vkCreate" + name, parameter(1), returned(3), constant(objectType));
        add(Call.DESTROY_OBJECT, "vkDestroy" + name, parameter(1), constant(objectType));
    }

    private void add(Call call, String commands, Source... sources) {
        add(narrow(call, call.isReplaceable(), sources), commands);
    }
}
