package io.gpupass.bench.driver;

import java.util.Arrays;
import org.apache.commons.math3.stat.StatUtils;

/** Tells a leak from noise and from warming up. */
final class Trend {
    private Trend() {}

    /** From the median of the second quarter to that of the last. The first quarter is for pools and compiled code. */
    static double growth(double[] readings) {
        int quarter = readings.length / 4;
        return StatUtils.percentile(Arrays.copyOfRange(readings, readings.length - quarter, readings.length), 50)
                - StatUtils.percentile(Arrays.copyOfRange(readings, quarter, 2 * quarter), 50);
    }
}
