package io.gpupass.timing.draws;

import io.gpupass.model.draws.DrawShare;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Bounds the samples of one sweep that may be no more than the timestamps' floor.
 *
 * <p>Such a sample ends too late, but begins at the right place in its pass. Sixty stretches of tiny draws that each read
 * 1.3 us, and begin 0.3 us apart, have taken 19 us and not 78. So samples of one node that lie close together count
 * for no more than the time from the first one's begin to the last one's end.
 */
final class ShortSamples {
    /** Further samples of a sweep are not held against each other. */
    private static final int MAX_HELD = 65_536;

    /** {@code offsetNs} counts through all passes of the frame that have this label. */
    record Sample(int label, int node, long offsetNs, long ns, int weight) {
        boolean isSameSourceAs(Sample other) {
            return label == other.label && node == other.node && weight == other.weight;
        }
    }

    private static final Comparator<Sample> ORDER = Comparator.comparingInt(Sample::label)
            .thenComparingInt(Sample::node)
            .thenComparingLong(Sample::offsetNs);

    private final DrawSums sums;
    private final List<Sample> held = new ArrayList<>();

    ShortSamples(DrawSums sums) {
        this.sums = sums;
    }

    void add(Sample sample) {
        held.add(sample);
        if (held.size() == MAX_HELD) {
            flush();
        }
    }

    /** Adds the held samples to the sums. */
    void flush() {
        held.sort(ORDER);
        for (int from = 0, to = 0; from < held.size(); from = to) {
            Sample first = held.get(from);
            long endNs = first.offsetNs();
            long sumNs = 0;
            for (; to < held.size() && isClose(held.get(to), first, endNs); to++) {
                endNs = Math.max(endNs, held.get(to).offsetNs() + held.get(to).ns());
                sumNs += held.get(to).ns();
            }
            long ns = Math.min(sumNs, endNs - first.offsetNs()) * first.weight();
            sums.add(new DrawShare(first.label(), first.node(), ns, ns, to - from));
        }
        held.clear();
    }

    private static boolean isClose(Sample sample, Sample first, long endNs) {
        return sample.isSameSourceAs(first) && sample.offsetNs() < endNs + Sweeps.FLOOR_NS;
    }
}
