package io.gpupass.naming;

import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.LabelReview;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SiteGroups;
import io.gpupass.naming.sites.SitePass;
import io.gpupass.naming.sites.SiteTitles;
import io.gpupass.naming.sites.Sites;
import io.gpupass.naming.sites.Target;
import io.gpupass.support.LongMap;
import io.gpupass.support.NameText;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each pass the id of its name, and tells the text of an id.
 *
 * <p>One submitting thread at a time asks for ids. Any thread of the agent may ask for texts, and never holds it up.
 */
public final class Names implements NameDirectory {
    public static final int MAX_NAMES = 4096;

    /**
     * The ids of folded numbers no longer count as names, but they keep their history. This bounds the two together.
     */
    private static final int MAX_IDS = 2 * MAX_NAMES;

    private static final int UNLABELED_ID = 0;
    private static final int OTHER_ID = 1;
    private static final int FIRST_ID = 2;

    /**
     * What an id stands for: a pass of a call site, or else a path. The text is worked out when a report needs it,
     * because it may change.
     *
     * @param ownId names the pass if its path turns out to consist of regions that were left open. It is
     *     {@link LabelPath#NO_ID} if the path holds whatever becomes of its regions.
     */
    private record Name(
            @Nullable SitePass pass,
            LabelPath path,
            @Nullable Site site,
            int ownId) {}

    private final Labels labels;
    private final LabelReview review;
    private final Sites sites;
    private final SiteGroups groups;
    private final SiteTitles titles;
    private final Runnable onFull;
    private final Rotations rotations = new Rotations();
    private final LongMap<Name> names = new LongMap<>();

    /** The ids of the passes that have run outside any region from an earlier frame. */
    private final BitSet ranWithoutCarried = new BitSet(MAX_IDS);

    /** By the serial of a path with such regions, and the id that the pass has without them. */
    private final LongMap<Integer> carriedIds = new LongMap<>();

    /** By source and text. Two paths have one id if their numbers have been folded, or their text cut alike. */
    private final Map<String, Integer> pathIds = new HashMap<>();

    private volatile int count;
    private long lastFrame;

    /** {@code onFull} runs on the submitting thread each time that a pass counts as {@code <other>}. */
    public Names(Labels labels, Sites sites, Runnable onFull) {
        this.labels = labels;
        this.sites = sites;
        this.onFull = onFull;
        review = labels.review();
        groups = new SiteGroups(sites);
        titles = new SiteTitles(sites);
    }

    /**
     * Names a pass after its labels and rules, else after a named object of its target, else after its call site.
     *
     * @param frame a number that never stays the same from one frame to the next. Passes with equal stacks are numbered afresh when it changes.
     */
    public int ofPass(LabelPath path, Target target, @Nullable Site site, long frame) {
        lastFrame = frame;
        review.run(path, frame);
        groups.run(site, target, frame);
        int own = ownId(path.withoutCarriedRegions(), target, site, frame);
        // Under a region from an earlier frame, a pass may yet fall back on its own name, unless it is a step of a job.
        boolean mayFallBack =
                path.isEmpty() || target.isRenderPass() || ranWithoutCarried.get(own) || path.hasRegionLeftOpen();
        target.noteRun(site, mayFallBack && path.withoutCarriedRegions().isEmpty() && !target.hasName());
        if (path.hasCarriedRegion()) {
            return ofCarried(path, target, site, own);
        }
        ranWithoutCarried.set(own);
        return own;
    }

    /** The same, except that work which returns to a target from the same code in one frame keeps its name. */
    public int ofPassOrReturn(LabelPath path, Target target, @Nullable Site site, long frame) {
        if (site == null || !path.isEmpty() || !target.isRenderPass()) {
            return ofPass(path, target, site, frame);
        }
        if (site != target.lastSite || frame != target.lastFrame) {
            target.lastSite = site;
            target.lastFrame = frame;
            target.lastId = ofPass(path, target, site, frame);
        }
        return target.lastId;
    }

