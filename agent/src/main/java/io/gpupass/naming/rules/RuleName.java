package io.gpupass.naming.rules;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The texts of the nested {@code name=} methods that a thread is in. It is the same object for the same nesting. */
public final class RuleName {
    /** In deeper nesting, the innermost text takes the last place. */
    static final int MAX_DEPTH = 16;

    /** All names are forgotten whenever this many more have been made, so a text that keeps changing leaks nothing. */
    private static final int NAMES_KEPT = 16_384;

    private static final AtomicInteger MADE = new AtomicInteger();

    /** The name outside all such methods. */
    public static final RuleName NONE = new RuleName(null, "");

    private final RuleName parent;
    private final String text;
    private final int depth;
    private final ConcurrentHashMap<String, RuleName> children = new ConcurrentHashMap<>();
    private volatile int generation;

    private RuleName(@Nullable RuleName parent, String text) {
        this.parent = parent == null ? this : parent;
        this.text = text;
        depth = parent == null ? 0 : parent.depth + 1;
    }

    public boolean isEmpty() {
        return depth == 0;
    }

    public int depth() {
        return depth;
    }

    /** Returns one of the texts, counted from the outermost. It is one safe line, and never empty. */
    public String textAt(int level) {
        return depth <= level + 1 ? text : parent.textAt(level);
    }

    /** Returns how many outer texts the two names have in common. */
    public int sharedDepth(RuleName other) {
        int shared = 0;
        while (shared < depth && shared < other.depth && textAt(shared).equals(other.textAt(shared))) {
            shared++;
        }
        return shared;
    }

    /** The same text twice in a row counts once, since an overload or an override often just passes the call on. */
    RuleName child(String inner) {
        if (inner.equals(text)) {
            return this;
        }
        if (depth == MAX_DEPTH) {
            return parent.child(inner);
        }
        RuleName known = children.get(inner);
        return known != null ? known : add(inner);
    }

    private RuleName add(String inner) {
        int now = MADE.incrementAndGet() / NAMES_KEPT;
        if (now != generation) {
            generation = now;
            children.clear();
        }
        RuleName made = new RuleName(this, inner);
        RuleName raced = children.putIfAbsent(inner, made);
        return raced != null ? raced : made;
    }
}
