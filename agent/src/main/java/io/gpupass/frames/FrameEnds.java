package io.gpupass.frames;

import io.gpupass.options.FrameEnd;
import java.util.HashSet;
import java.util.Set;

/** Decides what ends a frame. */
public final class FrameEnds {
    /** The swapchain that ends frames is replaced once the others have each presented this often without it. */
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

    public FrameEnds(FrameEnd option, boolean mayHaveUnseenSwapchain, long foundNanos) {
        this.foundNanos = foundNanos;
        this.option = option;
        this.mayHaveUnseenSwapchain = mayHaveUnseenSwapchain && option == FrameEnd.AUTO;
    }

    public void swapchainCreated(long handle, long replaced) {
        swapchains.add(handle);
        mayHaveUnseenSwapchain = false;
        if (replaced != 0 && replaced == counting) {
            counting = handle;
        }
    }

    public void swapchainDestroyed(long handle) {
        swapchains.remove(handle);
        counting = counting == handle ? 0 : counting;
    }

    /** True while, after a late attach, it is too early to tell whether presents or submits end frames. */
    public boolean isUndecided(long nowNanos) {
        mayHaveUnseenSwapchain &= nowNanos - foundNanos < PRESENT_GRACE_NS;
        return mayHaveUnseenSwapchain;
    }

    /** Returns true if this mark ends a frame. Once the host has marked a frame, nothing but its marks ends one. */
    public boolean endsAt(FrameMark mark) {
        marked |= mark != FrameMark.NONE && option == FrameEnd.AUTO;
        return marked && mark == FrameMark.END;
    }

    public boolean endsAtSubmit() {
        return option == FrameEnd.SUBMIT
                || (option == FrameEnd.AUTO && !marked && swapchains.isEmpty() && !mayHaveUnseenSwapchain);
    }

    /** Returns true if this present ends a frame. Of all the device's swapchains, only one ends frames. */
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
