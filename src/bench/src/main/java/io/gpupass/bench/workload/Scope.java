package io.gpupass.bench.workload;

import static org.lwjgl.vulkan.VK10.VK_SUCCESS;

import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongConsumer;
import java.util.function.ToIntFunction;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.NativeResource;

/** Owns Vulkan objects and native memory, and releases them last to first. */
final class Scope implements AutoCloseable {
    private final Deque<Runnable> releases = new ArrayDeque<>();

    static void check(int result) {
        if (result != VK_SUCCESS) {
            throw new IllegalStateException("A Vulkan call returned " + result);
        }
    }

    long create(ToIntFunction<LongBuffer> create, LongConsumer destroy) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            LongBuffer out = stack.mallocLong(1);
            check(create.applyAsInt(out));
            long handle = out.get(0);
            onClose(() -> destroy.accept(handle));
            return handle;
        }
    }

    <T extends NativeResource> T keep(T resource) {
        onClose(resource::free);
        return resource;
    }

    void onClose(Runnable release) {
        releases.push(release);
    }

    @Override
    public void close() {
        while (!releases.isEmpty()) {
            releases.pop().run();
        }
    }
}
