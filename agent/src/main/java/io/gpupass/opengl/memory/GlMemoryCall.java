package io.gpupass.opengl.memory;

/**
 * What a hooked method means for the program's objects. Each comment lists the arguments that the hook is given. An
 * "object" is a name, or {@link #BOUND}, or has a texture unit as {@code GL_TEXTUREi} in its upper half.
 * A "list" is a count and an address, which are zero if the host gave an array.
 */
public enum GlMemoryCall {
    /** Target, name. */
    BIND_BUFFER,
    /** Object, target, bytes, flags of immutable storage. */
    BUFFER_DATA,
    /** Target, name, and the unit as {@code GL_TEXTUREi}, or zero for the active one. */
    BIND_TEXTURE,
    /** The unit as {@code GL_TEXTUREi}. */
    ACTIVE_TEXTURE,
    /** Unit, name. */
    BIND_UNIT,
    /** First unit, list. */
    BIND_UNITS,
    /** Name. */
    BIND_RENDERBUFFER,
    /** Name. */
    BIND_VERTEX_ARRAY,
    /** Vertex array, buffer. */
    ELEMENT_BUFFER,
    /** Kind, list, and the target of textures if the call gives one. */
    GENERATE,
    /** The result is the program's name. */
    CREATE_PROGRAM,
    /** Object, target, level, format, width, height, depth, and the type of the host's pixels. */
    IMAGE,
    /** Object, target, levels, format, width, height, depth. */
    STORAGE,
    /** Object, target, samples, format, width, height, depth. */
    MULTISAMPLE,
    /** Object, target. */
    MIPMAPS,
    /** Object, target, parameter, value. */
    PARAMETER,
    /** Object, samples, format, width, height. */
    RENDERBUFFER,
    /** Type, name, length, address, and the least length that does not mean a text that ends in a zero byte. */
    LABEL,
    /** A call after which a threaded driver has little or no work queued, so that a question does not hold the host up. */
    SYNCHRONIZED,
    /** The hook's {@code self} is LWJGL's capabilities. A context counts from now on, since it keeps its group's objects alive. */
    CAPABILITIES,
    // The rest are seen before the call, because another thread may be given the name as soon as it is free.

    /** Kind, list. */
    DELETE,
    /** Name. */
    DELETE_PROGRAM;

    /** Stands for the name of an object where a call works on the one that is bound. */
    static final int BOUND = -1;
}
