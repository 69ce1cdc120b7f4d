package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** One device of a base, the same device of a new run, and the increase that a comparison tolerates. */
public record Runs(
        RecordedRun base,
        RecordedDevice baseDevice,
        RecordedRun next,
        RecordedDevice nextDevice,
        BigDecimal thresholdPercent) {
    /** Takes the device with this number or, if the number is null, each run's device with most frames. */
    public static Runs of(RecordedRun base, RecordedRun next, @Nullable Integer device, BigDecimal thresholdPercent)
            throws BadRecording {
        return new Runs(base, base.device(device), next, next.device(device), thresholdPercent);
    }

    /** Returns the number of frames in the shorter run. */
    long frames() {
        return Math.min(baseDevice.frames(), nextDevice.frames());
    }
}