    /** Names a part of the pass that was named last. */
    public int ofPart(Label label) {
        return ofPart(labels.child(labels.root(), label));
    }

    public int ofPart(LabelPath path) {
        review.run(path, lastFrame);
        return path.isEmpty() ? UNLABELED_ID : ofPath(path, null);
    }

    @Override
    public int version() {
        return count + sites.version() + review.version();
    }

    @Override
    public NameInfo label(int id) {
        Name name = names.get(id);
        if (name == null) {
            return new NameInfo(id == OTHER_ID ? NameText.OTHER : "<unlabeled pass>", "none", "");
        }
        if (name.pass != null) {
            return titles.describe(name.pass);
        }
        String text = name.path.text(name.ownId != LabelPath.NO_ID, rotations.mask(id));
        return text.isEmpty() ? label(name.ownId) : new NameInfo(text, name.path.source(), titles.location(name.site));
    }

    private int ownId(LabelPath path, Target target, @Nullable Site site, long frame) {
        if (!path.isEmpty()) {
            return ofPath(path, site);
        }
        LabelPath objectName = target.nameAsPath(labels);
        if (!objectName.isEmpty()) {
            review.run(objectName, frame);
            int id = ofPath(objectName, target.site());
            if (target.isRenderPass() && rotations.run(id, target, frame)) {
                sites.changed();
            }
            return id;
        }
        if (site == sites.other()) {
            return other();
        }
        return site == null || site.isEmpty() ? UNLABELED_ID : ofSite(site, target, frame);
    }

    private int ofPath(LabelPath path, @Nullable Site site) {
        return path.nameId != LabelPath.NO_ID ? path.nameId : ofNewPath(path, site);
    }

    private int ofNewPath(LabelPath path, @Nullable Site site) {
        // Building the text allocates, so it is not tried again for each pass that has found no room.
        if (path.isOther() || isFull()) {
            return other();
        }
        String key = path.source() + " " + path.text();
        Integer known = pathIds.get(key);
        if (known == null) {
            known = add(new Name(null, path, site, LabelPath.NO_ID));
            pathIds.put(key, known);
            if (path.source().equals(Label.OBJECT)) {
                rotations.add(known, path.text());
            }
        }
        path.nameId = known;
        return known;
    }

    private int ofSite(Site site, Target target, long frame) {
        SitePass pass = site.passes.run(target, frame);
        if (pass.nameId == LabelPath.NO_ID) {
            if (isFull()) {
                return other();
            }
            titles.add(pass);
            pass.nameId = add(new Name(pass, labels.root(), site, LabelPath.NO_ID));
        }
        return pass.nameId;
    }

    /**
     * Names a pass under regions from an earlier frame. Its id is kept apart from those of the other passes there, so
     * that its totals can move to the name that it has on its own if the regions turn out to have been left open.
     */
    private int ofCarried(LabelPath path, Target target, @Nullable Site site, int ownId) {
        boolean unlabelled = path.withoutCarriedRegions().isEmpty();
        if (ranWithoutCarried.get(ownId) || (unlabelled && target.isRenderPass())) {
            path.suspectCarriedRegions();
        } else if (unlabelled && !path.hasRegionLeftOpen()) {
            // These are the dispatches or transfers of a job. They share one id, so that neighbours are merged.
            return ofPath(path, site);
        }
        long key = (long) path.serial() << 32 | ownId;
        Integer known = carriedIds.get(key);
        if (known == null) {
            if (isFull()) {
                return other();
            }
            known = add(new Name(null, path, site, ownId));
            carriedIds.put(key, known);
        }
        return known;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the submitting thread writes.
    private int add(Name name) {
        review.countName(name.path);
        names.put(FIRST_ID + count, name);
        return FIRST_ID + count++;
    }

    private boolean isFull() {
        return count >= Math.min(MAX_NAMES + review.freedNames(), MAX_IDS);
    }

    private int other() {
        onFull.run();
        return OTHER_ID;
    }
}
