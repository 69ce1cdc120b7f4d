package io.gpupass.frames;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the swapchain that presents most. It is the one that ends frames. */
final class Swapchains {
    /** Another swapchain takes over once it has presented this much more often than the leader. */
    private static final int LEAD_TO_TAKE_OVER = 6;

    /** A leader that has only just begun may have been first by chance, and a smaller lead will do. */
    private static final int EARLY_LEAD_TO_TAKE_OVER = 2;

    private static final int EARLY_PRESENTS = 4;
    private static final int PRESENTS_TO_ANNOUNCE = 8;

    /** What one present means. The object is used again for the next. */
    static final class Turn {
        private boolean leads;
        private long bits;
        private long takenOverBy;

        boolean leads() {
            return leads;
        }

        /** A bit for each swapchain that it presents. */
        long bits() {
            return bits;
        }

        /** The bit of a swapchain that has just outrun the leader, or else zero. */
        long takenOverBy() {
            return takenOverBy;
        }
    }

    private static final class Swapchain {
        final int number;
        long handle;
        long presents;
        int lead;
        boolean announced;

        Swapchain(int number, long handle) {
            this.number = number;
            this.handle = handle;
        }

        long bit() {
            return 1L << (number % Long.SIZE);
        }
    }

    private final List<Swapchain> all = new ArrayList<>();
    private final Turn turn = new Turn();
    private @Nullable Swapchain leader;
    private int created;
    private boolean contested;

    boolean isEmpty() {
        return all.isEmpty();
    }

    /** A swapchain that replaces another stands for the same window. */
    void created(long handle, long replaced) {
        Swapchain old = find(replaced);
        if (old != null) {
            old.handle = handle;
        } else if (find(handle) == null) {
            all.add(new Swapchain(++created, handle));
        }
    }

    void destroyed(long handle) {
        Swapchain gone = find(handle);
        all.remove(gone);
        leader = gone == leader ? null : leader;
        contested &= all.size() > 1;
    }

    /** While the leader is {@code hidden} and its frames are still drawn, no other takes over. */
    Turn presented(long[] handles, int count, boolean hidden) {
        turn.leads = false;
        turn.bits = 0;
        turn.takenOverBy = 0;
        Swapchain best = null;
        for (int i = 0; i < count; i++) {
            created(handles[i], 0);
            Swapchain swapchain = Objects.requireNonNull(find(handles[i]));
            leader = leader == null ? swapchain : leader;
            swapchain.presents++;
            swapchain.lead += hidden ? 0 : 1;
            turn.bits |= swapchain.bit();
            turn.leads |= swapchain == leader;
            best = best == null || swapchain.lead > best.lead ? swapchain : best;
        }
        if (best != null && leader != null && !turn.leads) {
            contested = true;
            if (best.lead >= (leader.presents < EARLY_PRESENTS ? EARLY_LEAD_TO_TAKE_OVER : LEAD_TO_TAKE_OVER)) {
                leader = best;
                turn.leads = true;
                turn.takenOverBy = best.bit();
            }
        }
        for (int i = 0; turn.leads && i < all.size(); i++) {
            all.get(i).lead = turn.takenOverBy != 0 ? 0 : Math.max(0, all.get(i).lead - 1);
        }
        return turn;
    }

    /** Returns a sentence that names the leader, once for each that has held its place against others. */
    @Nullable
    String takeAnnouncement() {
        Swapchain first = leader;
        if (first == null || first.announced || !contested || first.presents < PRESENTS_TO_ANNOUNCE) {
            return null;
        }
        first.announced = true;
        return "Several swapchains present. Frames end at the one that presents most, which is number " + first.number
                + " in the order of their creation (0x" + Long.toHexString(first.handle) + ").";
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
