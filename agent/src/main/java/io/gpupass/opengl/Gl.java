package io.gpupass.opengl;

/** Values from OpenGL's registry. Those that OpenGL ES has too are the same there. */
public final class Gl {
    public static final int RENDERER = 0x1F01;
    public static final int VERSION = 0x1F02;
    public static final int EXTENSIONS = 0x1F03;
    public static final int QUERY_COUNTER_BITS = 0x8864;
    public static final int QUERY_RESULT = 0x8866;
    public static final int QUERY_RESULT_AVAILABLE = 0x8867;
    public static final int TIME_ELAPSED = 0x88BF;
    public static final int TIMESTAMP = 0x8E28;
    public static final int GPU_DISJOINT = 0x8FBB;
    public static final int QUERY_BUFFER = 0x9192;
    public static final int QUERY_BUFFER_BINDING = 0x9193;

    static final int MAP_READ_BIT = 0x1;
    static final int BACK = 0x405;
    static final int COMPILE_AND_EXECUTE = 0x1301;
    static final int TEXTURE = 0x1702;
    static final int PROGRAM = 0x82E2;
    static final int PROGRAM_PIPELINE = 0x82E4;
    static final int WRITE_ONLY = 0x88B9;
    static final int PROGRAM_OBJECT_EXT = 0x8B40;
    static final int READ_FRAMEBUFFER = 0x8CA8;
    static final int COLOR_ATTACHMENT0 = 0x8CE0;
    static final int FRAMEBUFFER = 0x8D40;
    static final int RENDERBUFFER = 0x8D41;

    /** The query targets for vertex, clipper, clipper-primitive, fragment and compute counts, as reports order them. */
    static final int[] STATISTICS = {0x82F0, 0x82F6, 0x82F7, 0x82F4, 0x82F5};

    private Gl() {}
}
