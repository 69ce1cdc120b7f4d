package io.gpupass.it.hosts;

import static org.lwjgl.system.MemoryUtil.memGetInt;
import static org.lwjgl.system.MemoryUtil.memGetLong;
import static org.lwjgl.system.MemoryUtil.memPutFloat;
import static org.lwjgl.system.MemoryUtil.memPutInt;
import static org.lwjgl.system.MemoryUtil.memPutLong;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Instance;
import io.gpupass.it.kit.Interposer;
import java.util.function.IntSupplier;
import org.lwjgl.system.JNI;
import org.lwjgl.vulkan.VkBaseInStructure;
import org.lwjgl.vulkan.VkPhysicalDeviceLimits;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkQueueFamilyProperties;

/** Lets the agent see what no software driver has. The layer and the driver see a plain program. */
final class Pretence {
    private Pretence() {}

    static void validBits(Instance instance, int bits) {
        Interposer.wrap(
                instance.vk().getCapabilities(),
                "vkGetPhysicalDeviceQueueFamilyProperties",
                (real, physical, count, families, unused) -> {
                    JNI.callPPPV(physical, count, families, real);
                    for (long i = 0; families != 0 && i < memGetInt(count); i++) {
                        long family = families + i * VkQueueFamilyProperties.SIZEOF;
                        memPutInt(family + VkQueueFamilyProperties.TIMESTAMPVALIDBITS, bits);
                    }
                    return 0;
                });
    }

    static void period(Instance instance, float periodNs) {
        int offset = VkPhysicalDeviceProperties.LIMITS + VkPhysicalDeviceLimits.TIMESTAMPPERIOD;
        Interposer.wrap(
                instance.vk().getCapabilities(),
                "vkGetPhysicalDeviceProperties",
                (real, physical, properties, unused, unusedToo) -> {
                    JNI.callPPV(physical, properties, real);
                    memPutFloat(properties + offset, periodNs);
                    return 0;
                });
    }

    /** For the length of each call of a {@code vkCreateX}, one member of its create info has another value. */
    static void member(Object capabilities, String create, int offset, int value) {
        Interposer.wrap(capabilities, create, (real, parent, info, allocator, out) -> {
            int given = memGetInt(info + offset);
            memPutInt(info + offset, value);
            int result = JNI.callPPPPI(parent, info, allocator, out, real);
            memPutInt(info + offset, given);
            return result;
        });
    }

    /** A {@code vkCreateDevice} loses its chain. The agent does not need its features on an untimed device. */
    static void deviceChain(Instance instance) {
        Interposer.wrap(
                instance.vk().getCapabilities(),
                "vkCreateDevice",
                (real, physical, info, allocator, out) ->
                        unchained(info, () -> JNI.callPPPPI(physical, info, allocator, out, real)));
    }

    /** The first batch of each {@code vkQueueSubmit} loses its chain. */
    static void submitChain(Device device) {
        Interposer.wrap(
                device.vk().getCapabilities(),
                "vkQueueSubmit",
                (real, queue, count, infos, fence) ->
                        unchained(infos, () -> JNI.callPPJI(queue, (int) count, infos, fence, real)));
    }

    private static int unchained(long struct, IntSupplier call) {
        long chain = memGetLong(struct + VkBaseInStructure.PNEXT);
        memPutLong(struct + VkBaseInStructure.PNEXT, 0);
        int result = call.getAsInt();
        memPutLong(struct + VkBaseInStructure.PNEXT, chain);
        return result;
    }
}
