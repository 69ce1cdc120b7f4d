package io.gpupass.model;

/**
 * The weighted samples of one node in the passes with one name, over some frames. The share of
 * {@link DrawNode#ROOT} is different: it holds the whole time of those passes in the same frames.
 *
 * @param label an id of the device's names
 * @param floorNs the part of {@code ns} that may be only the delay of the timestamps; of a whole pass, the time before
 *     its first draw and after its last
 * @param stallNs another part of {@code ns}, which may be only a stall of the GPU; of a whole pass, the time that must
 *     not go to samples at the floor, such as stalls
 * @param samples of a whole pass, how many times it ran
 */
public record DrawShare(int label, int node, long ns, long floorNs, long stallNs, long samples, DrawCounts counts) {
    public DrawShare plus(DrawShare other) {
        return new DrawShare(
                label,
                node,
                ns + other.ns,
                floorNs + other.floorNs,
                stallNs + other.stallNs,
                samples + other.samples,
                counts.plus(other.counts));
    }

    /** Returns the part of a node's time that is no upper bound. */
    public long sureNs() {
        return ns - floorNs - stallNs;
    }

    public boolean isWholePass() {
        return node == DrawNode.ROOT.id();
    }
}
