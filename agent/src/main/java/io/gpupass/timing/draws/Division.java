package io.gpupass.timing.draws;

import io.gpupass.model.draws.DrawShare;
import java.util.Collection;

/**
 * Divides the sampled time of one pass among its shares.
 *
 * <p>Its draws get what their samples measured and never more. Upper bounds count only as far as the pass has time left
 * beside its load and store: first those that may be a stall, then those at the timestamps' floor. The latter get none
 * of the time by which stalled frames stood out, or that may yet prove to be load and store.
 *
 * <p>The rest belongs to the pass itself. But where the pass's time varies from frame to frame, its samples can fall
 * short of it by chance. A rest that chance explains belongs to nobody.
 */
final class Division {
    /** Chance explains this many standard deviations. */
    private static final double CHANCE_SPREADS = 3;

    private final DrawShare whole;
    private final double sureFactor;
    private final double stallFactor;
    private final double floorFactor;
    private final double missedNs;

    Division(DrawShare whole, Collection<DrawShare> draws) {
        this.whole = whole;
        double sureNs = draws.stream().mapToDouble(DrawShare::sureNs).sum();
        double stallNs = draws.stream().mapToDouble(DrawShare::stallNs).sum();
        double floorNs = draws.stream().mapToDouble(DrawShare::floorNs).sum();
        double leftNs = (double) (whole.ns() - whole.floorNs()) - sureNs;
        sureFactor = fitting(sureNs, (double) whole.ns());
        stallFactor = fitting(stallNs, leftNs);
        floorFactor = fitting(floorNs, leftNs - Math.max(stallNs, (double) whole.stallNs()));
        double restNs = leftNs - stallNs * stallFactor - floorNs * floorFactor;
        missedNs = Math.max(0, Math.min(restNs, CHANCE_SPREADS * (double) whole.spreadNs()));
    }

    /** Returns the share's part of the pass, from 0 to 1. */
    double partOf(DrawShare share) {
        double ns = share.sureNs() * sureFactor + share.stallNs() * stallFactor + share.floorNs() * floorFactor;
        return ns / (double) whole.ns();
    }

    /** Returns the part of the pass that belongs to nobody, from 0 to 1. */
    double missedPart() {
        return missedNs / (double) whole.ns();
    }

    private static double fitting(double ns, double roomNs) {
        return ns <= 0 ? 0 : Math.min(1, Math.max(0, roomNs) / ns);
    }
}
