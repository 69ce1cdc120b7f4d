package io.gpupass.frames;

import io.gpupass.options.Options;

/**
 * The readback slots, which limit how much may await its results. A frame takes a whole slot, from its first timed
 * submit until it has ended and all of its submits are read. A submit that is a frame by itself, or is in none, takes
 * only room for its passes, so that a burst of small ones fits.
 */
final class Slots {
    static final int NONE = -1;

    /** For each slot, the submits that await results in it. The open frame counts as one more. */
    private final int[] users;

    private final long maxPasses;
    private long awaitedPasses;
    private int open = NONE;

    Slots(Options options) {
        users = new int[options.slots()];
        maxPasses = (long) options.slots() * (options.queries() / 2);
    }

    /** Returns the open frame's slot, which the caller must give back, or {@link #NONE} if all are busy. */
    int lend() {
        for (int slot = 0; open == NONE && slot < users.length; slot++) {
            if (users[slot] == 0) {
                open = slot;
                users[slot]++;
            }
        }
        if (open != NONE) {
            users[open]++;
        }
        return open;
    }

    void giveBack(int slot) {
        if (slot != NONE) {
            users[slot]--;
        }
    }

    /** Later submits belong to another frame, and so need another slot. */
    void closeFrame() {
        giveBack(open);
        open = NONE;
    }

    boolean hasRoomForAPass() {
        return awaitedPasses < maxPasses;
    }

    /** Counts passes that await their results. A negative number takes them off again. */
    void await(int passes) {
        awaitedPasses += passes;
    }
}
