package io.gpupass.analysis.read;

import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawShare;
import io.gpupass.model.Report;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.draws.DrawSums;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import jdk.jfr.consumer.RecordedEvent;

/** What a recording says of one device's draws. */
final class RecordedDraws {
    /** The agent's own trees are far shallower. A recording may come from anyone. */
    private static final int MAX_DEPTH = 256;

    private record Described(int parent, DrawNode.Kind kind, String text) {}

    private final TreeMap<Integer, Described> described = new TreeMap<>();
    private final DrawSums sums = new DrawSums();

    void addNode(RecordedEvent event) {
        DrawNode.Kind kind = switch (Printed.line(event.getString("kind"))) {
            case "tags" -> DrawNode.Kind.TAGS;
            case "tag" -> DrawNode.Kind.TAG;
            case "batch" -> DrawNode.Kind.BATCH;
            case "lines" -> DrawNode.Kind.LINES;
            case "pipeline" -> DrawNode.Kind.PIPELINE;
            default -> DrawNode.Kind.METHOD;
        };
        described.put(
                event.getInt("node"),
                new Described(event.getInt("parent"), kind, Printed.line(event.getString("text"))));
    }

    void addShare(RecordedEvent event) {
        sums.add(new DrawShare(
                event.getInt("labelId"),
                event.getInt("node"),
                event.getLong("durationNs"),
                event.getLong("floorNs"),
                event.getLong("stallNs"),
                event.getLong("samples"),
                counts(event)));
    }

    /** Release 0.1.0 did not count draws. */
    private static DrawCounts counts(RecordedEvent event) {
        return !event.hasField("draws")
                ? DrawCounts.NONE
                : new DrawCounts(
                        event.getDouble("draws"),
                        event.getDouble("vertices"),
                        event.getDouble("triangles"),
                        event.getDouble("afterTexture"),
                        event.getDouble("afterPipeline"),
                        event.getDouble("joined"));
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
