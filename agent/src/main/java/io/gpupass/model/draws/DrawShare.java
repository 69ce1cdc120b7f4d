package io.gpupass.model.draws;

/**
 * The weighted samples of one node in the passes with one name, over some frames. The share of
 * {@link DrawNode#ROOT} is different: it holds the whole time of those passes in the same frames.
 *
 * @param label an id of the device's names
 * @param floorNs the part of {@code ns} that may be only the timestamps' floor, and so is an upper bound; of
 *     a whole pass, the part that is known to lie before its first draw and after its last
 * @param stallNs another part of {@code ns}, which may be only a stall of the GPU in the sampled frame; of a whole
 *     pass, the time by which such frames stood out, and the time that may be its load and store
 * @param spreadNs of a whole pass, the standard deviation of the sum of its samples; otherwise zero
 * @param samples of a whole pass, how many times it ran
 */
public record DrawShare(int label, int node, long ns, long floorNs, long stallNs, long spreadNs, long samples) {
    /** Makes a share of frames without a stall or a spread. */
    public DrawShare(int label, int node, long ns, long floorNs, long samples) {
        this(label, node, ns, floorNs, 0, 0, samples);
    }

    public DrawShare plus(DrawShare other) {
        return new DrawShare(
                label,
                node,
                ns + other.ns,
                floorNs + other.floorNs,
                stallNs + other.stallNs,
                Math.round(Math.hypot((double) spreadNs, (double) other.spreadNs)),
                samples + other.samples);
    }

    public DrawShare times(double factor) {
        return new DrawShare(
                label,
                node,
                Math.round(ns * factor),
                Math.round(floorNs * factor),
                Math.round(stallNs * factor),
                Math.round(spreadNs * factor),
                samples);
    }

    /** The part of a node's time that counts even if its pass has no time left for upper bounds. */
    public long sureNs() {
        return ns - floorNs - stallNs;
    }

    public boolean isWholePass() {
        return node == DrawNode.ROOT.id();
    }
}
