package io.gpupass.vulkan;

import io.gpupass.options.FrameEnd;
import java.util.HashSet;
import java.util.Set;

/** Decides what ends a frame. */
final class FrameEnds {
    /** Another swapchain takes over when each could have presented this often while the counting one has not. */
    private static final int PRESENTS_TO_TAKE_OVER = 4;

    /** After a late attach, how long a present is awaited before submits are taken for frames. */
    private static final long PRESENT_GRACE_NS = 2_000_000_000L;

    private final FrameEnd option;
    private final Set<Long> swapchains = new HashSet<>();
    private final long foundNanos;
    private boolean mayHaveUnseenSwapchain;
    private boolean marked;
    private long counting;
    private int missed;

    FrameEnds(FrameEnd option, boolean mayHaveUnseenSwapchain, long foundNanos) {
        this.foundNanos = foundNanos;
        this.option = option;
        this.mayHaveUnseenSwapchain = mayHaveUnseenSwapchain && option == FrameEnd.AUTO;
    }

    void swapchainCreated(long handle, long replaced) {
        swapchains.add(handle);
        mayHaveUnseenSwapchain = false;
        if (replaced != 0 && replaced == counting) {
            counting = handle;
        }
    }

    void swapchainDestroyed(long handle) {
        swapchains.remove(handle);
        counting = counting == handle ? 0 : counting;
    }

    /** Whether it is too early to tell where frames end. */
    boolean isUndecided(long nowNanos) {
        mayHaveUnseenSwapchain &= nowNanos - foundNanos < PRESENT_GRACE_NS;
        return mayHaveUnseenSwapchain;
    }

    /** Once the host marks its frames, its marks alone count. */
    boolean endsAt(FrameMark mark) {
        marked |= mark != FrameMark.NONE && option == FrameEnd.AUTO;
        return marked && mark == FrameMark.END;
    }

    boolean endsAtSubmit() {
        return option == FrameEnd.SUBMIT
                || (option == FrameEnd.AUTO && !marked && swapchains.isEmpty() && !mayHaveUnseenSwapchain);
    }

    /** One call may present several swapchains; one of all the device's counts. */
    boolean endsAtPresent(long[] presented, int count, FrameMark mark) {
        boolean atMark = endsAt(mark);
        if (count == 0) {
            return atMark;
        }
        boolean counts = false;
        for (int i = 0; i < count; i++) {
            counts |= presented[i] == counting;
        }
        if (!counts && (counting == 0 || ++missed > PRESENTS_TO_TAKE_OVER * swapchains.size())) {
            swapchainCreated(presented[0], 0);
            counting = presented[0];
            counts = true;
        }
        missed = counts ? 0 : missed;
        return marked ? atMark : counts && option != FrameEnd.SUBMIT;
    }

    String describe() {
        if (marked) {
            return "each VK_EXT_frame_boundary mark";
        }
        return endsAtSubmit() ? "each submit with passes" : "each present";
    }
}
