package io.gpupass.naming.labels;

import io.gpupass.naming.text.NameText;
import io.gpupass.naming.text.NativeText;
import io.gpupass.support.LongMap;

/** Keeps one instance of each label and each path. Past the limits, a new one is {@code <other>}. */
public final class Labels {
    /** There is room for more labels than names, because an outer label need not name a pass. */
    private static final int MAX_LABELS = 8192;

    private static final int MAX_PATHS = 2 * MAX_LABELS;

    private final NativeText memory;
    private final LongMap<Label> labels = new LongMap<>();
    private final LongMap<LabelPath> paths = new LongMap<>();
    private final Label otherLabel = new Label(-1, NameText.OTHER);
    private final LabelPath root = new LabelPath(LabelPath.ROOT_SERIAL, 0, "");
    private final LabelPath otherPath = new LabelPath(LabelPath.OTHER_SERIAL, 0, NameText.OTHER);
    private volatile boolean labelsFull;
    private volatile boolean pathsFull;

    public Labels(NativeText memory) {
        this.memory = memory;
    }

    public LabelPath root() {
        return root;
    }

    public Label at(long address) {
        long hash = memory.hash(address);
        Label known = labels.get(hash);
        if (known != null) {
            return known;
        }
        return labelsFull ? otherLabel : add(hash, memory.decode(address));
    }

    public Label subpass(int index) {
        long hash = LongMap.mix(1, index);
        Label known = labels.get(hash);
        if (known != null) {
            return known;
        }
        return labelsFull ? otherLabel : add(hash, "subpass " + index);
    }

    /** An empty label adds nothing to a path. */
    public LabelPath child(LabelPath parent, Label label) {
        LabelPath first = label.firstPath;
        if (first != null && first.isChildOf(parent)) {
            return first;
        }
        if (label.text.isEmpty()) {
            return parent;
        }
        if (label == otherLabel || parent == otherPath) {
            return otherPath;
        }
        long key = (long) parent.serial() << 32 | label.serial;
        LabelPath known = paths.get(key);
        if (known != null) {
            return known;
        }
        return pathsFull ? otherPath : add(key, parent, label);
    }

    private synchronized Label add(long hash, String text) {
        Label label = labels.get(hash);
        if (label == null) {
            label = new Label(labels.size(), text);
            labels.put(hash, label);
            labelsFull = labels.size() >= MAX_LABELS;
        }
        return label;
    }

    private synchronized LabelPath add(long key, LabelPath parent, Label label) {
        LabelPath path = paths.get(key);
        if (path == null) {
            String text = parent.isEmpty() ? label.text : NameText.oneLine(parent.text() + "/" + label.text);
            path = new LabelPath(paths.size() + 1, parent.serial(), text);
            if (label.firstPath == null) {
                label.firstPath = path;
            }
            paths.put(key, path);
            pathsFull = paths.size() >= MAX_PATHS;
        }
        return path;
    }
}
