package io.gpupass.vulkan.driver;

/** A Vulkan call of the agent's has failed. */
public final class GpuException extends RuntimeException {
    public static final int DEVICE_LOST = -4;

    private static final long serialVersionUID = 1;

    private final int result;

    public GpuException(String call, int result) {
        super(call + " returned " + name(result));
        this.result = result;
    }

    public boolean isDeviceLost() {
        return result == DEVICE_LOST;
    }

    private static String name(int result) {
        return switch (result) {
            case -1 -> "VK_ERROR_OUT_OF_HOST_MEMORY";
            case -2 -> "VK_ERROR_OUT_OF_DEVICE_MEMORY";
            case DEVICE_LOST -> "VK_ERROR_DEVICE_LOST";
            default -> "VkResult " + result;
        };
    }
}
