package io.gpupass.vulkan;

import io.gpupass.boot.Hook;

/** The calls that the agent follows. Each comment lists the arguments that {@link Hook} gets after the first. */
public enum Call {
    /** pAllocator, pCreateInfo (replaceable), pInstance. */
    CREATE_INSTANCE(On.LIBRARY, When.AROUND),
    DESTROY_INSTANCE(On.LIBRARY, When.BEFORE),
    /** LWJGL unloads the Vulkan library. */
    UNLOAD(On.LIBRARY, When.BEFORE),
    /** pAllocator, pCreateInfo (replaceable), pDevice. */
    CREATE_DEVICE(On.LIBRARY, When.AROUND),
    DESTROY_DEVICE(On.LIBRARY, When.BEFORE),
    /** Handle, VkObjectType. VMA destroys objects in native code. */
    VMA_DESTROY(On.LIBRARY, When.BEFORE),

    /** Family, the queue. */
    GET_QUEUE(On.DEVICE, When.AFTER),
    /** pQueueInfo, the queue. */
    GET_QUEUE_2(On.DEVICE, When.AFTER),
    /** pCreateInfo, the new handle: for this and every CREATE below. */
    CREATE_COMMAND_POOL(On.DEVICE, When.AFTER),
    CREATE_QUERY_POOL(On.DEVICE, When.AFTER),
    CREATE_IMAGE_VIEW(On.DEVICE, When.AFTER),
    CREATE_FRAMEBUFFER(On.DEVICE, When.AFTER),
    CREATE_RENDER_PASS(On.DEVICE, When.AFTER),
    CREATE_RENDER_PASS_2(On.DEVICE, When.AFTER),
    CREATE_SWAPCHAIN(On.DEVICE, When.AFTER),
    /** Pool. */
    RESET_COMMAND_POOL(On.DEVICE, When.AFTER),
    /** Pool. Destroying is followed before the call: after it, another thread may be given the handle. */
    DESTROY_COMMAND_POOL(On.DEVICE, When.BEFORE),
    /** Swapchain. */
    DESTROY_SWAPCHAIN(On.DEVICE, When.BEFORE),
    /** Handle, VkObjectType. */
    DESTROY_OBJECT(On.DEVICE, When.BEFORE),
    /** pAllocateInfo, pCommandBuffers. */
    ALLOCATE_BUFFERS(On.DEVICE, When.AFTER),
    /** Count, pCommandBuffers. */
    FREE_BUFFERS(On.DEVICE, When.BEFORE),
    /** pNameInfo. */
    NAME_OBJECT(On.DEVICE, When.AFTER),

    WAIT(On.CLOCK, When.AROUND),
    /** Asks how far the GPU is. A host may go by that in place of a wait. */
    POLL(On.CLOCK, When.AFTER),
    AWAIT_DISPLAY(On.CLOCK, When.AROUND),
    /** With draws=on: count, pCreateInfos, the new handles. */
    COMPILE(On.CLOCK, When.AROUND),

    /** Count, pSubmits (replaceable). */
    SUBMIT(On.QUEUE, When.AROUND),
    /** Count, pSubmits (replaceable). */
    SUBMIT_2(On.QUEUE, When.AROUND),
    /** pPresentInfo. */
    PRESENT(On.QUEUE, When.AROUND),
    /** Count, pBindInfo. */
    BIND_SPARSE(On.QUEUE, When.AFTER),
    /** pLabelInfo. */
    BEGIN_QUEUE_LABEL(On.QUEUE, When.AFTER),
    END_QUEUE_LABEL(On.QUEUE, When.AFTER),

