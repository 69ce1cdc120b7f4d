package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.RecordedDevice;
import java.math.BigDecimal;
import java.util.Set;

/** One device of a base, the same device of a new run, and the increase that a comparison tolerates. */
public record Runs(RecordedDevice base, RecordedDevice next, BigDecimal thresholdPercent) {
    /** Returns the number of frames in the shorter run. */
    long frames() {
        return Math.min(base.frames(), next.frames());
    }

    double threshold() {
        return thresholdPercent.doubleValue() / 100;
    }

    String thresholdText() {
        return thresholdPercent.stripTrailingZeros().toPlainString() + "%";
    }

    boolean sharesADevice(Runs other) {
        return base.equals(other.base) || next.equals(other.next);
    }

    /** Returns the fraction of the two devices' pass names that both have. */
    double likeness() {
        Set<String> before = base.texts();
        Set<String> after = next.texts();
        long shared = before.stream().filter(after::contains).count();
        return (double) shared / (double) Math.max(1, before.size() + after.size() - shared);
    }
}
