package io.gpupass.naming.labels;

import io.gpupass.support.LongMap;
import io.gpupass.support.NameText;
import io.gpupass.support.NativeText;
import io.gpupass.support.Numbers;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps one instance of each label and each path. Past the limits, a new one is {@code <other>}. */
public final class Labels {
    /** There is room for more labels than names, because an outer label need not name a pass. */
    private static final int MAX_LABELS = 8192;

    private static final int MAX_PATHS = 2 * MAX_LABELS;

    /** The tables count as full unless a sweep frees at least this many places, so that sweeps stay rare. */
    private static final int MIN_FREED = 512;

    private final LabelReview review;
    private final LongMap<Label> labels = new LongMap<>();
    private final LongMap<LabelPath> paths = new LongMap<>();

    /** By the hash of a text without its numbers. */
    private final LongMap<Family> families = new LongMap<>();

    private final Label otherLabel = new Label(-1, NameText.OTHER, List.of(), new Family(0), Label.LABEL);
    private final LabelPath root =
            new LabelPath(0, null, new Label(0, "", List.of(), new Family(0), Label.LABEL), false, null);
    private final LabelPath otherPath = new LabelPath(-1, root, otherLabel, false, null);
    private volatile boolean labelsFull;
    private volatile boolean pathsFull;
    private int serials;

    /** {@code warn} takes a message for the log. It is called on a submitting thread, and must not wait. */
    public Labels(Consumer<String> warn) {
        review = new LabelReview(this, warn);
    }

    public LabelPath root() {
        return root;
    }

    public LabelReview review() {
        return review;
    }

    /**
     * Returns the label with the text at this address, and allocates only for a new one. The reader is not kept, because
     * names outlive their device and it would keep the host's class loader from being unloaded.
     */
    public Label at(NativeText memory, long address, long length) {
        long hash = memory.hash(address, length, Numbers.NONE);
        Label known = labels.get(hash);
        if (known != null) {
            return known;
        }
        long family = memory.hash(address, length, Numbers.ALL);
        hash = memory.hash(address, length, foldedIn(family));
        known = find(hash);
        return known != null ? known : add(hash, family, memory.decode(address, length), Label.LABEL);
    }

    public Label of(String text) {
        return of(text, Label.LABEL);
    }

    /**
     * Returns the label with this text. It allocates only for a new label, or one whose number has been folded. Equal
     * texts from different sources are kept apart, so that a report can tell where each name comes from.
     */
    public Label of(String text, String source) {
        long salt = source.equals(Label.LABEL) ? 0 : source.hashCode();
        Label known = labels.get(Numbers.hash(text, Numbers.NONE) ^ salt);
        if (known != null) {
            return known;
        }
        long family = Numbers.hash(text, Numbers.ALL) ^ salt;
        long hash = Numbers.hash(text, foldedIn(family)) ^ salt;
        known = find(hash);
        return known != null ? known : add(hash, family, NameText.oneLine(text), source);
    }

    public Label subpass(int index) {
        long hash = LongMap.mix(1, index);
        Label known = find(hash);
        return known != null ? known : add(hash, hash, "subpass " + index, Label.LABEL);
    }

    /** An empty label adds nothing to a path. */
    public LabelPath child(LabelPath parent, Label label) {
        return child(parent, label, false);
    }

    LabelPath child(LabelPath parent, Label label, boolean carried) {
        LabelPath first = label.firstPath;
        if (!carried && first != null && first.parent == parent) {
            return first;
        }
        if (label.text.isEmpty()) {
            return parent;
        }
        if (label == otherLabel || parent == otherPath) {
            return otherPath;
        }
        long key = (long) parent.serial() << 32 | (carried ? ~label.serial & 0xFFFFFFFFL : label.serial);
        LabelPath known = paths.get(key);
        if (known != null) {
            return known;
        }
        return pathsFull ? otherPath : add(key, parent, label, carried);
    }

    /** Frees the room of these labels, and of the paths that contain one. Those still in use go on working. */
    synchronized void forgetNumbered(Predicate<Label> unwanted) {
        Predicate<Label> forgotten = label -> !label.numbers.isEmpty() && unwanted.test(label);
        labels.removeIf(forgotten);
        paths.removeIf(path -> {
            LabelPath part = path;
            while (part.hasNumbers && !forgotten.test(part.label)) {
                part = part.parent;
            }
            return part.hasNumbers;
        });
        labelsFull = labels.size() > MAX_LABELS - MIN_FREED;
        pathsFull = paths.size() > MAX_PATHS - MIN_FREED;
    }

    /** Returns null if the label is new and there is room for it. */
    private @Nullable Label find(long hash) {
        Label known = labels.get(hash);
        return known == null && labelsFull ? otherLabel : known;
    }

    private int foldedIn(long family) {
        Family known = families.get(family);
        return known == null ? Numbers.NONE : known.folded;
    }

    private synchronized Label add(long hash, long family, String text, String source) {
        Label label = labels.get(hash);
        if (label == null) {
            // The numbers of a text that was cut are not those that its hash has counted.
            List<String> numbers = NameText.mayBeCut(text) ? List.of() : Numbers.in(text);
            label = new Label(++serials, text, numbers, familyOf(family, numbers.size()), source);
            labels.put(hash, label);
            sweepIfFull(labels.size() >= MAX_LABELS);
        }
        return label;
    }

    /** A label without a number is a family of its own, and so is one that finds no room. */
    private Family familyOf(long hash, int numbers) {
        Family known = numbers == 0 ? null : families.get(hash);
        if (known == null && numbers > 0 && families.size() < MAX_LABELS) {
            known = new Family(numbers);
            families.put(hash, known);
        }
        return known != null ? known : new Family(0);
    }

    private synchronized LabelPath add(long key, LabelPath parent, Label label, boolean carried) {
        LabelPath path = paths.get(key);
        if (path == null) {
            LabelPath withoutCarried = null;
            if (carried || parent.hasCarriedRegion()) {
                withoutCarried =
                        carried ? parent.withoutCarriedRegions() : child(parent.withoutCarriedRegions(), label);
            }
            path = new LabelPath(++serials, parent, label, carried, withoutCarried);
            if (label.firstPath == null && !carried) {
                label.firstPath = path;
            }
            paths.put(key, path);
            sweepIfFull(paths.size() >= MAX_PATHS);
        }
        return path;
    }

    /** Forgets the numbered labels under which no pass has run. A frame number in them is never folded, for example while timing is paused, and would fill the tables. */
    private void sweepIfFull(boolean isFull) {
        if (isFull) {
            forgetNumbered(label -> !label.hasRun);
        }
    }
}
