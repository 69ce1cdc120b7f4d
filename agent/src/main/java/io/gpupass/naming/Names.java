package io.gpupass.naming;

import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SitePass;
import io.gpupass.naming.sites.SitePasses;
import io.gpupass.naming.sites.SiteTitles;
import io.gpupass.naming.sites.Sites;
import io.gpupass.naming.sites.Target;
import io.gpupass.naming.text.NameText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each pass the id of its name, and tells the text of an id.
 *
 * <p>One submitting thread at a time asks for ids, and takes no lock here. Any thread of the agent may ask for texts.
 */
public final class Names implements NameDirectory {
    public static final int MAX_NAMES = 4096;

    private static final int UNLABELED_ID = 0;
    private static final int OTHER_ID = 1;
    private static final int RESERVED_IDS = 2;

    /** What an id stands for. A name with a {@code pass} has no fixed text, and {@link SiteTitles} works one out. */
    private record Name(
            String source,
            String text,
            @Nullable Site site,
            @Nullable SitePass pass) {}

    private final Labels labels;
    private final Sites sites;
    private final SitePasses sitePasses;
    private final Runnable onFull;
    private final Map<String, Integer> idOfLabel = new HashMap<>();
    private final Map<String, Integer> idOfObject = new HashMap<>();

    /** Indexed by id. A reader reads {@link #count} first, and may then use that many. */
    private volatile Name[] names = new Name[16];

    private volatile int count;

    /** Guards the two fields below. Only threads that ask for texts take it. */
    private final Object titlesLock = new Object();

    private @Nullable SiteTitles titles;
    private int titlesVersion;

    /** {@code onFull} runs on the submitting thread each time that a pass counts as {@code <other>}. */
    public Names(Labels labels, Sites sites, Runnable onFull) {
        this.labels = labels;
        this.sites = sites;
        this.onFull = onFull;
        sitePasses = new SitePasses(sites);
        add(new Name("none", "<unlabeled pass>", null, null));
        add(new Name("none", NameText.OTHER, null, null));
    }

    /**
     * Names a pass after its labels, else after a named object of its target, else after its call site.
     *
     * @param frame any number that is the same throughout a frame, and larger in the next
     */
    public int ofPass(LabelPath path, Target target, @Nullable Site site, long frame) {
        if (!path.isEmpty()) {
            return ofPath(path, site);
        }
        String objectName = target.name();
        if (!objectName.isEmpty()) {
            return ofText(idOfObject, "object", objectName, site);
        }
        if (site == sites.other()) {
            return other();
        }
        return site == null || site.isEmpty() ? UNLABELED_ID : ofSite(site, target, frame);
    }

    public int ofPart(Label label) {
        LabelPath path = labels.child(labels.root(), label);
        return path.isEmpty() ? UNLABELED_ID : ofPath(path, null);
    }

    @Override
    public int version() {
        return count + sites.version();
    }

    @Override
    public NameInfo label(int id) {
        synchronized (titlesLock) {
            int version = sites.version();
            int known = count;
            Name name = names[id < known ? id : UNLABELED_ID];
            SitePass pass = name.pass;
            if (titles == null || version != titlesVersion || (pass != null && !titles.covers(pass))) {
                titles = new SiteTitles(sites.snapshot(), sitePasses(known));
                titlesVersion = version;
            }
            return pass != null
                    ? titles.describe(pass)
                    : new NameInfo(name.text, name.source, titles.location(name.site));
        }
    }

    private List<SitePass> sitePasses(int known) {
        List<SitePass> passes = new ArrayList<>();
        for (Name name : Arrays.copyOf(names, known)) {
            if (name.pass != null) {
                passes.add(name.pass);
            }
        }
        return passes;
    }

    private int ofPath(LabelPath path, @Nullable Site site) {
        return path.isOther() ? other() : ofText(idOfLabel, "label", path.text(), site);
    }

    private int ofText(Map<String, Integer> ids, String source, String text, @Nullable Site site) {
        Integer known = ids.get(text);
        if (known != null) {
            return known;
        }
        if (isFull()) {
            return other();
        }
        int id = add(new Name(source, text, site, null));
        ids.put(text, id);
        return id;
    }

    private int ofSite(Site site, Target target, long frame) {
        SitePass pass = sitePasses.run(site, target, frame);
        if (!pass.hasId()) {
            if (isFull()) {
                return other();
            }
            pass.assignId(add(new Name("callSite", "", site, pass)));
            sites.changed();
        }
        return pass.id();
    }

    private boolean isFull() {
        return count == RESERVED_IDS + MAX_NAMES;
    }

    private int add(Name name) {
        int id = count;
        if (id == names.length) {
            names = Arrays.copyOf(names, 2 * id);
        }
        names[id] = name;
        count = id + 1;
        return id;
    }

    private int other() {
        onFull.run();
        return OTHER_ID;
    }
}
