package io.gpupass.naming.sites;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The passes that one call site begins, in the order in which they run in a frame. A render graph begins all its passes
 * in one loop, so only their targets and their order tell them apart.
 *
 * <p>A pass is the next one due that has its size and format. If there is none, it is one whose size has changed, by a
 * resize or by dynamic resolution, and otherwise it is new. Only the submitting thread changes this object.
 */
public final class SitePasses {
    /** This is more than there can be names, so further passes need not be told apart. */
    private static final int MAX_PASSES = 8_192;

    /** A target that is drawn into again within this many frames has not been replaced. */
    private static final int FRAMES_TO_COME_BACK = 8;

    /** The ratio of width to height may change by this factor, since scaled sizes are rounded. */
    private static final double MAX_STRETCH = 1.15;

    /** A first change of size must keep more than this share. Half is more likely the next level of a mipmap. */
    private static final double MIN_STEP = 0.55;

    private final Site site;
    private final Sites sites;
    private final List<SitePass> passes = new ArrayList<>(1);
    private @Nullable SitePass last;
    private long frame = -1;
    private long previousFrame = -1;

    /** The index of the pass that is due next in this frame. */
    private int due;

    private volatile boolean sizesCoexist;

    SitePasses(Site site, Sites sites) {
        this.sites = sites;
        this.site = site;
    }

    /** Returns true if several sizes or formats are in use side by side, and not just one after another. */
    boolean sizesCoexist() {
        return sizesCoexist;
    }

    /** Counts a run, and returns which pass it is. */
    public SitePass run(Target target, long newFrame) {
        if (passes.isEmpty()) {
            copy(site.canonical().passes);
        }
        if (newFrame != frame) {
            previousFrame = frame;
            frame = newFrame;
            due = 0;
        }
        boolean known = site.hasUsed(target);
        if (!known) {
            target.sites.put(site.serial, site);
        }
        // Work outside render passes has no size, and is merged by name, so its order means nothing.
        int at = target.isRenderPass() || passes.isEmpty() ? find(target, known) : 0;
        SitePass pass = passes.get(at);
        if (!sizesCoexist && last != null && (known || last.frame == frame) && !last.hasShape(pass.size, pass.format)) {
            sizesCoexist = true;
            sites.changed();
        }
        pass.lasting = known
                ? pass.lasting || pass.frame != frame
                : pass.lasting && pass.target.looksLike(target) && !pass.target.isDestroyed();
        pass.target = target;
        pass.frame = frame;
        last = pass;
        due = at + 1;
        return pass;
    }

    /** A site that takes another's place after a resize goes on from where that one left off. */
    private void copy(SitePasses earlier) {
        for (SitePass original : earlier.passes) {
            SitePass pass = new SitePass(site, original.size, original.order, original.target);
            // The original may have run in this very frame, which must not count as a run of the copy.
            pass.frame = original.frame - 1;
            pass.lasting = original.lasting;
            pass.rescales = original.rescales;
            pass.target.sites.put(site.serial, site);
            passes.add(pass);
        }
        frame = earlier.frame - 1;
        sizesCoexist = earlier.sizesCoexist;
    }

    private int find(Target target, boolean known) {
        int sameSize = withSameSize(target);
        int resized = known && sameSize == due ? -1 : resizedTo(target, known);
        if (resized >= 0 && isCertain(resized, sameSize, target)) {
            return resize(resized, target, null);
        }
        if (sameSize >= 0) {
            return sameSize;
        }
        int owner = giveBack(target);
        if (owner >= 0) {
            return owner;
        }
        return resized >= 0 ? resize(resized, target, passes.get(resized).target) : add(due, target);
    }

    private int withSameSize(Target target) {
        for (int i = 0; i < passes.size(); i++) {
            int at = (due + i) % passes.size();
            if (passes.get(at).frame != frame && passes.get(at).target.looksLike(target)) {
                return at;
            }
        }
        return -1;
    }

    /** Finds a pass that may have changed to this target. Of several it is the first due of those that ran last. */
    private int resizedTo(Target target, boolean known) {
        int best = -1;
        for (int i = 0; i < passes.size(); i++) {
            int at = (due + i) % passes.size();
            SitePass pass = passes.get(at);
            boolean replaced = !known && pass.target.isDestroyed();
            boolean scaled = pass.rescales > 0 || (pass.frame == previousFrame && isAlike(pass.target, target));
            boolean fits = pass.frame != frame && pass.format == target.format && (replaced || (scaled && at >= due));
            best = fits && (best < 0 || pass.frame > passes.get(best).frame) ? at : best;
        }
        return best;
    }

    /** Returns true if a pass has been resized, even though another pass may have the new size, as a shadow map may. */
    private boolean isCertain(int resized, int sameSize, Target target) {
        SitePass pass = passes.get(resized);
        if (pass.lasting && pass.target.isDestroyed()) {
            return sameSize < 0 || pass.frame >= passes.get(sameSize).frame;
        }
        return resized == due
                && sameSize > due
                && pass.rescales > 0
                && passes.get(sameSize).target != target
                && isAlike(pass.target, target);
    }

    private int resize(int at, Target target, @Nullable Target mayComeBack) {
        SitePass pass = passes.get(at);
        if (!pass.target.isDestroyed() && !pass.target.looksLike(target)) {
            pass.rescales = Math.min(2, pass.rescales + 1);
        }
        pass.earlierTarget = mayComeBack;
        pass.changedIn = frame;
        return at;
    }

    /** Undoes a change of size if the old size runs after all. What was taken for the change is then a new pass. */
    private int giveBack(Target target) {
        for (int at = 0; at < passes.size() && passes.size() < MAX_PASSES; at++) {
            SitePass pass = passes.get(at);
            Target earlier = pass.earlierTarget;
            long age = frame - pass.changedIn;
            boolean cameBack = earlier != null
                    && (age == 0
                            ? earlier.looksLike(target)
                            : earlier == target && pass.rescales < 2 && age <= FRAMES_TO_COME_BACK);
            if (cameBack) {
                passes.get(add(at, pass.target)).frame = pass.frame;
                pass.earlierTarget = null;
                pass.rescales = Math.max(0, pass.rescales - 1);
                return at + 1;
            }
        }
        return -1;
    }

    private int add(int at, Target target) {
        if (passes.size() == MAX_PASSES) {
            return MAX_PASSES - 1;
        }
        String size = target.width == 0 ? "" : target.width + "x" + target.height;
        int order = 0;
        for (SitePass pass : passes) {
            order += pass.hasShape(size, target.format) ? 1 : 0;
        }
        passes.add(at, new SitePass(site, size, order, target));
        return at;
    }

    /** Returns true if one size may be the other at another scale. */
    private static boolean isAlike(Target before, Target now) {
        double width = (double) now.width / before.width;
        double height = (double) now.height / before.height;
        return Math.min(width, height) > MIN_STEP
                && Math.max(width, height) < 1 / MIN_STEP
                && Math.max(width / height, height / width) < MAX_STRETCH;
    }
}
