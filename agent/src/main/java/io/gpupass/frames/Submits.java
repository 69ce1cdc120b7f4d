package io.gpupass.frames;

import io.gpupass.options.Options;
import io.gpupass.stream.Event;
import io.gpupass.stream.EventStream;
import io.gpupass.stream.Marker;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayDeque;

/**
 * Keeps a device's submits until their results are complete, and then writes them into the stream.
 *
 * <p>The readback slots limit how much may await its results. A frame takes a whole slot, from its first timed submit
 * until it has ended and all of its submits are read. A submit that is a frame by itself, or is in none, takes only
 * room for its passes, so that a burst of small ones fits.
 */
final class Submits {
    /** Enough for a program with a few frames in flight, so that the number in use has settled when it runs steadily. */
    private static final int SPARE_AT_START = 9;

    private static final int NO_SLOT = -1;

    /** The open frame has found all slots busy, so it is dropped whole. */
    private static final int REFUSED = -2;

    final EventStream stream = new EventStream();
    long awaitedPasses;
    private final DeviceHealth health;
    private final ArrayDeque<PendingSubmit> pending = new ArrayDeque<>();

    /** They are taken in turn, so that after a few frames none has to grow any more. */
    private final ArrayDeque<PendingSubmit> spare = new ArrayDeque<>();

    /** For each slot, the submits that await results in it. */
    private final int[] users;

    private final long maxAwaitedPasses;
    private final Marker loss = new Marker();
    private int openSlot = NO_SLOT;
    private boolean hasLostEvents;

    Submits(Options options, DeviceHealth health) {
        this.health = health;
        users = new int[options.slots()];
        maxAwaitedPasses = (long) options.slots() * (options.queries() / 2);
        loss.meaning = Marker.Meaning.LOST;
        while (spare.size() < SPARE_AT_START) {
            spare.add(new PendingSubmit(this));
        }
    }

    PendingSubmit begin(int flags, int room, long nowNanos) {
        PendingSubmit submit = spare.isEmpty() ? new PendingSubmit(this) : spare.removeFirst();
        submit.result.begin(flags, nowNanos);
        submit.causes.clear();
        submit.passes = 0;
        submit.slot = NO_SLOT;
        submit.capacity = room;
        submit.reserved = 0;
        pending.addLast(submit);
        return submit;
    }

    boolean claimSlot(PendingSubmit submit, boolean needsNoSlot) {
        if (submit.result.is(SubmitResult.SKIPPED) || submit.reserved == submit.capacity) {
            return submit.isMeasured();
        } else if (needsNoSlot || submit.result.is(SubmitResult.SET_ASIDE)) {
            return awaitedPasses < maxAwaitedPasses || refuse(submit, FrameCause.SUBMITS_BUSY);
        }
        for (int slot = 0; openSlot == NO_SLOT; slot++) {
            openSlot = slot == users.length ? REFUSED : users[slot] == 0 ? slot : NO_SLOT;
        }
        if (openSlot == REFUSED) {
            return refuse(submit, FrameCause.SLOTS_BUSY);
        }
        submit.slot = openSlot;
        users[openSlot]++;
        return true;
    }

    /** Returns true if the submit is to be read all the same, for a measurement. */
    private boolean refuse(PendingSubmit submit, FrameCause cause) {
        submit.result.flags |= SubmitResult.DROPPED;
        health.say(cause);
        return submit.isMeasured();
    }

    /** Later submits belong to another frame, and so need another slot. */
    void closeFrame() {
        openSlot = NO_SLOT;
    }

    void release(PendingSubmit submit, long lastSequence) {
        SubmitResult result = submit.result;
        if (submit.passes > 0 || (result.unseenBuffers > 0 && submit.isMeasured())) {
            for (int i = 0; i < submit.causes.size() && (submit.counts() || submit.isMeasured()); i++) {
                health.say(submit.causes.get(i));
            }
            result.droppedPasses = Math.max(result.droppedPasses, submit.passes - result.timed.passes());
            write(result, lastSequence);
        }
        if (submit.slot != NO_SLOT) {
            users[submit.slot]--;
        }
        awaitedPasses -= submit.reserved;
        pending.remove(submit);
        spare.addLast(submit);
    }

    /** Returns true if a submit that the flush asks for still awaits its results. */
    boolean delays(Flush flush) {
        for (PendingSubmit submit : pending) {
            boolean wanted = flush.wholeFrames()
                    ? !submit.result.is(SubmitResult.SKIPPED | SubmitResult.SET_ASIDE)
                    : submit.isMeasured();
            if (wanted && flush.covers(submit.result.submitNanos)) {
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
}
