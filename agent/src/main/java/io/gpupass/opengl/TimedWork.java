package io.gpupass.opengl;

import io.gpupass.model.PassKind;
import io.gpupass.naming.labels.Label;
import io.gpupass.naming.labels.LabelPath;
import io.gpupass.naming.sites.Site;
import io.gpupass.naming.sites.Target;
import org.jspecify.annotations.Nullable;

/** A pass, a part of one or a sample of its draws, until its results are read. The objects are reused. */
final class TimedWork {
    enum Role {
        PASS,
        PART,
        SAMPLE,
        /** A part whose groups have named its pass instead. */
        NONE
    }

    final int[] counters = new int[Gl.STATISTICS.length];
    Role role = Role.PASS;
    PassKind kind = PassKind.RENDER;

    /** Indexes into the batch's timestamps. */
    int begin;

    int end;

    /** The id of a name, or of a sample's node. */
    int id;

    /** The workgroups of a pass, or the turn of a sample. */
    long amount;

    /** A pass's draws or dispatches, and the size of its target. */
    int commands;

    int width;
    int height;

    /** The packed {@code DrawCounts} of a sample. */
    long counts;

    long sizes;

    /** Whether {@link #counters} holds queries, and whether they covered the whole pass. */
    boolean hasCounters;

    boolean counted;

    @Nullable
    LabelPath path;

    /** The first {@code depth} are the debug groups of a part, below its pass. */
    final Label[] groups = new Label[GlParts.MAX_DEPTH];

    int depth;

    @Nullable
    Target target;

    @Nullable
    Site site;
}
