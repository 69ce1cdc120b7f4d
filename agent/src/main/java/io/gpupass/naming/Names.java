package io.gpupass.naming;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands out label ids. One submitting thread at a time asks for them; any thread may have them described. */
public final class Names {
    public static final int MAX_NAMES = 4096;

    static final String OTHER = "<other>";
    private static final int RESERVED = 2;

    private final Labels labels;
    private final Sites sites;
    private final Runnable onFull;
    private final Map<String, Name> byObjectName = new HashMap<>();
    private final Name[] names = new Name[MAX_NAMES + RESERVED];
    private volatile int count;
    private final Name unlabeled;
    private final Name other;
    private long runs;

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

    /** Changes whenever {@link #describe} has something new to say. */
    public int version() {
        return count + sites.version();
    }

    public Description describe(int id) {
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
        Shape shape = shape(site, target);
        Shape before = site.lastShape;
        boolean takesTurns = before != null && before != shape && (before.frame == frame || target.ranFor == site);
        if (takesTurns && !site.shapesCoexist) {
            site.shapesCoexist = true;
            sites.changed();
        }
        site.lastShape = shape;
        target.ranFor = site;
        shape.target = target;
        shape.lastRun = ++runs;
        // Work outside render passes is merged by name, so its order means nothing.
        boolean again = shape.frame == frame && target.kind.equals(Target.RENDER);
        shape.passesInFrame = again ? shape.passesInFrame + 1 : 1;
        shape.frame = frame;
        if (shape.names.size() < shape.passesInFrame) {
            Name name = add("callSite", "", site, shape, shape.names.size());
            if (name == other) {
                return other;
            }
            shape.names.add(name);
            sites.changed();
        }
        return shape.names.get(shape.passesInFrame - 1);
    }

    /** After a resize, each new size takes over from a destroyed one, in the order in which those last ran. */
    private Shape shape(Site site, Target target) {
        Shape replaced = null;
        Shape sameSize = null;
        for (int i = 0; i < site.shapes.size(); i++) {
            Shape shape = site.shapes.get(i);
            boolean gone = shape.target != target && shape.target.isDestroyed();
            if (shape.fits(target) && !gone) {
                return shape;
            }
            if (gone && shape.format == target.format && (replaced == null || shape.lastRun < replaced.lastRun)) {
                replaced = shape;
            }
            sameSize = shape.fits(target) ? shape : sameSize;
        }
        if (replaced != null) {
            // Targets made anew for each pass come back in order too, and so do those that a resize leaves equal.
            return sameSize != null && !site.shapesCoexist ? sameSize : replaced;
        }
        if (count == names.length && !site.shapes.isEmpty()) {
            return site.shapes.get(site.shapes.size() - 1);
        }
        Shape shape = new Shape(target);
        site.shapes.add(shape);
        return shape;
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
