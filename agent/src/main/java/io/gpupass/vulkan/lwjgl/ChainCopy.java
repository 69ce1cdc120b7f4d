package io.gpupass.vulkan.lwjgl;

import java.util.List;
import org.lwjgl.system.MemoryUtil;

/** A {@code pNext} chain that starts with structs of ours, which may be changed, and goes on with the host's. */
final class ChainCopy {
    private final Arena arena;
    private final long head;
    private final List<String> extensions;
    private long lastOwn;

    /** {@code head} is our copy of the struct that the chain hangs from. */
    ChainCopy(Arena arena, long head, List<String> extensions) {
        this.arena = arena;
        this.head = head;
        this.extensions = extensions;
        lastOwn = head;
    }

    boolean has(int type) {
        return Native.chained(head, type) != 0;
    }

    /** Returns our copy of the chain's struct of this type. Every struct before it must be copied too, so it returns zero if the size of one is unknown. */
    long editable(int type) {
        for (long link = head; link != lastOwn; ) {
            link = Native.next(link);
            if (Native.intAt(link, 0) == type) {
                return link;
            }
        }
        while (Native.intAt(lastOwn, 0) != type) {
            long hosts = Native.next(lastOwn);
            int size = StructSizes.of(Native.intAt(hosts, 0), extensions);
            if (size == 0) {
                return 0;
            }
            long copy = arena.copy(hosts, size);
            MemoryUtil.memPutLong(lastOwn + Layout.BASE_IN_STRUCTURE__P_NEXT, copy);
            lastOwn = copy;
        }
        return lastOwn;
    }

    /** Adds a zeroed struct. No struct in the chain may hold the same features (02830). */
    long add(int type, int size) {
        lastOwn = arena.chain(lastOwn, size, type);
        return lastOwn;
    }
}
