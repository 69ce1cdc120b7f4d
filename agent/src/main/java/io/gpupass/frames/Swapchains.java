package io.gpupass.frames;

import io.gpupass.model.Notices;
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

    private static final class Swapchain {
        int number;
        long handle;
        long presents;
        int lead;
        boolean announced;

        /** Its presents since the leader's last: the latest submit before each, and its time. */
        final long[] missedSequences = new long[LEAD_TO_TAKE_OVER];

        final long[] missedNanos = new long[LEAD_TO_TAKE_OVER];
        int missed;
    }

    private final List<Swapchain> all = new ArrayList<>();
    private final Notices notices;
    private @Nullable Swapchain leader;
    private int created;
    private boolean contested;

    Swapchains(Notices notices) {
        this.notices = notices;
    }

    int count() {
        return all.size();
    }

    /** Returns the swapchain with this handle. One that replaces another stands for the same window. */
    Swapchain add(long handle, long replaced) {
        Swapchain swapchain = find(replaced == 0 ? handle : replaced);
        if (swapchain == null) {
            swapchain = new Swapchain();
            swapchain.number = ++created;
            all.add(swapchain);
        }
        swapchain.handle = handle;
        return swapchain;
    }

    void remove(long handle) {
        Swapchain gone = find(handle);
        all.remove(gone);
        leader = gone == leader ? null : leader;
        contested &= all.size() > 1;
    }

    /** Returns true if this present ends a frame. A new leader also ends frames at the presents that gave it its lead. */
    boolean presented(long[] handles, int count, long nowNanos, Frames frames) {
        // A present of several swapchains counts for the leader if that is among them, and otherwise for the first.
        Swapchain shown = add(handles[0], 0);
        for (int i = 1; i < count; i++) {
            Swapchain other = add(handles[i], 0);
            shown = other == leader ? other : shown;
        }
        shown.presents++;
        Swapchain before = leader == null ? shown : leader;
        if (shown != before) {
            contested = true;
            if (++shown.lead < (before.presents < EARLY_PRESENTS ? EARLY_LEAD_TO_TAKE_OVER : LEAD_TO_TAKE_OVER)) {
                shown.missedSequences[shown.missed] = frames.sequence;
                shown.missedNanos[shown.missed++] = nowNanos;
                return false;
            }
            for (int i = 0; i < shown.missed; i++) {
                frames.endMissedFrame(shown.missedSequences[i], shown.missedNanos[i]);
            }
        } else if (contested && !shown.announced && shown.presents >= PRESENTS_TO_ANNOUNCE) {
            shown.announced = true;
            notices.info("Several swapchains present. Frames end at the one that presents most, which is number "
                    + shown.number + " in the order of their creation (0x" + Long.toHexString(shown.handle) + ").");
        }
        leader = shown;
        for (int i = 0; i < all.size(); i++) {
            Swapchain swapchain = all.get(i);
            swapchain.lead = shown == before ? Math.max(0, swapchain.lead - 1) : 0;
            swapchain.missed = 0;
        }
        return true;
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
