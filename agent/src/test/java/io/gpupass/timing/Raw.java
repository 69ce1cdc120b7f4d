package io.gpupass.timing;

import io.gpupass.model.PassKind;
import io.gpupass.stream.Marker;
import io.gpupass.stream.RawPasses;
import io.gpupass.stream.SubmitResult;
import java.util.List;

/** Builds raw frames. */
public final class Raw {
    public final Marker frame = new Marker();
    public final SubmitResult submit = new SubmitResult();
    private final RawPasses timed = submit.timed;

    private int queue;
    private int bits = 64;

    private Raw(long number, RawFrame.Fate fate) {
        frame.number = number;
        frame.last = number;
        submit.sequence = number;
        submit.flags = SubmitResult.WORK | (fate == RawFrame.Fate.DROPPED ? SubmitResult.DROPPED : 0);
        submit.flags |= fate == RawFrame.Fate.SKIPPED ? SubmitResult.SKIPPED : 0;
    }

    public static Raw read(long number) {
        return new Raw(number, RawFrame.Fate.READ);
    }

    public static Raw dropped(long number) {
        return new Raw(number, RawFrame.Fate.DROPPED);
    }

    public static Raw skipped(long number) {
        return new Raw(number, RawFrame.Fate.SKIPPED);
    }

    /** One pass of label 0 that takes a millisecond, later than that of any lower number. */
    public static Raw plain(long number) {
        return read(number).pass(0, number * 10_000_000, number * 10_000_000 + 1_000_000);
    }

    /** The frame has one submit, whose sequence number is the frame's number. */
    public RawFrame asFrame() {
        return new RawFrame(frame, List.of(submit), true);
    }

    /** The frame took this long by the wall clock. */
    public Raw harvestedAfterMs(long ms) {
        submit.harvestNanos = submit.submitNanos + ms * 1_000_000;
        return this;
    }

    Raw endedAtMs(long ms) {
        frame.endNanos = ms * 1_000_000;
        return this;
    }

    public Raw on(int queue, int bits) {
        this.queue = queue;
        this.bits = bits;
        return this;
    }

    public Raw pass(int label, long begin, long end) {
        return pass(label, PassKind.RENDER, begin, end);
    }

    public Raw pass(int label, PassKind kind, long begin, long end) {
        timed.setTicks(timed.add(label, kind, queue, bits, false), begin, end);
        return this;
    }

    /** A pass that follows the one before it in the same command buffer. */
    public Raw then(int label, long begin, long end) {
        pass(label, begin, end).timed.markSameBuffer(timed.size() - 1);
        return this;
    }

    public Raw draw(int node, long turn, long begin, long end) {
        timed.setTicks(timed.addDraw(node, turn, 0, 0), begin, end);
        return this;
    }

    public Raw part(int label, long begin, long end) {
        timed.setTicks(timed.add(label, PassKind.RENDER, queue, bits, true), begin, end);
        return this;
    }
}
