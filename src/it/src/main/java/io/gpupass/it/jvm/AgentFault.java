package io.gpupass.it.jvm;

import static org.lwjgl.system.libc.LibCStdlib.*;

import io.gpupass.it.jvm.portable.Portable;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryUtil;

/**
 * Gives LWJGL an allocator that throws once, when the agent calls it from inside the Vulkan call named by the
 * argument. It also counts the agent's native blocks.
 */
public final class AgentFault implements MemoryUtil.MemoryAllocator {
    private final String inside;
    private final AtomicInteger thrown = new AtomicInteger();
    private final Set<Long> blocks = ConcurrentHashMap.newKeySet();

    private AgentFault(String inside) {
        this.inside = inside;
    }

    public static void main(String[] args) {
        AgentFault allocator = new AgentFault(args[0]);
        Configuration.MEMORY_ALLOCATOR.set(allocator);
        Portable.main(args);
        Jmx.scenario("end", 0);
        Facts.print("thrown", allocator.thrown);
        Facts.print("leaked", allocator.blocks.size());
    }

    @Override
    public long calloc(long count, long size) {
        if (!isCalledFrom("io.gpupass.vulkan.lwjgl.")) {
            return ncalloc(count, size);
        }
        if (isCalledFrom(inside) && thrown.compareAndSet(0, 1)) {
            throw new IllegalStateException("on purpose");
        }
        long block = ncalloc(count, size);
        blocks.add(block);
        return block;
    }

    private static boolean isCalledFrom(String place) {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(it -> (it.getClassName() + "." + it.getMethodName()).contains(place)));
    }

    @Override
    public void free(long block) {
        blocks.remove(block);
        nfree(block);
    }

    @Override
    public long malloc(long size) {
        return nmalloc(size);
    }

    @Override
    public long realloc(long block, long size) {
        return nrealloc(block, size);
    }

    @Override
    public long aligned_alloc(long alignment, long size) {
        return naligned_alloc(alignment, size);
    }

    @Override
    public void aligned_free(long block) {
        naligned_free(block);
    }

    @Override
    public long getMalloc() {
        return 0;
    }

    @Override
    public long getCalloc() {
        return 0;
    }

    @Override
    public long getRealloc() {
        return 0;
    }

    @Override
    public long getFree() {
        return 0;
    }

    @Override
    public long getAlignedAlloc() {
        return 0;
    }

    @Override
    public long getAlignedFree() {
        return 0;
    }
}
