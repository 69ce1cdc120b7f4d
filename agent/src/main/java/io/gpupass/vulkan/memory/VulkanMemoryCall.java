package io.gpupass.vulkan.memory;

/**
 * What a hooked method means for the program's objects. Each comment lists the arguments that the hook is given. A
 * count and an address are zero where the host's overload has a Java array or a {@code PointerBuffer} instead.
 */
public enum VulkanMemoryCall {
    /** Kind, handle, and the struct that describes the object. */
    CREATE,
    /** Count, address of the handles. */
    CREATE_PIPELINES,
    /** {@code VkMemoryAllocateInfo}, handle. */
    ALLOCATE,
    /** Kind, handle, memory. */
    BIND,
    /** Kind, count, address of the structs. */
    BIND_MANY,
    /** The struct that gives an object's name. */
    NAME,
    /** A call that comes regularly, and in which the driver may be asked for its budget. */
    SUBMIT,
    /** {@code VmaAllocatorCreateInfo}, allocator. */
    VMA_CREATE_ALLOCATOR,
    /** Kind, allocator, allocation or zero, and the buffer or image or zero. */
    VMA_CREATE,
    /** Count, allocator, address of the allocations. */
    VMA_ALLOCATE_PAGES,
    /** Kind, allocator, allocation, and the buffer or image. */
    VMA_BIND,
    /** Address of the text, allocator, allocation. */
    VMA_NAME,

    // The rest are seen before the call, because another thread may be given the handle as soon as it is free.

    /** Kind, handle. */
    DESTROY,
    DESTROY_DEVICE,
    /** Buffer or zero, allocator, allocation. */
    VMA_DESTROY_BUFFER,
    /** Image, allocator, allocation. */
    VMA_DESTROY_IMAGE,
    /** Count, allocator, address of the allocations. */
    VMA_FREE_PAGES
}
