package io.gpupass.vulkan.record;

import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.rules.RuleName;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thing in a recording that a submit must know of. Timestamps and statistics queries are numbered in the order in
 * which the recording writes them. Only the recording thread changes a step.
 */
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
        /** The draws that a suspended pass gained when it was resumed. */
        RESUMED,
        /** The end of a pass that was suspended. */
        TAIL,
        /** A secondary command buffer runs. */
        EXECUTE,
        /** Some draws of the pass that is open. Its timestamps are numbered within {@link Recording#samples}. */
        SAMPLE,
        /** A pass whose begin threw. */
        CANCELLED
    }

    public Type type = Type.CANCELLED;
    public PassKind kind = PassKind.RENDER;
    public int begin;
    public int end;
    public int statistic;
    public long workgroups;

    /** The number of draws or dispatches, and the size of a render pass's target. */
    public int commands;

    public int width;
    public int height;

    /** A sample has the node of callers that it is charged to, and a note of how it was taken. */
    public int node;

    public long turn;

    /** These are its packed {@code DrawCounts}. */
    public long counts;

    public long sizes;

    /** A pass's INNER and PART steps run from this index up to, but not including, {@code detailsTo}. */
    public int detailsFrom;

    public int detailsTo;

    /**
     * True if only its name separates it from the preceding pass. The two are merged after all if a label that was
     * opened outside this buffer gives both one name.
     */
    public boolean follows;

    /** What the rules said on the recording thread when the pass or the region began. */
    public RuleName rule = RuleName.NONE;

    @Nullable
    Label label;

    @Nullable
    Target target;

    public @Nullable Site site;

    @Nullable
    Recording secondary;

    public Label label() {
        return Objects.requireNonNull(label);
    }

    public Target target() {
        return Objects.requireNonNull(target);
    }

    public Recording secondary() {
        return Objects.requireNonNull(secondary);
    }

    void reset(Type newType) {
        type = newType;
        if (newType == Type.PUSH || newType == Type.POP) {
            // Most steps are of these types. Their other fields are set by the caller or never read.
            return;
        }
        begin = NONE;
        end = NONE;
        statistic = NONE;
        workgroups = 0;
        commands = 0;
        width = 0;
        height = 0;
        detailsFrom = 0;
        detailsTo = 0;
        follows = false;

        rule = RuleName.NONE;
        label = null;
        target = null;
        site = null;
        secondary = null;
    }
}
