package io.gpupass.it.kit;

import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.VK13.*;

import java.nio.LongBuffer;
import java.util.List;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;

/** Result checks. */
public final class Vk {
    private Vk() {}

    public static void check(int result) {
        if (result != VK_SUCCESS) {
            throw new IllegalStateException("Vulkan call returned " + result);
        }
    }

    /** Runs a create call and returns the handle that it wrote. */
    public static long create(java.util.function.ToIntFunction<LongBuffer> call) {
        try (MemoryStack stack = stackPush()) {
            LongBuffer handle = stack.mallocLong(1);
            check(call.applyAsInt(handle));
            return handle.get(0);
        }
    }

    static PointerBuffer names(MemoryStack stack, List<String> names) {
        PointerBuffer pointers = stack.mallocPointer(names.size());
        names.forEach(name -> pointers.put(stack.UTF8(name)));
        return pointers.flip();
    }
}
