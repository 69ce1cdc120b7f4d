package io.gpupass.vulkan.lwjgl;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import org.lwjgl.system.MemoryUtil;

/** Zeroed native memory that is freed together. The host thread's {@code MemoryStack} may have no room to spare. */
final class Arena implements AutoCloseable {
    private final ArrayDeque<Long> blocks = new ArrayDeque<>();

    synchronized long allocate(long bytes) {
        long block = MemoryUtil.nmemCallocChecked(1, Math.max(1, bytes));
        blocks.push(block);
        return block;
    }

    /** Returns a struct that has only its {@code sType} set. */
    long struct(int bytes, int type) {
        long struct = allocate(bytes);
        MemoryUtil.memPutInt(struct, type);
        return struct;
    }

    /** Returns such a struct, which it links into a {@code pNext} chain behind another. */
    long chain(long after, int bytes, int type) {
        long struct = struct(bytes, type);
        MemoryUtil.memPutLong(struct + Layout.BASE_IN_STRUCTURE__P_NEXT, Native.next(after));
        MemoryUtil.memPutLong(after + Layout.BASE_IN_STRUCTURE__P_NEXT, struct);
        return struct;
    }

    /** The copy of a null struct is zeroed. */
    long copy(long source, long bytes) {
        long block = allocate(bytes);
        if (source != 0) {
            MemoryUtil.memCopy(source, block, bytes);
        }
        return block;
    }

    long ascii(String text) {
        long block = allocate(text.length() + 1L);
        MemoryUtil.memByteBuffer(block, text.length()).put(text.getBytes(StandardCharsets.US_ASCII));
        return block;
    }

    @Override
    public void close() {
        while (!blocks.isEmpty()) {
            MemoryUtil.nmemFree(blocks.pop());
        }
    }
}
