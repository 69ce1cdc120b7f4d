package io.gpupass.vulkan;

import io.gpupass.frames.FrameRing;
import io.gpupass.model.RawFrame;
import java.util.ArrayDeque;

/** Numbers the frames, lends them the readback slots, and hands each to the ring once its fate is known. */
final class Frames {
    /** Transfers that wait this long for a frame are a loading phase, whose length would pass for the frame's span. */
    private static final long LOADING_NS = 1_000_000_000L;

    private static final int MAX_FRAMES_AT_START = 8;

    final FrameRing ring;

    private final DeviceContext device;
    private final FrameClock clock;

    /** First in, first out, so that each has grown to the program's size after a few frames. */
    private final ArrayDeque<PendingFrame> spare = new ArrayDeque<>();

    private PendingFrame open = new PendingFrame();
    private int freeSlots;
    private long serials;
    private long number;

    Frames(DeviceContext device, FrameClock clock) {
        this.device = device;
        this.clock = clock;
        ring = new FrameRing(device.maxEntries);
        freeSlots = device.options.slots();
        for (int i = 0; i <= Math.min(freeSlots, MAX_FRAMES_AT_START); i++) {
            spare.add(new PendingFrame());
        }
        open.open(++serials);
    }

    long newSerial() {
        return ++serials;
    }

    PendingFrame open() {
        return open;
    }

    /** Whether the open frame's passes are to be read back. A frame that finds no free slot is dropped whole. */
    boolean claimSlot() {
        if (!open.hasSlot && !open.dropped && !open.skipped) {
            if (freeSlots > 0) {
                freeSlots--;
                open.hasSlot = true;
            } else {
                open.dropped = true;
                device.health.say(Cause.SLOTS_BUSY);
            }
        }
        return open.hasSlot && !open.dropped && !open.skipped;
    }

    /** Call before a frame gets work or ends. Returns how many transfers and builds were taken out of it. */
    int setAsideLoading(long nowNanos) {
        if (open.passes == 0 || open.hasWork || nowNanos - open.raw.submitNanos < LOADING_NS) {
            return 0;
        }
        PendingFrame loading = detach();
        int passes = loading.skipped ? 0 : loading.passes;
        loading.setAside = true;
        loading.ended = true;
        deliverIfComplete(loading);
        return passes;
    }

    /** Later submits belong to the next frame. The frame returned is to be ended or put back. */
    PendingFrame detach() {
        PendingFrame detached = open;
        PendingFrame next = spare.pollFirst();
        open = next != null ? next : new PendingFrame();
        open.open(++serials);
        return detached;
    }

    /** The submit that was to end the frame has failed. If another queue has begun the next, it ends all the same. */
    void putBack(PendingFrame frame, long nowNanos) {
        if (open.holds == 0 && open.passes == 0) {
            freeSlots += open.hasSlot ? 1 : 0;
            spare.addLast(open);
            open = frame;
        } else {
            end(frame, nowNanos);
        }
    }

    void end(PendingFrame frame, long nowNanos) {
        frame.raw.number = ++number;
        clock.endFrame(frame.raw, nowNanos);
        frame.ended = true;
        deliverIfComplete(frame);
    }

    void release(PendingFrame frame) {
        frame.holds--;
        deliverIfComplete(frame);
    }

    private void deliverIfComplete(PendingFrame frame) {
        if (!frame.ended || frame.holds > 0) {
            return;
        }
        RawFrame raw = frame.raw;
        if (frame.skipped || frame.passes == 0) {
            raw.fate = RawFrame.Fate.SKIPPED;
        } else {
            raw.fate = frame.dropped || raw.size() == 0 ? RawFrame.Fate.DROPPED : RawFrame.Fate.READ;
        }
        if (raw.fate != RawFrame.Fate.READ) {
            raw.clear();
        }
        if (!frame.causes.isEmpty() && !frame.setAside && !frame.skipped && !frame.dropped) {
            device.health.sayAll(frame.causes);
        }
        if (!frame.setAside) {
            ring.offer(raw);
        }
        freeSlots += frame.hasSlot ? 1 : 0;
        spare.addLast(frame);
    }
}
