package io.gpupass.opengl;

/**
 * Decides how many draws a piece may have. A driver flushes by itself when its buffer is full, which would split the
 * piece, so the agent ends the piece and flushes before that. A GPU that is a frame behind never waits, and is spared.
 */
final class GlPacing {
    /** NVIDIA's buffer holds about 1,600 small draws, and a flush costs the program about 20 µs. */
    private static final int MAX_DRAWS = 1_280;

    private static final int MIN_DRAWS = 64;

    /** The flushes stop once the GPU has been behind for this many batches in a row. */
    private static final int BATCHES_BEHIND = 30;

    private final boolean mayFlush;
    private int draws = MAX_DRAWS;
    private int batchesBehind;
    private boolean wasInDoubt;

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
        // One batch in doubt may have met an upload or a compile. Two in a row show that the buffer is smaller.
        boolean isInDoubt = inDoubt && drawsPerFlush == draws;
        draws = isInDoubt && wasInDoubt ? Math.max(MIN_DRAWS, draws * 2 / 3) : draws;
        wasInDoubt = isInDoubt && !wasInDoubt;
    }
}
