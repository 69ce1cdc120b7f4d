package io.gpupass.model;

import org.jspecify.annotations.Nullable;

/**
 * One thing that some draws of a pass have in common. Nodes form a tree, in the order of their kinds, with the methods
 * from the outermost inwards. A tree holds each node once, and a node's id is greater than its parent's.
 *
 * @param above null for the root
 */
public record DrawNode(int id, @Nullable DrawNode above, Kind kind, String text) {
    /** What a node's text names. */
    public enum Kind {
        PASS,
        METHOD,
        /** The tags that differ only in a number, such as {@code grass#}. */
        TAGS,
        TAG,
        /** The draws that a {@code batch=} method queued. It has no text. */
        BATCH,
        PIPELINE,
        /** The {@code File.java:41} of each method above it, outermost first and separated by semicolons. */
        LINES
    }

    /** The root of every tree. It stands for the pass itself. */
    public static final DrawNode ROOT = new DrawNode(0, null, Kind.PASS, "");

    /** The root is its own parent. */
    public DrawNode parent() {
        return above == null ? this : above;
    }

    /** Returns the number of nodes above this one. */
    public int depth() {
        return above == null ? 0 : above.depth() + 1;
    }

    public boolean isRoot() {
        return above == null;
    }

    /** Returns the innermost node that this node and the other one have in common. */
    public DrawNode sharedWith(DrawNode other) {
        DrawNode one = this;
        DrawNode two = other;
        while (one.id != two.id) {
            if (one.id > two.id) {
                one = one.parent();
            } else {
                two = two.parent();
            }
        }
        return one;
    }
}
