package io.gpupass.timing.draws;

import io.gpupass.model.draws.DrawShare;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/**
 * Bounds the samples of one sweep that may be no more than the timestamps' floor.
 *
 * <p>Such a sample ends too late, but begins at the right place in its pass. Sixty stretches of tiny draws that each read
 * 1.3 us, and begin 0.3 us apart, have taken 19 us and not 78. So the samples are laid side by side, and each is sure only up to
 * the begin of the next. The rest may be the floor, or a scene that has moved. It counts as far as the pass has time left.
 */
final class ShortSamples {
    /** Further samples of a sweep are not held against each other. */
    private static final int MAX_HELD = 65_536;

    /** {@code offsetNs} counts through all passes of the frame that have this label. */
    record Sample(int label, int node, long offsetNs, long ns, int weight) {
        long endNs() {
            return offsetNs + ns;
        }

        /** Returns true if this sample begins no later than shortly after that place. */
        boolean follows(int otherLabel, long placeNs) {
            return label == otherLabel && offsetNs < placeNs + SampleWeigher.FLOOR_NS;
        }
    }

    private static final Comparator<Sample> ORDER =
            Comparator.comparingInt(Sample::label).thenComparingLong(Sample::offsetNs);

    private final DrawSums sums;
    private final IntToDoubleFunction presence;
    private final List<Sample> held = new ArrayList<>();

    ShortSamples(DrawSums sums, IntToDoubleFunction presence) {
        this.sums = sums;
        this.presence = presence;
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
        for (int from = 0, to; from < held.size(); from = to) {
            long endNs = held.get(from).endNs();
            for (to = from + 1;
                    to < held.size() && held.get(to).follows(held.get(from).label(), endNs);
                    to++) {
                endNs = Math.max(endNs, held.get(to).endNs());
            }
            divide(held.subList(from, to));
        }
        held.clear();
    }

    /**
     * Offsets vary from frame to frame, so room that one sample leaves unused goes to the next. The last one has no next,
     * and gets the mean room of the others. In a pass that ran in half of the frames, half of the room between two samples
     * belongs to draws that missed their turn.
     */
    private void divide(List<Sample> close) {
        int last = close.size() - 1;
        double part = presence.applyAsDouble(close.get(0).label());
        IntToLongFunction placeNs = i -> Math.round(part * (double) close.get(i).offsetNs());
        long givenUpToNs = placeNs.applyAsLong(0);
        long lastRoomNs = last == 0 ? close.get(0).ns() : (placeNs.applyAsLong(last) - givenUpToNs) / last;
        for (int i = 0; i <= last; i++) {
            Sample sample = close.get(i);
            long roomNs = i == last ? lastRoomNs : placeNs.applyAsLong(i + 1) - givenUpToNs;
            long floorNs = Math.max(0, sample.ns() - roomNs);
            givenUpToNs += sample.ns() - floorNs;
            sums.add(new DrawShare(
                    sample.label(), sample.node(), sample.ns() * sample.weight(), floorNs * sample.weight(), 1));
        }
    }
}
