package io.gpupass.naming.sites;

import io.gpupass.support.LongMap;

/** The handles with which a render pass begins. A command buffer fills its one instance anew for each pass. */
public final class Attachments {
    private static final int MAX_VIEWS = 16;

    final long[] views = new long[MAX_VIEWS];
    int viewCount;
    long renderPass;
    long framebuffer;
    int width;
    int height;
    boolean multiview;
    long hash;

    public void classic(long renderPass, long framebuffer) {
        start(renderPass, framebuffer, false);
    }

    /** The size does not identify the target, because under dynamic resolution it changes with every frame. */
    public void dynamic(int width, int height, boolean multiview) {
        start(0, 0, multiview);
        this.width = width;
        this.height = height;
    }

    /** Returns the width of the framebuffer or, with dynamic rendering, of this pass's render area. */
    public int widthOf(Target target) {
        return renderPass != 0 ? target.width : width;
    }

    public int heightOf(Target target) {
        return renderPass != 0 ? target.height : height;
    }

    public void add(long view) {
        if (view != 0 && viewCount < MAX_VIEWS) {
            views[viewCount++] = view;
            hash = LongMap.mix(hash, view);
        }
    }

    private void start(long renderPass, long framebuffer, boolean multiview) {
        this.renderPass = renderPass;
        this.framebuffer = framebuffer;
        this.multiview = multiview;
        viewCount = 0;
        width = 0;
        height = 0;
        hash = LongMap.mix(LongMap.mix(multiview ? 1 : 0, renderPass), framebuffer);
    }
}
