package io.gpupass.draws;

import io.gpupass.model.DrawNode;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.support.LongMap;
import io.gpupass.support.NameText;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One device's tree of {@link DrawNode}s. Any thread may add to it. Finding a node that exists takes no lock. */
final class DrawTable {
    static final int MAX_NODES = 32_768;

    /** Of a deeper stack, the innermost frames are kept. */
    static final int MAX_FRAMES = 128;

    private static final String UNWALKED = "<no stack>";

    private final Runnable onFull;
    private final Map<Integer, DrawNode> byId = new ConcurrentHashMap<>();
    private final LongMap<DrawNode> byParentAndText = new LongMap<>();
    private final LongMap<DrawNode> byStack = new LongMap<>();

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
    DrawNode of(JavaStack stack, @Nullable String tag, String pipeline) {
        DrawNode node = ofStack(stack);
        DrawNode tagged = tag == null || tag.isEmpty() ? node : child(node, DrawNode.Kind.TAG, tag);
        return pipeline.isEmpty() ? tagged : child(tagged, DrawNode.Kind.PIPELINE, pipeline);
    }

    private DrawNode ofStack(JavaStack stack) {
        long key = stack.key(false);
        DrawNode node = byStack.get(key);
        if (node == null) {
            node = DrawNode.ROOT;
            List<JavaFrame> frames = stack.frames();
            for (int i = Math.min(frames.size(), MAX_FRAMES) - 1; i >= 0; i--) {
                node = child(node, DrawNode.Kind.METHOD, frames.get(i).title());
            }
            if (byStack.size() < MAX_NODES) {
                byStack.put(key, node);
            }
        }
        return node;
    }

    @SuppressWarnings("EnumOrdinal") // The key never leaves this table.
    private DrawNode child(DrawNode parent, DrawNode.Kind kind, String text) {
        long key = LongMap.mix(LongMap.mix(parent.id(), kind.ordinal()), text);
        DrawNode known = byParentAndText.get(key);
        return known != null ? known : add(key, parent, kind, text);
    }

    private synchronized DrawNode add(long key, DrawNode parent, DrawNode.Kind kind, String text) {
        DrawNode node = byParentAndText.get(key);
        if (node == null && byId.size() == MAX_NODES) {
            onFull.run();
            return parent;
        }
        if (node == null) {
            node = new DrawNode(byId.size(), parent, kind, NameText.oneLine(text));
            byId.put(node.id(), node);
            byParentAndText.put(key, node);
        }
        return node;
    }
}
