package io.gpupass.vulkan;

import io.gpupass.boot.Hook;

/** The calls that the agent follows. Each comment lists the arguments that {@link Hook} gets after the first. */
public enum Call {
    /** pAllocator, pCreateInfo (replaceable), pInstance. */
    CREATE_INSTANCE(When.AROUND),
    DESTROY_INSTANCE(When.BEFORE),
    /** LWJGL unloads the Vulkan library. */
    UNLOAD(When.BEFORE),
    /** pAllocator, pCreateInfo (replaceable), pDevice. */
    CREATE_DEVICE(When.AROUND),
    DESTROY_DEVICE(When.BEFORE),

    /** Family, the queue. */
    GET_QUEUE(When.AFTER),
    /** pQueueInfo, the queue. */
    GET_QUEUE_2(When.AFTER),
    /** pCreateInfo, the new handle, VkObjectType. */
    CREATE_OBJECT(When.AFTER),
    /** pCreateInfo, the new handle. */
    CREATE_RENDER_PASS_2(When.AFTER),
    /** Handle, VkObjectType. Destroying is followed before the call: after it, another thread may be given the handle. */
    DESTROY_OBJECT(When.BEFORE),
    /** Buffer or zero, allocator, allocation. VMA destroys objects in native code. */
    VMA_DESTROY_BUFFER(When.BEFORE),
    /** Image, allocator, allocation. */
    VMA_DESTROY_IMAGE(When.BEFORE),
    /** Pool. */
    RESET_COMMAND_POOL(When.AFTER),
    /** pAllocateInfo, pCommandBuffers. */
    ALLOCATE_BUFFERS(When.AFTER),
    /** Count, pCommandBuffers. */
    FREE_BUFFERS(When.BEFORE),
    /** pNameInfo. */
    NAME_OBJECT(When.AFTER),

    WAIT(When.AROUND),
    /** Asks how far the GPU is. A host may go by that in place of a wait. */
    POLL(When.AFTER),
    AWAIT_DISPLAY(When.AROUND),
    /** With draws=on or memory=on: count, pCreateInfos, the new handles. */
    COMPILE(When.AROUND),

    /** Count, pSubmits (replaceable). */
    SUBMIT(When.AROUND),
    /** Count, pSubmits (replaceable). */
    SUBMIT_2(When.AROUND),
    /** pPresentInfo. */
    PRESENT(When.AROUND),
    /** Count, pBindInfo. */
    BIND_SPARSE(When.AFTER),
    /** pLabelInfo. */
    BEGIN_QUEUE_LABEL(When.AFTER),
    END_QUEUE_LABEL(When.AFTER),

    /** pBeginInfo. */
    BEGIN_BUFFER(When.AFTER),
    END_BUFFER(When.BEFORE),
    RESET_BUFFER(When.AFTER),
    /** pRenderPassBegin, contents. */
    BEGIN_RENDER_PASS(When.UNDONE_ON_THROW),
    /** pRenderPassBegin, pSubpassBeginInfo. */
    BEGIN_RENDER_PASS_2(When.UNDONE_ON_THROW),
    /** pRenderingInfo. */
    BEGIN_RENDERING(When.UNDONE_ON_THROW),
    /** Contents. */
    NEXT_SUBPASS(When.AFTER),
    /** pSubpassBeginInfo. */
    NEXT_SUBPASS_2(When.AFTER),
    END_PASS(When.AFTER),
    /** The three group counts, or zeros. */
    DISPATCH(When.UNDONE_ON_THROW),
    TRACE_RAYS(When.UNDONE_ON_THROW),
    /** The destination or a struct; the destination's offset in that struct, or 0. */
    TRANSFER_TO_BUFFER(When.UNDONE_ON_THROW),
    /** As for {@link #TRANSFER_TO_BUFFER}. */
    TRANSFER_TO_IMAGE(When.UNDONE_ON_THROW),

    BUILD(When.UNDONE_ON_THROW),
    /** Bind point, pipeline. */
    BIND_PIPELINE(When.BEFORE),
    /** Count, pStages, pShaders. */
    BIND_SHADERS(When.BEFORE),
    /** Count, pCommandBuffers. */
    EXECUTE(When.AROUND),
    BEGIN_QUERY(When.BEFORE),
    RESET_QUERIES(When.AFTER),
    BEGIN_VIDEO(When.BEFORE),
    /** pLabelInfo or pMarkerInfo. */
    BEGIN_LABEL(When.AFTER),
    END_LABEL(When.AFTER),

    // These are hooked only where calls are counted. The copies are plain transfers otherwise.
    /** The vertices and instances of a single direct draw, or zeros. */
    DRAW(When.BEFORE),
    BIND_DESCRIPTORS(When.BEFORE),
    /** The destination, its size. */
    UPDATE_BUFFER(When.UNDONE_ON_THROW),
    /** The destination, count, pRegions. */
    COPY_BUFFER(When.UNDONE_ON_THROW),
    COPY_TO_IMAGE(When.UNDONE_ON_THROW),
    /** The struct with those three. */
    COPY_BUFFER_2(When.UNDONE_ON_THROW),
    COPY_TO_IMAGE_2(When.UNDONE_ON_THROW),
    /** As for {@link #TRANSFER_TO_BUFFER}. */
    COPY_FROM_IMAGE(When.UNDONE_ON_THROW),

    // These are hooked only with draws=on.
    CLEAR_ATTACHMENTS(When.BEFORE),
    BEGIN_TILES(When.BEFORE),

    // The rest is hooked only with memory=on.
    /** The buffer or image, memory, VkObjectType. */
    BIND_MEMORY(When.AFTER),
    /** Count, pBindInfos, VkObjectType. */
    BIND_MEMORY_2(When.AFTER),
    /** pCreateInfo, allocator. */
    VMA_CREATE_ALLOCATOR(When.AFTER),
    /** VkObjectType, allocator, allocation, the buffer or image, pCreateInfo. All but the allocator may be zero. */
    VMA_CREATE(When.AFTER),
    /** VkObjectType, allocator, allocation, the buffer or image. */
    VMA_BIND(When.AFTER),
    /** pName, allocator, allocation. */
    VMA_NAME(When.AFTER),
    /** Count, allocator, pAllocations. */
    VMA_ALLOCATE_PAGES(When.AFTER),
    VMA_FREE_PAGES(When.BEFORE);

    /** When the hook acts. */
    public enum When {
        BEFORE,
        /** Before, and again if LWJGL's checks keep the call from the driver. */
        UNDONE_ON_THROW,
        AFTER,
        AROUND
    }

    public final When when;

    Call(When when) {
        this.when = when;
    }

    /** Whether {@link Hook#before} may return another address for the second argument. */
    public boolean isReplaceable() {
        return this == CREATE_INSTANCE || this == CREATE_DEVICE || this == SUBMIT || this == SUBMIT_2;
    }
}
