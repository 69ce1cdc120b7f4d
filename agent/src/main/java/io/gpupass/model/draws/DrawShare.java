package io.gpupass.model.draws;

/**
 * The weighted samples of one node in the passes with one name, over some frames. The share of
 * {@link DrawNode#ROOT} is different: it holds the whole time of those passes in the same frames.
 *
 * @param label an id of the device's names
 * @param floorNs the part of {@code ns} that may be only the timestamps' floor, and so is an upper bound; of
 *     a whole pass, the part that lies before its first draw and after its last
 * @param samples of a whole pass, how many times it ran
 */
public record DrawShare(int label, int node, long ns, long floorNs, long samples) {
    public DrawShare plus(DrawShare other) {
        return new DrawShare(label, node, ns + other.ns, floorNs + other.floorNs, samples + other.samples);
    }

    public DrawShare times(double factor) {
        return new DrawShare(label, node, Math.round(ns * factor), Math.round(floorNs * factor), samples);
    }

    public boolean isWholePass() {
        return node == DrawNode.ROOT.id();
    }
}
