package io.gpupass.analysis.read;

import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawShare;
import io.gpupass.model.Report;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.draws.DrawSums;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/** What a recording says of one device's draws. */
final class RecordedDraws {
    /** The agent's own trees are far shallower. A recording may come from anyone. */
    private static final int MAX_DEPTH = 256;

    private record Described(int parent, DrawNode.Kind kind, String text) {}

    private final TreeMap<Integer, Described> described = new TreeMap<>();
    private final DrawSums sums = new DrawSums();

    void addNode(Fields event) {
        DrawNode.Kind kind = Arrays.stream(DrawNode.Kind.values())
                .filter(known -> known.name().equalsIgnoreCase(event.text("kind")))
                .findAny()
                .orElse(DrawNode.Kind.METHOD);
        described.put(event.integer("node"), new Described(event.integer("parent"), kind, event.text("text")));
    }

    void addShare(Fields event) {
        sums.add(new DrawShare(
                event.integer("labelId"),
                event.integer("node"),
                event.number("durationNs"),
                event.number("floorNs"),
                event.number("stallNs"),
                event.number("samples"),
                new DrawCounts(
                        event.added("draws", 0.0),
                        event.added("vertices", 0.0),
                        event.added("triangles", 0.0),
                        event.added("afterTexture", 0.0),
                        event.added("afterPipeline", 0.0),
                        event.added("joined", 0.0))));
    }

    /** The time of a node that the recording does not describe stays with its pass. */
    DrawProfile profile(Report report, IntFunction<String> names) {
        Map<Integer, DrawNode> nodes = new HashMap<>();
        // A parent has a lower id than its children, so it is made first.
        described.tailMap(DrawNode.ROOT.id(), false).forEach((id, node) -> {
            DrawNode parent = nodes.getOrDefault(node.parent(), DrawNode.ROOT);
            nodes.put(id, parent.depth() < MAX_DEPTH ? new DrawNode(id, parent, node.kind(), node.text()) : parent);
        });
        return new DrawProfile(report, true, sums.shares(), names, id -> nodes.getOrDefault(id, DrawNode.ROOT));
    }
}
