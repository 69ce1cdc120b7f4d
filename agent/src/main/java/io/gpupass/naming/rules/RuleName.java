package io.gpupass.naming.rules;

import io.gpupass.support.LongMap;
import org.jspecify.annotations.Nullable;

/** The texts of the nested {@code name=} methods that a thread is in. It is the same object for the same nesting. */
public final class RuleName {
    /** In deeper nesting, the innermost text takes the last place. */
    static final int MAX_DEPTH = 16;

    /** All names are forgotten when there are this many, so a text that keeps changing leaks nothing. */
    private static final int MAX_NAMES = 16_384;

    /** By the hashes of the parent and the text. */
    private static final LongMap<RuleName> KNOWN = new LongMap<>();

    /** The name outside all such methods. */
    public static final RuleName NONE = new RuleName(null, "");

    private final RuleName parent;
    private final String text;
    private final int depth;

    private RuleName(@Nullable RuleName parent, String text) {
        this.parent = parent == null ? this : parent;
        this.text = text;
        depth = parent == null ? 0 : parent.depth + 1;
    }

    public int depth() {
        return depth;
    }

    /** Returns one of the texts, counted from the outermost. It is never blank. */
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
        long key = LongMap.mix(LongMap.mix(0, hashCode()), inner.hashCode());
        RuleName known = KNOWN.get(key);
        // Texts with equal hashes take the keys that follow.
        while (known != null && (known.parent != this || !known.text.equals(inner))) {
            known = KNOWN.get(++key);
        }
        if (known == null) {
            if (KNOWN.size() >= MAX_NAMES) {
                KNOWN.clear();
            }
            known = new RuleName(this, inner);
            KNOWN.put(key, known);
        }
        return known;
    }
}
