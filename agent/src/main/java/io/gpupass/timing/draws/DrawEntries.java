package io.gpupass.timing.draws;

import io.gpupass.model.draws.DrawNode;
import io.gpupass.model.draws.DrawReport;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each slice of one pass a single name, for a line or a table. The name is the tag, else the innermost method
 * that tells these draws from the pass's others, else the pipeline.
 */
final class DrawEntries {
    /** Less than this is left over from rounding. */
    private static final double LEAST_MS = 1e-6;

    /** For each method, the nodes at which it stands in this pass. A helper that several callers use has several. */
    private final Map<String, Set<DrawNode>> places = new HashMap<>();

    /** The innermost node that all draws of the pass share. */
    private @Nullable DrawNode trunk;

    private DrawEntries(List<DrawProfile.Slice> slices) {
        for (DrawProfile.Slice slice : slices) {
            DrawNode node = slice.node();
            if (!node.isRoot()) {
                trunk = trunk == null ? node : trunk.sharedWith(node);
            }
            for (; !node.isRoot(); node = node.parent()) {
                if (node.kind() == DrawNode.Kind.METHOD) {
                    places.computeIfAbsent(node.text(), method -> new HashSet<>())
                            .add(node);
                }
            }
        }
    }

    /** Returns the entries, longest first. */
    static List<DrawReport.Entry> of(List<DrawProfile.Slice> slices) {
        DrawEntries names = new DrawEntries(slices);
        Map<String, DrawReport.Entry> entries = new TreeMap<>();
        for (DrawProfile.Slice slice : slices) {
            String name = names.nameOf(slice.node());
            entries.merge(
                    name,
                    new DrawReport.Entry(name, slice.ms(), slice.samples()),
                    (one, two) ->
                            new DrawReport.Entry(name, one.totalMs() + two.totalMs(), one.samples() + two.samples()));
        }
        return entries.values().stream()
                .filter(entry -> entry.totalMs() >= LEAST_MS)
                .sorted(Comparator.comparingDouble(entry -> -entry.totalMs()))
                .toList();
    }

    private String nameOf(DrawNode leaf) {
        if (leaf.isRoot()) {
            return DrawReport.PASS_ITSELF;
        }
        DrawNode node = leaf.kind() == DrawNode.Kind.PIPELINE ? leaf.parent() : leaf;
        if (node.kind() == DrawNode.Kind.TAG) {
            return node.text();
        }
        // A node's id is greater than those of the nodes above it.
        int trunkId = Objects.requireNonNull(trunk).id();
        DrawNode outermost = null;
        for (; node.id() > trunkId; node = node.parent()) {
            if (isOnOnePath(node)) {
                return node.text();
            }
            outermost = node;
        }
        return outermost == null ? leaf.text() : outermost.text();
    }

    /** A method stands twice in one stack if it calls its own lambda, and still tells that stack from the others. */
    private boolean isOnOnePath(DrawNode method) {
        for (DrawNode other : Objects.requireNonNull(places.get(method.text()))) {
            int shared = other.sharedWith(method).id();
            if (shared != other.id() && shared != method.id()) {
                return false;
            }
        }
        return true;
    }
}
