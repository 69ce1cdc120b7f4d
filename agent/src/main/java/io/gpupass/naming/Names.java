package io.gpupass.naming;

import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.labels.Labels;
import io.gpupass.naming.sites.Shape;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.SiteTitles;
import io.gpupass.naming.sites.Sites;
import io.gpupass.naming.sites.Target;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands out label ids. One submitting thread at a time asks for them; any thread may have them described. */
public final class Names implements NameDirectory {
    public static final int MAX_NAMES = 4096;

    public static final String OTHER = "<other>";
    private static final int RESERVED = 2;

    private final Labels labels;
    private final Sites sites;
    private final Runnable onFull;
    private final Map<String, Name> byObjectName = new HashMap<>();
    private final Name[] names = new Name[MAX_NAMES + RESERVED];
    private volatile int count;
    private final Name unlabeled;
    private final Name other;

    private final Object describing = new Object();
    private @Nullable SiteTitles titles;
    private int titlesVersion;

    public Names(Labels labels, Sites sites, Runnable onFull) {
        this.labels = labels;
        this.sites = sites;
        this.onFull = onFull;
        unlabeled = new Name(0, "none", "<unlabeled pass>", null, null, 0);
        other = new Name(1, "none", OTHER, null, null, 0);
        names[unlabeled.id] = unlabeled;
        names[other.id] = other;
        count = RESERVED;
    }

    /** The first of these that exists names the pass. {@code frame} differs from one frame to the next. */
    public int ofPass(LabelPath path, Target target, @Nullable Site site, long frame) {
        if (!path.isEmpty()) {
            return of(path, site).id;
        }
        HostObject object = target.named();
        if (object != null) {
            return of(object, site).id;
        }
        if (site == sites.other) {
            return full().id;
        }
        return site == null || site.frames.isEmpty() ? unlabeled.id : of(site, target, frame).id;
    }

    public int ofPart(Label label) {
        LabelPath path = labels.child(labels.root(), label);
        return path.isEmpty() ? unlabeled.id : of(path, null).id;
    }

    @Override
    public int version() {
        return count + sites.version();
    }

    @Override
    public NameInfo label(int id) {
        synchronized (describing) {
            int version = sites.version();
            int known = count;
            Name name = id < known ? names[id] : unlabeled;
            if (titles == null || version != titlesVersion || !titles.covers(name)) {
                titles = new SiteTitles(sites.snapshot(), List.of(Arrays.copyOf(names, known)));
                titlesVersion = version;
            }
            return titles.describe(name);
        }
    }

    private Name of(LabelPath path, @Nullable Site site) {
        Name name = path.name;
        if (name == null) {
            name = path == labels.otherPath ? full() : add("label", path.text, site, null, 0);
            path.name = name;
        }
        return name;
    }

    private Name of(HostObject object, @Nullable Site site) {
        String text = object.text;
        Name name = object.name;
        if (name == null || !name.text.equals(text)) {
            name = byObjectName.get(text);
            if (name == null) {
                name = add("object", text, site, null, 0);
                if (name != other) {
                    byObjectName.put(text, name);
                }
            }
            object.name = name;
        }
        return name;
    }

    private Name of(Site site, Target target, long frame) {
        Site group = site.canonical();
        if (!site.shapes.knows(target) && group.runsBeside(site, frame)) {
            sites.dissolve(group);
        }
        boolean coexisted = site.shapes.coexist;
        Shape shape = site.shapes.run(target, frame, group.shapes);
        if (site.shapes.coexist != coexisted) {
            sites.changed();
        }
        while (shape.names.size() < shape.passesInFrame) {
            Name name = add("callSite", "", site, shape, shape.names.size());
            if (name == other) {
                return other;
            }
            shape.names.add(name);
            sites.changed();
        }
        return shape.names.get(shape.passesInFrame - 1);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // One submitting thread at a time.
    private Name add(String source, String text, @Nullable Site site, @Nullable Shape shape, int order) {
        if (count == names.length) {
            return full();
        }
        Name name = new Name(count, source, text, site, shape, order);
        names[count] = name;
        count++;
        return name;
    }

    private Name full() {
        onFull.run();
        return other;
    }
}
