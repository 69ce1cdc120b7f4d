package io.gpupass.demo.vulkan;

import static org.lwjgl.vulkan.VK10.*;

/** Turns Vulkan's result codes into failures. */
public final class Vk {
    private Vk() {}

    public static void check(int result, String action) {
        if (result < 0) {
            throw new Failure("cannot " + action + ": " + describe(result));
        }
    }

    private static String describe(int result) {
        return switch (result) {
            case VK_ERROR_OUT_OF_HOST_MEMORY -> "out of memory";
            case VK_ERROR_OUT_OF_DEVICE_MEMORY -> "out of GPU memory";
            case VK_ERROR_DEVICE_LOST -> "the device was lost";
            case VK_ERROR_LAYER_NOT_PRESENT -> "a requested Vulkan layer is not installed";
            case VK_ERROR_EXTENSION_NOT_PRESENT -> "the driver lacks an extension";
            case VK_ERROR_INCOMPATIBLE_DRIVER, VK_ERROR_INITIALIZATION_FAILED -> "no working Vulkan driver was found";
            default -> "VkResult " + result;
        };
    }
}
