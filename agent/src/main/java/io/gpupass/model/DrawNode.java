package io.gpupass.model;

import org.jspecify.annotations.Nullable;

/**
 * One thing that some draws of a pass have in common. Nodes form a tree, in the order of their kinds, with the methods from the outermost inwards. A tree holds each node once, so nodes are compared by identity.
 */
public final class DrawNode {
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

    private final int id;
    private final @Nullable DrawNode parent;
    private final Kind kind;
    private final String text;
    private final int depth;

    /** A node's id is greater than its parent's. */
    public DrawNode(int id, @Nullable DrawNode parent, Kind kind, String text) {
        this.id = id;
        this.parent = parent;
        this.kind = kind;
        this.text = text;
        depth = parent == null ? 0 : parent.depth + 1;
    }

    public int id() {
        return id;
    }

    /** The root is its own parent. */
    public DrawNode parent() {
        return parent == null ? this : parent;
    }

    public Kind kind() {
        return kind;
    }

    public String text() {
        return text;
    }

    /** Returns the number of nodes above this one. */
    public int depth() {
        return depth;
    }

    public boolean isRoot() {
        return parent == null;
    }

    /** Returns the innermost node that this node and the other one have in common. */
    public DrawNode sharedWith(DrawNode other) {
        DrawNode one = this;
        DrawNode two = other;
        while (one.id != two.id) {
            if (one.depth >= two.depth) {
                one = one.parent();
            } else {
                two = two.parent();
            }
        }
        return one;
    }
}