    /** pBeginInfo. */
    BEGIN_BUFFER(On.BUFFER, When.AFTER),
    END_BUFFER(On.BUFFER, When.BEFORE),
    RESET_BUFFER(On.BUFFER, When.AFTER),
    /** pRenderPassBegin, contents. */
    BEGIN_RENDER_PASS(On.BUFFER, When.UNDONE_ON_THROW),
    /** pRenderPassBegin, pSubpassBeginInfo. */
    BEGIN_RENDER_PASS_2(On.BUFFER, When.UNDONE_ON_THROW),
    /** pRenderingInfo. */
    BEGIN_RENDERING(On.BUFFER, When.UNDONE_ON_THROW),
    /** Contents. */
    NEXT_SUBPASS(On.BUFFER, When.AFTER),
    /** pSubpassBeginInfo. */
    NEXT_SUBPASS_2(On.BUFFER, When.AFTER),
    END_PASS(On.BUFFER, When.AFTER),
    /** The three group counts, or zeros. */
    DISPATCH(On.BUFFER, When.UNDONE_ON_THROW),
    TRACE_RAYS(On.BUFFER, When.UNDONE_ON_THROW),
    /** The destination or a struct; the destination's offset in that struct, or 0. */
    TRANSFER_TO_BUFFER(On.BUFFER, When.UNDONE_ON_THROW),
    /** As for {@link #TRANSFER_TO_BUFFER}. */
    TRANSFER_TO_IMAGE(On.BUFFER, When.UNDONE_ON_THROW),

    BUILD(On.BUFFER, When.UNDONE_ON_THROW),
    /** Bind point, pipeline. */
    BIND_PIPELINE(On.BUFFER, When.BEFORE),
    /** Count, pStages, pShaders. */
    BIND_SHADERS(On.BUFFER, When.BEFORE),
    /** Count, pCommandBuffers. */
    EXECUTE(On.BUFFER, When.AROUND),
    BEGIN_QUERY(On.BUFFER, When.BEFORE),
    RESET_QUERIES(On.BUFFER, When.AFTER),
    BEGIN_VIDEO(On.BUFFER, When.BEFORE),
    /** pLabelInfo or pMarkerInfo. */
    BEGIN_LABEL(On.BUFFER, When.AFTER),
    END_LABEL(On.BUFFER, When.AFTER),

    // These are hooked only where calls are counted. The copies are plain transfers otherwise.
    /** The vertices and instances of a single direct draw, or zeros. */
    DRAW(On.COUNTS, When.BEFORE),
    BIND_DESCRIPTORS(On.COUNTS, When.BEFORE),
    /** pCreateInfo, the new handle. VMA's calls are among these. */
    CREATE_BUFFER(On.COUNTS, When.AFTER),
    CREATE_IMAGE(On.COUNTS, When.AFTER),
    /** The destination, its size. */
    UPDATE_BUFFER(On.BUFFER, When.UNDONE_ON_THROW),
    /** The destination, count, pRegions. */
    COPY_BUFFER(On.BUFFER, When.UNDONE_ON_THROW),
    COPY_TO_IMAGE(On.BUFFER, When.UNDONE_ON_THROW),
    /** The struct with those three. */
    COPY_BUFFER_2(On.BUFFER, When.UNDONE_ON_THROW),
    COPY_TO_IMAGE_2(On.BUFFER, When.UNDONE_ON_THROW),
    /** As for {@link #TRANSFER_TO_BUFFER}. */
    COPY_FROM_IMAGE(On.BUFFER, When.UNDONE_ON_THROW),

    // The rest is hooked only with draws=on.
    CLEAR_ATTACHMENTS(On.DRAWS, When.BEFORE),
    BEGIN_TILES(On.DRAWS, When.BEFORE),
    /** pCreateInfo, the new handle. */
    CREATE_MODULE(On.DRAWS, When.AFTER),
    /** Handle. */
    DESTROY_MODULE(On.DRAWS, When.BEFORE),
    /** Handle. */
    DESTROY_SHADER(On.DRAWS, When.BEFORE);

    /** What the call concerns. */
    public enum On {
        LIBRARY,
        DEVICE,
        CLOCK,
        QUEUE,
        BUFFER,
        COUNTS,
        DRAWS
    }

    /** When the hook acts. */
    public enum When {
        BEFORE,
        /** Before, and again if LWJGL's checks keep the call from the driver. */
        UNDONE_ON_THROW,
        AFTER,
        AROUND
    }

    public final On on;
    public final When when;

    Call(On on, When when) {
        this.on = on;
        this.when = when;
    }

    /** Whether {@link Hook#before} may return another address for the second argument. */
    public boolean isReplaceable() {
        return this == CREATE_INSTANCE || this == CREATE_DEVICE || this == SUBMIT || this == SUBMIT_2;
    }
}
