package io.gpupass.timing;

import io.gpupass.model.PassKind;
import io.gpupass.model.RawFrame;
import io.gpupass.stream.SubmitResult;

/** Builds raw frames. */
public final class Raw {
    public final RawFrame frame = new RawFrame();

    private int queue;
    private int bits = 64;

    private Raw(long number, RawFrame.Fate fate) {
        frame.number = number;
        frame.fate = fate;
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

    /** The frame as its only submit, whose sequence number is the frame's number. */
    public SubmitResult asSubmit() {
        SubmitResult submit = new SubmitResult();
        submit.sequence = frame.number;
        submit.flags = SubmitResult.WORK | (frame.fate == RawFrame.Fate.DROPPED ? SubmitResult.DROPPED : 0);
        submit.raw.submitNanos = frame.submitNanos;
        submit.raw.harvestNanos = frame.harvestNanos;
        submit.raw.append(frame, Integer.MAX_VALUE);
        return submit;
    }

    /** The frame took this long by the wall clock. */
    public Raw harvestedAfterMs(long ms) {
        frame.harvestNanos = frame.submitNanos + ms * 1_000_000;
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
        frame.setTicks(frame.add(label, kind, queue, bits, false), begin, end);
        return this;
    }

    /** A pass that follows the one before it in the same command buffer. */
    public Raw then(int label, long begin, long end) {
        pass(label, begin, end).frame.markSameBuffer(frame.size() - 1);
        return this;
    }

    public Raw draw(int node, long turn, long begin, long end) {
        frame.setTicks(frame.addDraw(node, turn, 0, 0), begin, end);
        return this;
    }

    public Raw part(int label, long begin, long end) {
        frame.setTicks(frame.add(label, PassKind.RENDER, queue, bits, true), begin, end);
        return this;
    }
}
