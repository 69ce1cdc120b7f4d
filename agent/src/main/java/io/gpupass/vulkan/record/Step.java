package io.gpupass.vulkan.record;

import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.rules.RuleName;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import org.jspecify.annotations.Nullable;

/**
 * One thing in a recording that a submit must know of. Only the recording thread changes a step. Steps are reused, so
 * a field means something only in the types that it is named for.
 */
@SuppressWarnings("NullAway.Init") // Whoever adds a step fills in the fields of its type.
public final class Step {
    public static final int NONE = -1;

    public enum Type {
        /** A label region begins. */
        PUSH,
        /** A label region ends. */
        POP,
        PASS,
        /** The only region inside the preceding pass. Its label is added to the name of that pass. */
        INNER,
        /** A region or subpass of the preceding pass that is timed by itself. */
        PART,
        /** A suspended pass is resumed, and then suspended again. */
        RESUMED,
        /** A suspended pass is resumed, and ends. */
        TAIL,
        /** The next of the recording's secondaries runs. */
        EXECUTE,
        /** Some draws of the pass that is open. */
        SAMPLE,
        /** A pass whose begin threw, or a region inside a pass that neither names it nor is a part. */
        IGNORED
    }

    public Type type;

    /** The numbers of its timestamps in {@link Recording#stamps}, or for a sample in {@link Recording#samples}. */
    public int begin;

    public int end;

    /** The label of a region or a part. */
    public Label label;

    /** How deep a region lies inside its pass. */
    int level;

    /** What the rules said on the recording thread when the pass or the region began. */
    public RuleName rule;

    // A pass has these. Its commands are its draws or dispatches, and its size is that of its target.
    public PassKind kind;
    public Target target;
    public @Nullable Site site;
    public int commands;
    public long workgroups;
    public int width;
    public int height;

    /** The number of the pass's query in {@link Recording#statistics}. */
    public int statistic;

    /** The pass's INNER and PART steps lie between it and this index. */
    public int partsEnd;

    /**
     * True if only its name separates it from the preceding pass. The two are merged after all if a label that was
     * opened outside this buffer gives both one name.
     */
    public boolean follows;

    // A sample has the node of callers that it is charged to, a note of how it was taken, and its packed DrawCounts.
    public int node;
    public long turn;
    public long counts;
    public long sizes;

    void reset(Type newType) {
        type = newType;
        if (newType == Type.PUSH || newType == Type.POP) {
            // Most steps are of these types, and need nothing else cleared.
            return;
        }
        begin = NONE;
        end = NONE;
        statistic = NONE;
        commands = 0;
        workgroups = 0;
        width = 0;
        height = 0;
        partsEnd = 0;
        follows = false;
    }
}
