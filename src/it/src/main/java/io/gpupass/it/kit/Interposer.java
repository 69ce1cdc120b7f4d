package io.gpupass.it.kit;

import java.lang.reflect.Field;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkReallocationFunction;

/** Stands between LWJGL and the driver for one function, to give answers that a software driver never gives. */
public final class Interposer {
    /** Gets the driver's function and the first four arguments, each as a register holds it. */
    public interface Call {
        long invoke(long real, long first, long second, long third, long fourth);
    }

    private Interposer() {}

    /** From now on no instance is created with {@code VK_KHR_get_physical_device_properties2}. */
    public static void refuseProperties2() {
        wrap(globalCommands(), "vkCreateInstance", (real, info, allocator, out, unused) -> {
            PointerBuffer names = VkInstanceCreateInfo.nppEnabledExtensionNames(info);
            boolean asked = names != null
                    && IntStream.range(0, names.limit())
                            .anyMatch(i -> names.getStringASCII(i).equals("VK_KHR_get_physical_device_properties2"));
            return asked ? VK10.VK_ERROR_EXTENSION_NOT_PRESENT : JNI.callPPPI(info, allocator, out, real);
        });
    }

    /** Wraps a function of every device that is created from now on, and so also sees the agent's calls of it. */
    public static void wrapOnEveryDevice(String function, Call call) {
        Call lookUp = (real, device, name, c, d) -> wrapIfNamed(function, name, JNI.callPPP(device, name, real), call);
        wrap(
                globalCommands(),
                "vkGetInstanceProcAddr",
                (real, instance, name, c, d) ->
                        wrapIfNamed("vkGetDeviceProcAddr", name, JNI.callPPP(instance, name, real), lookUp));
    }

    public static void wrap(Object capabilities, String function, Call call) {
        try {
            Field address = capabilities.getClass().getDeclaredField(function);
            address.setAccessible(true);
            address.setLong(capabilities, wrapper(address.getLong(capabilities), call));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static long wrapIfNamed(String wanted, long name, long real, Call call) {
        return MemoryUtil.memASCII(name).equals(wanted) ? wrapper(real, call) : real;
    }

    /** Of LWJGL's callback types, this one takes four pointer-sized arguments first. */
    public static long wrapper(long real, Call call) {
        return VkReallocationFunction.create((a, b, c, d, unused) -> call.invoke(real, a, b, c, d))
                .address();
    }

    private static Object globalCommands() {
        try {
            Field commands = VK.class.getDeclaredField("globalCommands");
            commands.setAccessible(true);
            return commands.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
