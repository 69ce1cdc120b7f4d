package io.gpupass.vulkan.lwjgl;

import io.gpupass.frames.FrameMark;
import io.gpupass.support.NativeText;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.EXTFrameBoundary;

/**
 * Reads the host's structs. A member of a null struct reads as zero: the hook runs before LWJGL's own checks, and must
 * not turn their exception into a crash.
 */
final class Native implements NativeText {
    static final Native TEXT = new Native();

    /** A longer {@code pNext} chain is a cycle. */
    static final int MAX_CHAIN = 1024;

    private Native() {}

    @Override
    public byte byteAt(long address) {
        return MemoryUtil.memGetByte(address);
    }

    static int intAt(long struct, long offset) {
        return struct == 0 ? 0 : MemoryUtil.memGetInt(struct + offset);
    }

    static long longAt(long struct, long offset) {
        return struct == 0 ? 0 : MemoryUtil.memGetLong(struct + offset);
    }

    static long element(long array, int index) {
        return longAt(array, (long) index * Long.BYTES);
    }

    /** Returns a call's first argument. An overload with arrays may hand over all of its objects in place of it. */
    static @Nullable Object first(@Nullable Object self) {
        return self instanceof Object[] objects ? objects[0] : self;
    }

    static long next(long struct) {
        return longAt(struct, Layout.BASE_IN_STRUCTURE__P_NEXT);
    }

    /** Returns the struct of this type in the {@code pNext} chain, or zero. */
    static long chained(long struct, int type) {
        long link = next(struct);
        for (int i = 0; link != 0 && i < MAX_CHAIN; i++, link = next(link)) {
            if (intAt(link, 0) == type) {
                return link;
            }
        }
        return 0;
    }

    static FrameMark mark(long struct) {
        long boundary = chained(struct, EXTFrameBoundary.VK_STRUCTURE_TYPE_FRAME_BOUNDARY_EXT);
        if (boundary == 0) {
            return FrameMark.NONE;
        }
        int flags = intAt(boundary, Layout.FRAME_BOUNDARY_EXT__FLAGS);
        return (flags & EXTFrameBoundary.VK_FRAME_BOUNDARY_FRAME_END_BIT_EXT) != 0 ? FrameMark.END : FrameMark.WITHIN;
    }
}
