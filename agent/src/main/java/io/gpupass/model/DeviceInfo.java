package io.gpupass.model;

import java.util.function.DoubleSupplier;

/**
 * A Vulkan device or a GPU that OpenGL draws on.
 *
 * @param name safe for a log line
 * @param driver vendor id and driver version, safe for a log line
 * @param period gives the nanoseconds in a tick, which on some Macs change while the program runs
 * @param calibrated whether calibrated timestamps are enabled: only then do ticks compare across queues
 * @param api the graphics API, as reports spell it
 */
public record DeviceInfo(String name, String driver, DoubleSupplier period, boolean calibrated, String api) {
    /** The API of a device that names none, as in a recording that was made before there was a second. */
    public static final String DEFAULT_API = "vulkan";

    public DeviceInfo(String name, String driver, double periodNs, boolean calibrated) {
        this(name, driver, periodNs, calibrated, DEFAULT_API);
    }

    public DeviceInfo(String name, String driver, double periodNs, boolean calibrated, String api) {
        this(name, driver, new Fixed(periodNs), calibrated, api);
    }

    /** The nanoseconds in a tick, as last known. */
    public double periodNs() {
        return period.getAsDouble();
    }

    public DeviceInfo withCalibration(boolean isCalibrated) {
        return new DeviceInfo(name, driver, period, isCalibrated, api);
    }

    public DeviceInfo withPeriod(DoubleSupplier changing) {
        return new DeviceInfo(name, driver, changing, calibrated, api);
    }

    private record Fixed(double getAsDouble) implements DoubleSupplier {}
}
