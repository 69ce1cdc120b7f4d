package io.gpupass.opengl;

/**
 * Decides how many draws a piece may have. A driver flushes by itself when its buffer is full, which would split the
 * piece, so the agent ends the piece and flushes before that. A GPU that is a frame behind never waits, and is spared.
 */
final class GlPacing {
    /**
     * NVIDIA's buffer holds about 1,170 draws that each bind a texture and fill a buffer. After a flush the driver goes
     * on in the same buffer if half of it is free, so only a piece of half that size is sure to fit.
     */
    private static final int MAX_DRAWS = 560;

    private static final int MIN_DRAWS = 64;

    /** The flushes stop once the GPU has been behind for this many batches in a row. */
    private static final int BATCHES_BEHIND = 30;

    /** A doubt may come from an upload or a compile. Two within this many batches show that the buffer is smaller. */
    private static final int DOUBT_MEMORY = 64;

    private final boolean mayFlush;
    private int draws = MAX_DRAWS;
    private int batchesBehind;
    private int batchesSinceDoubt = DOUBT_MEMORY;

    /** A tile-based GPU takes a pass whole anyway, and a flush inside one would cost it a store and a load. */
    GlPacing(boolean tileBased) {
        mayFlush = !tileBased;
    }

    /** Returns after how many draws without a flush the agent makes one. */
    int drawsPerFlush() {
        return mayFlush && batchesBehind < BATCHES_BEHIND ? draws : Integer.MAX_VALUE;
    }

    /** Learns from a batch that has been read. It began with {@code drawsPerFlush}, and had this many draws. */
    void learn(int drawsPerFlush, long batchDraws, boolean gpuWasBehind, boolean inDoubt) {
        if (batchDraws < MIN_DRAWS) {
            return;
        }
        batchesBehind = gpuWasBehind ? Math.min(BATCHES_BEHIND, batchesBehind + 1) : 0;
        if (!inDoubt || drawsPerFlush != draws) {
            batchesSinceDoubt = Math.min(DOUBT_MEMORY, batchesSinceDoubt + 1);
        } else if (batchesSinceDoubt < DOUBT_MEMORY) {
            draws = (int) Math.max(MIN_DRAWS, Math.min(draws, batchDraws) * 2 / 3);
            batchesSinceDoubt = DOUBT_MEMORY;
        } else {
            batchesSinceDoubt = 0;
        }
    }
}
