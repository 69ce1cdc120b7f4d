package io.gpupass.frames;

import io.gpupass.options.Options;
import io.gpupass.stream.Event;
import io.gpupass.stream.EventStream;
import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayDeque;

/** Keeps a device's submits until their results are complete, and then writes them into the stream. */
final class Submits {
    /** Enough for a program with a few frames in flight, so that the number in use has settled when it runs steadily. */
    private static final int SPARE_AT_START = 9;

    private final DeviceHealth health;
    private final Slots slots;
    private final EventStream stream = new EventStream();
    private final ArrayDeque<PendingSubmit> pending = new ArrayDeque<>();

    /** They are taken in turn, so that after a few frames none has to grow any more. */
    private final ArrayDeque<PendingSubmit> spare = new ArrayDeque<>();

    private final Marker loss = new Marker();
    private boolean hasLostEvents;
    private boolean frameWasRefused;

    Submits(Options options, DeviceHealth health) {
        this.health = health;
        slots = new Slots(options);
        loss.meaning = Marker.Meaning.LOST;
        for (int i = 0; i < SPARE_AT_START; i++) {
            spare.add(new PendingSubmit(slots));
        }
    }

    EventStream stream() {
        return stream;
    }

    PendingSubmit begin(int flags, int room, long nowNanos) {
        PendingSubmit submit = spare.isEmpty() ? new PendingSubmit(slots) : spare.removeFirst();
        submit.begin(flags, room, nowNanos);
        pending.addLast(submit);
        return submit;
    }

    boolean claimSlot(PendingSubmit submit, boolean needsNoSlot) {
        SubmitResult result = submit.result;
        if (result.is(SubmitResult.SKIPPED) || submit.room() == 0) {
            return submit.isMeasured();
        }
        if (needsNoSlot || result.is(SubmitResult.SET_ASIDE)) {
            return slots.hasRoomForAPass() || refuse(submit, FrameCause.SUBMITS_BUSY);
        }
        submit.slot = frameWasRefused ? Slots.NONE : slots.lend();
        frameWasRefused = submit.slot == Slots.NONE;
        return !frameWasRefused || refuse(submit, FrameCause.SLOTS_BUSY);
    }

    void closeFrame() {
        slots.closeFrame();
        frameWasRefused = false;
    }

    void release(PendingSubmit submit, long lastSequence) {
        if (--submit.holds > 0) {
            return;
        }
        SubmitResult result = submit.result;
        if (submit.passes > 0 || (submit.isMeasured() && result.unseenBuffers > 0)) {
            // Only the timing thread learns whether these passes are in a frame, and so whether a frame was full.
            if (!submit.isMeasured() && submit.drops.takeCause(FrameCause.FRAME_FULL)) {
                result.flags |= SubmitResult.FULL;
            }
            if (submit.counts() || submit.isMeasured()) {
                submit.drops.sayCauses(health);
            }
            result.raw.droppedPasses = Math.max(submit.drops.passes(), submit.passes - result.raw.passes());
            write(result, lastSequence);
        }
        slots.giveBack(submit.slot);
        slots.await(-submit.reserved);
        pending.remove(submit);
        spare.addLast(submit);
    }

    /** Returns true if a submit that the flush asks for still awaits its results. */
    boolean delays(Flush flush) {
        for (PendingSubmit submit : pending) {
            boolean wanted = flush.wholeFrames()
                    ? !submit.result.is(SubmitResult.SKIPPED | SubmitResult.SET_ASIDE)
                    : submit.isMeasured();
            if (wanted && flush.covers(submit.result.raw.submitNanos)) {
                return true;
            }
        }
        return false;
    }

    /** After the stream was full, a marker first tells the timing thread which submits it must not wait for. */
    void write(Event event, long lastSequence) {
        loss.last = lastSequence;
        hasLostEvents = (hasLostEvents && !stream.offer(loss)) || !stream.offer(event);
    }

    /** Returns true if the submit is to be read all the same, for a measurement. */
    private boolean refuse(PendingSubmit submit, FrameCause cause) {
        submit.result.flags |= SubmitResult.DROPPED;
        health.say(cause);
        return submit.isMeasured();
    }
}
