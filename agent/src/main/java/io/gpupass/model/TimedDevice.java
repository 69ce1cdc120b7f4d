package io.gpupass.model;

import org.jspecify.annotations.Nullable;

/** What an output may ask of a live device. */
public interface TimedDevice {
    DeviceInfo device();

    NameDirectory labels();

    /** Returns null unless the user has asked for draws. */
    default @Nullable DrawSource draws() {
        return null;
    }

    /** Returns null without calibrated timestamps, and once the device has ended. */
    default @Nullable ClockReading readClock() {
        return null;
    }
}
