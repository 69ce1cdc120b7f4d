package io.gpupass.naming.sites;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The order in which one site's render passes run in a frame. It keeps their names under dynamic resolution, where
 * sizes change while the old targets are still alive, so that {@link Shapes} would take each new size for a new pass.
 *
 * <p>A pass whose size is new takes the place of the next one that is due, if the two are alike. That is undone if the
 * other one then runs after all. This class overrules {@link Shapes} only from the first change of size that would have
 * made a new name. Only the submitting thread uses this object.
 */
final class Places {
    /** Further passes go by their shape alone. */
    private static final int MAX_PLACES = 256;

    /** A target that is drawn into again within this many frames has not been replaced. */
    private static final int FRAMES_TO_COME_BACK = 8;

    /** The ratio of width to height may change by this factor, since scaled sizes are rounded. */
    private static final double MAX_STRETCH = 1.15;

    /**
     * The first change of a size must keep more than this share of it. Half the size is more likely the next level of a
     * mipmap chain.
     */
    private static final double MIN_STEP = 0.55;

    private static final class Place {
        SitePass pass;
        Target target;
        long frame;

        /** True once the size has changed here. From then on it may change by any amount. */
        boolean scales;

        /** What was here before the last change of size, or null. */
        @Nullable
        Place replaced;

        /** The frame in which this object was made, and what the shape of its target said then. */
        final long changedIn;

        SitePass byShape;

        Place(SitePass pass, Target target, long frame) {
            this.pass = pass;
            this.target = target;
            this.frame = frame;
            changedIn = frame;
            byShape = pass;
        }
    }

    private final List<Place> places = new ArrayList<>(1);
    private long frame = -1;
    private long previousFrame = -1;

    /** The index of the place that is due next in this frame. */
    private int due;

    /** True once a place has kept a pass from getting a new name. */
    private boolean overrules;

    /** Counts a run, and returns which pass it is. {@code byShape} is the answer of {@link Shapes}. */
    SitePass run(SitePass byShape, Target target, long newFrame) {
        if (newFrame != frame) {
            previousFrame = frame;
            frame = newFrame;
            due = 0;
        }
        if (due == MAX_PLACES) {
            return overrules ? unused(byShape) : byShape;
        }
        int at = withSameSize(target);
        // A scaled pass may come to have the size of a fixed one that runs later.
        boolean meetsAnother = at > due && isFree(due) && places.get(due).scales && places.get(at).target != target;
        if (at >= 0 && !(meetsAnother && isAlike(places.get(due).target, target))) {
            places.get(at).pass = overrules ? places.get(at).pass : byShape;
            return take(at, target);
        }
        at = giveBack(target);
        if (at < 0) {
            at = rescale(byShape, target);
        }
        return at >= 0 ? take(at, target) : add(overrules ? unused(byShape) : byShape, target);
    }

    private int withSameSize(Target target) {
        for (int i = 0; i < places.size(); i++) {
            int at = (due + i) % places.size();
            if (isFree(at) && places.get(at).target.looksLike(target)) {
                return at;
            }
        }
        return -1;
    }

    /**
     * Finds the place that a newcomer has wrongly taken from this pass, and moves the newcomer to a place of its own.
     */
    private int giveBack(Target target) {
        for (int at = 0; at < places.size() && places.size() < MAX_PLACES; at++) {
            Place newcomer = places.get(at);
            Place owner = newcomer.replaced;
            if (owner != null && cameBack(owner, newcomer, target)) {
                places.add(at + 1, owner);
                newcomer.pass = unused(newcomer.byShape);
                newcomer.replaced = null;
                newcomer.scales = false;
                return at + 1;
            }
        }
        return -1;
    }

    private boolean cameBack(Place owner, Place newcomer, Target target) {
        if (newcomer.changedIn == frame) {
            return owner.target.looksLike(target);
        }
        return owner.target == target && !owner.scales && frame - newcomer.changedIn <= FRAMES_TO_COME_BACK;
    }

    /** Finds the next place that is due and may have changed to this size. */
    private int rescale(SitePass byShape, Target target) {
        for (int at = due; at < places.size(); at++) {
            Place old = places.get(at);
            boolean mayChange = old.scales || (old.frame == previousFrame && isAlike(old.target, target));
            if (isFree(at) && mayChange && old.target.format == target.format) {
                overrules |= !byShape.hasId();
                Place changed = new Place(overrules ? old.pass : byShape, target, frame);
                changed.scales = overrules;
                changed.replaced = old;
                changed.byShape = byShape;
                old.replaced = null;
                places.set(at, changed);
                return at;
            }
        }
        return -1;
    }

    private SitePass take(int at, Target target) {
        Place place = places.get(at);
        place.target = target;
        place.frame = frame;
        due = at + 1;
        return place.pass;
    }

    private SitePass add(SitePass pass, Target target) {
        if (places.size() < MAX_PLACES) {
            places.add(due++, new Place(pass, target, frame));
        }
        return pass;
    }

    /** Returns the first pass of this shape, from the given one on, that has no place. */
    private SitePass unused(SitePass first) {
        for (int i = 0; i < places.size(); i++) {
            if (places.get(i).pass == first) {
                return unused(first.shape.pass(first.site, first.order + 1));
            }
        }
        return first;
    }

    private boolean isFree(int at) {
        return at < places.size() && places.get(at).frame != frame;
    }

    /** Returns true if one size may be the other at another scale. */
    private static boolean isAlike(Target before, Target now) {
        double width = (double) now.width / before.width;
        double height = (double) now.height / before.height;
        return before.format == now.format
                && Math.min(width, height) > MIN_STEP
                && Math.max(width, height) < 1 / MIN_STEP
                && Math.max(width / height, height / width) < MAX_STRETCH;
    }
}
