package io.gpupass.model;

/**
 * A Vulkan device.
 *
 * @param name safe for a log line
 * @param driver vendor id and driver version, safe for a log line
 * @param periodNs nanoseconds in a tick
 * @param calibrated whether calibrated timestamps are enabled: only then do ticks compare across queues
 */
public record DeviceInfo(String name, String driver, double periodNs, boolean calibrated) {}
