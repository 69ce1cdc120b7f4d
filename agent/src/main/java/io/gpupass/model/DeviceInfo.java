package io.gpupass.model;

/**
 * A Vulkan device or an OpenGL context.
 *
 * @param name safe for a log line
 * @param driver vendor id and driver version, safe for a log line
 * @param periodNs nanoseconds in a tick
 * @param calibrated whether calibrated timestamps are enabled: only then do ticks compare across queues
 * @param api the graphics API, as reports spell it
 */
public record DeviceInfo(String name, String driver, double periodNs, boolean calibrated, String api) {
    /** The API of a device that names none, as in a recording that was made before there was a second. */
    public static final String DEFAULT_API = "vulkan";

    public DeviceInfo(String name, String driver, double periodNs, boolean calibrated) {
        this(name, driver, periodNs, calibrated, DEFAULT_API);
    }
}
