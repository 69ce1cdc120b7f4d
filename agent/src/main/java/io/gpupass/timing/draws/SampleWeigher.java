package io.gpupass.timing.draws;

import io.gpupass.model.Pass;
import io.gpupass.model.draws.DrawNode;
import io.gpupass.model.draws.DrawSample;
import io.gpupass.model.draws.DrawShare;
import io.gpupass.model.draws.DrawSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Turns the samples of one sweep into shares: it weights each, and says how much of it is only an upper bound. */
final class SampleWeigher {
    /**
     * On an NVIDIA card, two timestamps around next to nothing lie 0.6 to 1.6 us apart. A sample below this length may
     * be mostly that.
     */
    static final long FLOOR_NS = 3_000;

    /** Where timestamps crowd each other, some come late without making the pass longer, though by less than this. */
    private static final long LATE_NS = 10_000;

    private final DrawSource source;

    /** Holds the samples that are taken in every frame. */
    private final DrawSums exact = new DrawSums();

    private final DrawSums sampled = new DrawSums();
    private final ShortSamples shortSamples;

    /** {@code presence} gives, for a label, the part of the sweep's frames that had such a pass. */
    SampleWeigher(DrawSource source, IntToDoubleFunction presence) {
        this.source = source;
        shortSamples = new ShortSamples(sampled, presence);
    }

    /**
     * Short samples that touch cannot be told apart, so they go together to the node that they share.
     *
     * @param earlierNs the time of the frame's earlier passes with this label
     * @param stallNs what {@link Stalls} says of the frame's passes with this label
     */
    void add(Pass pass, long earlierNs, long stallNs) {
        List<DrawSample> samples = pass.draws();
        long trustedNs = isCrowded(samples) ? LATE_NS : FLOOR_NS;
        for (int at = 0; at < samples.size(); ) {
            DrawSample first = samples.get(at++);
            DrawNode node = source.node(first.node());
            boolean isShort = first.durationNs() < trustedNs;
            long ns = first.durationNs();
            while (isShort && at < samples.size() && isShortAndAt(samples.get(at), first.startNs() + ns, trustedNs)) {
                node = node.sharedWith(source.node(samples.get(at).node()));
                ns += samples.get(at++).durationNs();
            }
            int weight = first.weight();
            if (node.isRoot()) {
                continue;
            }
            if (weight == 1) {
                exact.add(new DrawShare(pass.label(), node.id(), ns, isShort ? ns : 0, 1));
            } else if (stallNs == 0 && (isShort || ns < LATE_NS)) {
                long offsetNs = earlierNs + first.startNs() - pass.startNs();
                shortSamples.add(new ShortSamples.Sample(pass.label(), node.id(), offsetNs, ns, weight));
            } else {
                // A stall may lie in this sample. One that lies before it has moved it, so its place bounds nothing.
                long floorNs = isShort ? ns : 0;
                long stalledNs = Math.min(ns - floorNs, stallNs);
                sampled.add(new DrawShare(pass.label(), node.id(), ns, floorNs, stalledNs, 0, 1).times(weight));
            }
        }
    }

    /**
     * Returns the shares and starts afresh. The weights assume that the added frames are one sweep, so {@code sweeps}
     * says how many they really are.
     */
    List<DrawShare> take(double sweeps) {
        shortSamples.flush();
        List<DrawShare> shares = new ArrayList<>(exact.take());
        sampled.take().forEach(share -> shares.add(share.times(sweeps)));
        return shares;
    }

    private static boolean isCrowded(List<DrawSample> samples) {
        int atFloor = 0;
        for (DrawSample sample : samples) {
            atFloor += sample.durationNs() < FLOOR_NS ? 1 : 0;
        }
        return 2 * atFloor > samples.size();
    }

    private static boolean isShortAndAt(DrawSample sample, long startNs, long trustedNs) {
        return sample.durationNs() < trustedNs && sample.startNs() == startNs;
    }
}
