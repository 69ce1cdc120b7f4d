package io.gpupass.it.kit;

import java.lang.reflect.Field;
import org.lwjgl.vulkan.VkReallocationFunction;

/** Stands between LWJGL and the driver for one function, to give answers that a software driver never gives. */
public final class Interposer {
    /** Gets the driver's function and the first four arguments, each as a register holds it. */
    public interface Call {
        long invoke(long real, long first, long second, long third, long fourth);
    }

    private Interposer() {}

    public static void wrap(Object capabilities, String function, Call call) {
        try {
            Field address = capabilities.getClass().getField(function);
            long real = address.getLong(capabilities);
            address.setAccessible(true);
            // Of LWJGL's callback types, this one takes four pointer-sized arguments first.
            address.setLong(
                    capabilities,
                    VkReallocationFunction.create((a, b, c, d, unused) -> call.invoke(real, a, b, c, d))
                            .address());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
