package io.gpupass.frames;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the swapchain that presents most. It is the leader, whose presents end frames. */
final class Swapchains {
    /** Another swapchain takes over once it has presented this much more often than the leader. */
    private static final int LEAD_TO_TAKE_OVER = 6;

    /** A leader that has only just begun may have been first by chance, and a smaller lead will do. */
    private static final int EARLY_LEAD_TO_TAKE_OVER = 2;

    private static final int EARLY_PRESENTS = 4;
    private static final int PRESENTS_TO_ANNOUNCE = 8;

    /** Ends a frame in hindsight, at an earlier present of a swapchain that has just taken over. */
    interface MissedFrames {
        void endedAt(long sequence, long nanos);
    }

    private static final class Swapchain {
        final int number;
        long handle;
        long presents;
        int lead;
        boolean announced;

        /** Its presents since the leader's last: the latest submit before each, and its time. */
        final long[] missedSequences = new long[LEAD_TO_TAKE_OVER];

        final long[] missedNanos = new long[LEAD_TO_TAKE_OVER];
        int missed;

        Swapchain(int number, long handle) {
            this.number = number;
            this.handle = handle;
        }
    }

    private final List<Swapchain> all = new ArrayList<>();
    private final StatusNotes notes;
    private @Nullable Swapchain leader;
    private int created;
    private boolean contested;

    Swapchains(StatusNotes notes) {
        this.notes = notes;
    }

    int count() {
        return all.size();
    }

    /** A swapchain that replaces another stands for the same window. */
    void created(long handle, long replaced) {
        Swapchain old = find(replaced);
        if (old != null) {
            old.handle = handle;
        } else {
            findOrAdd(handle);
        }
    }

    void destroyed(long handle) {
        Swapchain gone = find(handle);
        all.remove(gone);
        leader = gone == leader ? null : leader;
        contested &= all.size() > 1;
    }

    /** Returns true if this present, which follows the submit with this sequence number, ends a frame. */
    boolean presented(long[] handles, int count, long sequence, long nowNanos, MissedFrames missed) {
        Swapchain best = findOrAdd(handles[0]);
        Swapchain first = leader != null ? leader : best;
        boolean leads = false;
        for (int i = 0; i < count; i++) {
            Swapchain swapchain = findOrAdd(handles[i]);
            swapchain.presents++;
            swapchain.lead++;
            leads |= swapchain == first;
            best = swapchain.lead > best.lead ? swapchain : best;
        }
        leader = first;
        contested |= !leads;
        if (leads) {
            startCountingAgain(false);
            announce(first);
            return true;
        }
        if (best.lead < (first.presents < EARLY_PRESENTS ? EARLY_LEAD_TO_TAKE_OVER : LEAD_TO_TAKE_OVER)) {
            best.missedSequences[best.missed] = sequence;
            best.missedNanos[best.missed++] = nowNanos;
            return false;
        }
        for (int i = 0; i < best.missed; i++) {
            missed.endedAt(best.missedSequences[i], best.missedNanos[i]);
        }
        leader = best;
        startCountingAgain(true);
        return true;
    }

    private void startCountingAgain(boolean newLeader) {
        for (int i = 0; i < all.size(); i++) {
            Swapchain swapchain = all.get(i);
            swapchain.lead = newLeader ? 0 : Math.max(0, swapchain.lead - 1);
            swapchain.missed = 0;
        }
    }

    /** Names the leader, once for each that has held its place against others. */
    private void announce(Swapchain first) {
        if (contested && !first.announced && first.presents >= PRESENTS_TO_ANNOUNCE) {
            first.announced = true;
            notes.say("Several swapchains present. Frames end at the one that presents most, which is number "
                    + first.number + " in the order of their creation (0x" + Long.toHexString(first.handle) + ").");
        }
    }

    private Swapchain findOrAdd(long handle) {
        Swapchain swapchain = find(handle);
        if (swapchain == null) {
            swapchain = new Swapchain(++created, handle);
            all.add(swapchain);
        }
        return swapchain;
    }

    private @Nullable Swapchain find(long handle) {
        for (int i = 0; i < all.size(); i++) {
            if (all.get(i).handle == handle) {
                return all.get(i);
            }
        }
        return null;
    }
}
