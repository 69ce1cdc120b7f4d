package io.gpupass.bench.driver;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How far the passes' times lie from a reference, pass by pass.
 *
 * @param worstNs of the pass that lies furthest off
 * @param outside the numbers of the passes that miss the target
 */
record Deviation(double referenceNs, double meanNs, double worstNs, List<Integer> outside, int passes) {
    private static final double TOLERANCE = 0.005;
    private static final double TOLERANCE_NS = 500;

    static Deviation of(double[] passNs, double[] referenceNs) {
        return of(passNs, referenceNs, TOLERANCE, TOLERANCE_NS);
    }

    static Deviation of(double[] passNs, double[] referenceNs, double tolerance, double toleranceNs) {
        double[] off = IntStream.range(0, passNs.length)
                .mapToDouble(i -> passNs[i] - referenceNs[i])
                .toArray();
        double worst = -StatUtils.min(off) > StatUtils.max(off) ? StatUtils.min(off) : StatUtils.max(off);
        List<Integer> outside = IntStream.range(0, off.length)
                .filter(i ->
                        Math.abs(off[i]) > Math.max(tolerance * referenceNs[i], toleranceNs) || Double.isNaN(off[i]))
                .boxed()
                .toList();
        return new Deviation(StatUtils.mean(referenceNs), StatUtils.mean(off), worst, outside, off.length);
    }

    int within() {
        return passes - outside.size();
    }

    String describe(double ns) {
        return Report.format("%+.3f us", ns / 1e3) + Report.format(" (%+.2f%%)", 100 * ns / referenceNs);
    }
}
