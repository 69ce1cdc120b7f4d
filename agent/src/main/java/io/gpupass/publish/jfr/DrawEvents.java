package io.gpupass.publish.jfr;

import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawShare;
import io.gpupass.model.DrawSource;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/**
 * Writes one device's shares of draws. The nodes that they name are repeated in every chunk, since old chunks get
 * dropped.
 */
final class DrawEvents {
    @Name("gpupass.DrawNode")
    @Label("GPU Draw Node")
    @Description("A Java method, tag, pipeline or list of lines, below its parent node. Node 0 is the pass itself.")
    static final class NodeEvent extends GpuEvent {
        @Label("Node")
        int node;

        @Label("Parent")
        int parent;

        @Label("Kind")
        String kind = "";

        @Label("Text")
        String text = "";
    }

    @Name("gpupass.DrawShare")
    @Label("GPU Draw Share")
    @Description("The weighted samples of a node since the last such event. Node 0 has the passes' whole time.")
    static final class ShareEvent extends GpuEvent {
        @Label("Label Id")
        int labelId;

        @Label("Node")
        int node;

        @Label("GPU Time")
        @Timespan
        long durationNs;

        @Label("At the Timestamps' Floor")
        @Timespan
        long floorNs;

        @Label("Samples")
        long samples;

        @Label("In Stalled Frames")
        @Timespan
        long stallNs;

        @Label("Draws")
        double draws;

        @Label("Vertices")
        double vertices;

        @Label("Triangles")
        double triangles;

        @Label("After a Texture Change")
        double afterTexture;

        @Label("After a Pipeline Change")
        double afterPipeline;

        @Label("Timed With Others")
        double joined;
    }

    private final int device;
    private final @Nullable DrawSource source;
    private final Map<Integer, DrawNode> written = new HashMap<>();

    /** A device without a source has no shares. */
    DrawEvents(int device, @Nullable DrawSource source) {
        this.device = device;
        this.source = source;
    }

    synchronized void commit(DrawShare share) {
        DrawNode node = Objects.requireNonNull(source).node(share.node());
        while (!node.isRoot() && written.putIfAbsent(node.id(), node) == null) {
            commitNode(node);
            node = node.parent();
        }
        ShareEvent event = new ShareEvent();
        event.labelId = share.label();
        event.node = share.node();
        event.durationNs = share.ns();
        event.floorNs = share.floorNs();
        event.samples = share.samples();
        event.stallNs = share.stallNs();
        event.draws = share.counts().draws();
        event.vertices = share.counts().vertices();
        event.triangles = share.counts().triangles();
        event.afterTexture = share.counts().afterTexture();
        event.afterPipeline = share.counts().afterPipeline();
        event.joined = share.counts().joined();
        event.commitFor(device);
    }

    synchronized void commitNodes() {
        written.values().forEach(this::commitNode);
    }

    private void commitNode(DrawNode node) {
        NodeEvent event = new NodeEvent();
        event.node = node.id();
        event.parent = node.parent().id();
        event.kind = node.kind().name().toLowerCase(Locale.ROOT);
        event.text = node.text();
        event.commitFor(device);
    }
}
