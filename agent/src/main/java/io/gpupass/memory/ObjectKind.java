package io.gpupass.memory;

/** What an object is. Objects of different kinds may have the same handle. */
public enum ObjectKind {
    TEXTURE("texture"),
    BUFFER("buffer"),
    RENDERBUFFER("renderbuffer"),
    FRAMEBUFFER("framebuffer"),
    VERTEX_ARRAY("vertex array"),
    PROGRAM("program"),
    IMAGE("image"),
    /** What {@code vkAllocateMemory} returns. */
    MEMORY("memory block"),
    /** What {@code vmaAllocateMemory} returns. */
    ALLOCATION("allocation"),
    PIPELINE("pipeline"),
    IMAGE_VIEW("image view"),
    BUFFER_VIEW("buffer view"),
    COMMAND_POOL("command pool"),
    DESCRIPTOR_POOL("descriptor pool"),
    QUERY_POOL("query pool");

    /** The word for it in every output. Its plural ends in s. */
    public final String word;

    ObjectKind(String word) {
        this.word = word;
    }
}
