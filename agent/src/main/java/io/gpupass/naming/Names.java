package io.gpupass.naming;

import static io.gpupass.naming.NameTable.OTHER_ID;
import static io.gpupass.naming.NameTable.UNLABELED_ID;

import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.LabelReview;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SiteGroups;
import io.gpupass.naming.sites.SitePass;
import io.gpupass.naming.sites.Sites;
import io.gpupass.naming.sites.Target;
import io.gpupass.support.LongMap;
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

    private final Labels labels;
    private final LabelReview review;
    private final Sites sites;
    private final SiteGroups groups;
    private final Runnable onFull;
    private final NameTable table;
    private final Rotations rotations = new Rotations();

    /** The ids of the passes that have run outside any region from an earlier frame. */
    private final BitSet ranWithoutCarried = new BitSet(MAX_IDS);

    /** By the serial of a path with such regions, and the id that the pass has without them. */
    private final LongMap<Integer> carriedIds = new LongMap<>();

    /** By text. Two paths have one id if their numbers have been folded, or their text cut alike. */
    private final Map<String, Integer> labelIds = new HashMap<>();

    private final Map<String, Integer> objectIds = new HashMap<>();
    private long lastFrame;

    /** {@code onFull} runs on the submitting thread each time that a pass counts as {@code <other>}. */
    public Names(Labels labels, Sites sites, Runnable onFull) {
        this.labels = labels;
        this.sites = sites;
        this.onFull = onFull;
        review = labels.review();
        groups = new SiteGroups(sites);
        table = new NameTable(sites);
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
        return path.isEmpty() ? UNLABELED_ID : ofPath(path, null, null);
    }

    @Override
    public int version() {
        return table.size() + sites.version() + review.version();
    }

    @Override
    public NameInfo label(int id) {
        return table.describe(id);
    }

    private int ownId(LabelPath path, Target target, @Nullable Site site, long frame) {
        if (!path.isEmpty()) {
            return ofPath(path, null, site);
        }
        Label objectName = target.nameAsLabel(labels);
        if (objectName != null) {
            return ofObject(objectName, target, target.site(), frame);
        }
        if (site == sites.other()) {
            return other();
        }
        return site == null || site.isEmpty() ? UNLABELED_ID : ofSite(site, target, frame);
    }

    private int ofObject(Label name, Target target, @Nullable Site site, long frame) {
        LabelPath path = labels.child(labels.root(), name);
        review.run(path, frame);
        int id = ofPath(path, name, site);
        if (target.isRenderPass()
                && table.get(id) instanceof Name.OfObject object
                && object.rotations().run(target, site, frame)) {
            sites.changed();
        }
        return id;
    }

    /** {@code objectName} is the path's only label if that is the name of an object, and null otherwise. */
    private int ofPath(LabelPath path, @Nullable Label objectName, @Nullable Site site) {
        int known = path.nameId(objectName != null);
        return known != LabelPath.NO_ID ? known : ofNewPath(path, objectName, site);
    }

    private int ofNewPath(LabelPath path, @Nullable Label objectName, @Nullable Site site) {
        // Building the text allocates, so it is not tried again for each pass that has found no room.
        if (path.isOther() || isFull()) {
            return other();
        }
        String text = path.text();
        Map<String, Integer> ids = objectName == null ? labelIds : objectIds;
        Integer id = ids.get(text);
        if (id == null) {
            review.countName(path);
            id = table.add(
                    objectName == null
                            ? new Name.OfPath(path, site)
                            : new Name.OfObject(objectName, site, rotations.add(text)));
            ids.put(text, id);
        }
        path.keepNameId(objectName != null, id);
        return id;
    }

    private int ofSite(Site site, Target target, long frame) {
        SitePass pass = groups.passOf(site, target, frame);
        if (!pass.hasId()) {
            if (isFull()) {
                return other();
            }
            pass.assignId(table.add(new Name.OfSite(pass)));
            sites.changed();
        }
        return pass.id();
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
            return ofPath(path, null, site);
        }
        long key = (long) path.serial() << 32 | ownId;
        Integer known = carriedIds.get(key);
        if (known != null) {
            return known;
        }
        if (isFull()) {
            return other();
        }
        review.countName(path);
        int id = table.add(new Name.OfCarriedPath(path, site, ownId));
        carriedIds.put(key, id);
        return id;
    }

    private boolean isFull() {
        return table.size() >= Math.min(MAX_NAMES + review.freedNames(), MAX_IDS);
    }

    private int other() {
        onFull.run();
        return OTHER_ID;
    }
}
