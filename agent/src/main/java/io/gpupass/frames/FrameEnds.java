package io.gpupass.frames;

import io.gpupass.model.EndedBy;
import io.gpupass.options.FrameEnd;

/** Decides what ends a frame: {@code endFrame} or the method of {@code frame=}, marks, presents or submits. */
public final class FrameEnds {
    /** After a late attach, how long a present is awaited before submits are taken for frames. */
    private static final long PRESENT_GRACE_NS = 2_000_000_000L;

    private final FrameEnd option;
    final Swapchains swapchains;
    private final Edges edges;
    private long foundNanos;
    private boolean mayHaveUnseenSwapchain;
    private boolean marked;
    private boolean hasWindow;

    FrameEnds(FrameEnd option, DeviceHealth health) {
        this.option = option;
        edges = health.edges;
        swapchains = new Swapchains(health.reporter);
    }

    /** The device was found after a late attach, so it may have swapchains whose creation was not seen. */
    public void expectUnseenSwapchain(long nowNanos) {
        foundNanos = nowNanos;
        mayHaveUnseenSwapchain = option == FrameEnd.AUTO;
    }

    /** OpenGL has no swapchains to tell by, so {@code frame=auto} never ends a frame at a flush there. */
    public void alwaysHasWindow() {
        hasWindow = true;
    }

    public void swapchainCreated(long handle, long replaced) {
        swapchains.add(handle, replaced);
        mayHaveUnseenSwapchain = false;
    }

    public void swapchainDestroyed(long handle) {
        swapchains.remove(handle);
    }

    /** True while, after a late attach, it is too early to tell whether presents or submits end frames. */
    boolean isUndecided(long nowNanos) {
        mayHaveUnseenSwapchain =
                mayHaveUnseenSwapchain && nowNanos - foundNanos < PRESENT_GRACE_NS && edges.programEnds() == null;
        return mayHaveUnseenSwapchain;
    }

    /** Returns true if this mark ends a frame. Once the host has marked a frame, presents and submits end none. */
    public boolean endsAt(FrameMark mark) {
        marked |= mark != FrameMark.NONE && option == FrameEnd.AUTO;
        return mark == FrameMark.END && endedBy() == EndedBy.MARK;
    }

    public boolean endsAtSubmit() {
        return endedBy() == EndedBy.SUBMIT;
    }

    public boolean endsAtPresent() {
        return endedBy() == EndedBy.PRESENT;
    }

    EndedBy endedBy() {
        EndedBy program = edges.programEnds();
        if (program != null) {
            return program;
        }
        if (marked) {
            return EndedBy.MARK;
        }
        boolean offscreen = option == FrameEnd.AUTO && !hasWindow && swapchains.count() == 0 && !mayHaveUnseenSwapchain;
        return offscreen || option == FrameEnd.SUBMIT ? EndedBy.SUBMIT : EndedBy.PRESENT;
    }

    /** Returns true if this present ends a frame. */
    boolean presented(long[] handles, int count, long nowNanos, Frames frames) {
        mayHaveUnseenSwapchain = false;
        if (swapchains.count() == 0) {
            // Its creation has gone unseen.
            swapchains.add(handles[0], 0);
        }
        return endsAtPresent() && swapchains.presented(handles, count, nowNanos, frames);
    }
}
