package io.gpupass.vulkan;

import io.gpupass.model.RawFrame;
import java.util.EnumSet;
import java.util.Set;

/** A frame from its first submit until it is handed to the ring. */
final class PendingFrame {
    final RawFrame raw = new RawFrame();

    /** Why passes are missing from it. They are said only if it reaches a report with those passes counted. */
    final Set<Cause> causes = EnumSet.noneOf(Cause.class);

    /** Differs from one use of this object to the next. */
    long serial;

    /** Submitted, timed or not. */
    int passes;

    /** Passes and parts that its copies will bring. */
    int reserved;

    /** Copies that are not read yet, and submits that have not returned yet. */
    int holds;

    boolean hasSlot;
    boolean dropped;
    boolean skipped;
    boolean ended;

    /** It has render, compute or ray-tracing passes. */
    boolean hasWork;

    /** It turned out to be a loading phase: it takes no number and reaches no report. */
    boolean setAside;

    void open(long newSerial) {
        raw.clear();
        causes.clear();
        raw.submitNanos = 0;
        raw.harvestNanos = 0;
        serial = newSerial;
        passes = 0;
        reserved = 0;
        holds = 0;
        hasSlot = false;
        dropped = false;
        skipped = false;
        ended = false;
        hasWork = false;
        setAside = false;
    }
}
