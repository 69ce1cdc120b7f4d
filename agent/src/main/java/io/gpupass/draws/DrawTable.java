package io.gpupass.draws;

import io.gpupass.model.DrawNode;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.support.LongMap;
import io.gpupass.support.NameText;
import io.gpupass.support.Numbers;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One device's tree of {@link DrawNode}s. Any thread may add to it. Finding a node that exists takes no lock. */
final class DrawTable {
    static final int MAX_NODES = 32_768;

    /** Of a deeper stack, the innermost frames are kept. */
    static final int MAX_FRAMES = 128;

    private static final String UNWALKED = "<no stack>";

    /** The node of a stack's innermost method, and the text of its {@link DrawNode.Kind#LINES}. */
    private record Walked(DrawNode methods, String lines) {}

    private final Runnable onFull;
    private final Map<Integer, DrawNode> byId = new ConcurrentHashMap<>();
    private final LongMap<DrawNode> byParentAndText = new LongMap<>();
    private final LongMap<Walked> byStack = new LongMap<>();

    /** The nodes of lines have a limit of their own, so that they take no room from tags. The lock guards this count. */
    private int lineNodes;

    DrawTable(Runnable onFull) {

        this.onFull = onFull;
        byId.put(DrawNode.ROOT.id(), DrawNode.ROOT);
    }

    DrawNode node(int id) {
        return byId.getOrDefault(id, DrawNode.ROOT);
    }

    /** Returns the node of draws that are timed although no walk is left for them. */
    DrawNode unwalked() {
        return child(DrawNode.ROOT, DrawNode.Kind.TAG, UNWALKED);
    }

    /** Returns the node of a draw. Once the table is full, it is the innermost node on the way that exists. */
    DrawNode of(JavaStack stack, @Nullable String tag, boolean queued, String pipeline) {
        Walked walked = walked(stack);
        DrawNode node = tag == null || tag.isEmpty() ? walked.methods : child(walked.methods, DrawNode.Kind.TAG, tag);
        node = queued && !node.isRoot() ? child(node, DrawNode.Kind.BATCH, "") : node;
        node = pipeline.isEmpty() ? node : child(node, DrawNode.Kind.PIPELINE, pipeline);
        return walked.lines.isEmpty()
                ? node
                : child(LongMap.mix(node.id(), stack.key(true)), node, DrawNode.Kind.LINES, walked.lines);
    }

    private Walked walked(JavaStack stack) {
        Walked walked = byStack.get(stack.key(true));
        if (walked == null) {
            DrawNode node = DrawNode.ROOT;
            StringJoiner lines = new StringJoiner(";");
            List<JavaFrame> frames = stack.frames();
            for (int i = Math.min(frames.size(), MAX_FRAMES) - 1; i >= 0; i--) {
                JavaFrame frame = frames.get(i);
                node = child(node, DrawNode.Kind.METHOD, frame.title());
                lines.add(
                        frame.line() > 0 ? NameText.oneLine(frame.file()).replace(';', '_') + ":" + frame.line() : "");
            }
            walked = new Walked(node, lines.toString());
            if (byStack.size() < MAX_NODES) {
                byStack.put(stack.key(true), walked);
            }
        }
        return walked;
    }

    @SuppressWarnings("EnumOrdinal") // The key never leaves this table.
    private DrawNode child(DrawNode parent, DrawNode.Kind kind, String text) {
        return child(LongMap.mix(LongMap.mix(parent.id(), kind.ordinal()), text), parent, kind, text);
    }

    private DrawNode child(long key, DrawNode parent, DrawNode.Kind kind, String text) {
        DrawNode known = byParentAndText.get(key);
        return known != null ? known : add(key, parent, kind, text);
    }

    /** A tag with a number goes below its siblings' node, which gets the time of draws too short to be told apart. */
    private synchronized DrawNode add(long key, DrawNode parent, DrawNode.Kind kind, String text) {
        boolean isLines = kind == DrawNode.Kind.LINES;
        String folded = kind == DrawNode.Kind.TAG ? Numbers.fold(text, Numbers.ALL) : text;
        DrawNode above = folded.equals(text) ? parent : child(parent, DrawNode.Kind.TAGS, folded);
        DrawNode node = byParentAndText.get(key);
        if (node == null && (isLines ? lineNodes : byId.size() - lineNodes) == MAX_NODES) {
            onFull.run();
            return above;
        }
        if (node == null) {
            node = new DrawNode(byId.size(), above, kind, isLines ? text : NameText.oneLine(text));
            lineNodes += isLines ? 1 : 0;
            byId.put(node.id(), node);
            byParentAndText.put(key, node);
        }
        return node;
    }
}
