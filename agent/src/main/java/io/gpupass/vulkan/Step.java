package io.gpupass.vulkan;

import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import org.jspecify.annotations.Nullable;

/** One thing in a recording that a submit must know. Stamps and statistics are numbered in the order written. */
final class Step {
    static final int NONE = -1;

    enum Type {
        /** A region begins. */
        PUSH,
        POP,
        PASS,
        /** The pass before it holds this one region, and takes its name. */
        INNER,
        /** Of the pass before it. */
        PART,
        /** The end of a pass that was suspended. */
        TAIL,
        EXECUTE,
        /** A pass whose begin threw. */
        CANCELLED
    }

    Type type = Type.CANCELLED;
    PassKind kind = PassKind.RENDER;
    int begin;
    int end;
    int statistic;
    long workgroups;

    /** For a pass: the index of its first INNER or PART step, and of the step after its last. */
    int detailsFrom;

    int detailsTo;

    /** Only a change of name parts it from the pass before, and a label from outside the buffer may undo that. */
    boolean follows;

    /** Whether the site came from a stack walk, not from the cache. */
    boolean walked;

    @Nullable
    Label label;

    @Nullable
    Target target;

    @Nullable
    Site site;

    @Nullable
    Recording secondary;

    void reset(Type newType) {
        type = newType;
        begin = NONE;
        end = NONE;
        statistic = NONE;
        workgroups = 0;
        detailsFrom = 0;
        detailsTo = 0;
        follows = false;
        walked = false;
        label = null;
        target = null;
        site = null;
        secondary = null;
    }
}
