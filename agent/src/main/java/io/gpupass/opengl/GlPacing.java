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

    /** The GPU counts as behind, or the driver as having caught up, after this many such batches in a row. */
    private static final int STEADY_BATCHES = 30;

    /** A doubt may come from an upload or a compile. Two within this many batches show that the buffer is smaller. */
    private static final int DOUBT_MEMORY = 64;

    /**
     * While the driver lags, the host's clock cannot show that a piece was split. So pieces are then as small as they
     * can afford to be: the driver works this long on each, which is fifty times as long as on its flush.
     */
    private static final long LAGGING_PIECE_NS = 150_000L;

    /** Only several cuts can show a lag, so now and then even a small batch is cut into this many pieces. */
    private static final int TRIAL_PIECES = 5;

    final GlCuts cuts = new GlCuts();

    private final boolean mayFlush;
    private final boolean showsLag;

    /** This many draws are taken to fill half of the driver's buffer. */
    private int halfBuffer = MAX_DRAWS;

    private int laggingDraws = MAX_DRAWS;
    private int batchesBehind;
    private long batchesSinceLag = STEADY_BATCHES - 1;
    private int batchesSinceDoubt = DOUBT_MEMORY;

    /** A tile-based GPU takes a pass whole anyway, and a flush inside one would cost it a store and a load. */
    GlPacing(boolean tileBased, boolean showsLag) {
        this.showsLag = showsLag;
        mayFlush = !tileBased;
    }

    /** Returns after how many draws without a flush the agent makes one. */
    int drawsPerFlush() {
        return mayFlush && batchesBehind < STEADY_BATCHES ? Math.min(halfBuffer, laggingDraws) : Integer.MAX_VALUE;
    }

    /**
     * Returns how much of the time after a cut belongs to the pass. Left alone, the driver would flush once for each
     * full buffer, and even a GPU with a full queue leaves a gap there. These draws have their part of that gap.
     */
    long gapNs(int drawsPerFlush) {
        return cuts.gapNs * Math.min(drawsPerFlush, halfBuffer) / (2L * halfBuffer);
    }

    /** Learns from a batch that has been read. It began with {@code drawsPerFlush}, and had this many draws. */
    void learn(int drawsPerFlush, long batchDraws, boolean gpuWasBehind, boolean inDoubt) {
        if (batchDraws < MIN_DRAWS) {
            return;
        }
        batchesBehind = gpuWasBehind && !cuts.gpuWaited() ? Math.min(STEADY_BATCHES, batchesBehind + 1) : 0;
        followLag(drawsPerFlush, batchDraws);
        if (!inDoubt || drawsPerFlush > halfBuffer) {
            batchesSinceDoubt = Math.min(DOUBT_MEMORY, batchesSinceDoubt + 1);
        } else if (batchesSinceDoubt < DOUBT_MEMORY) {
            halfBuffer = allowed(Math.min(drawsPerFlush, batchDraws) * 2 / 3);
            batchesSinceDoubt = DOUBT_MEMORY;
        } else {
            batchesSinceDoubt = 0;
        }
    }

    private void followLag(int drawsPerFlush, long batchDraws) {
        if (cuts.driverLags()) {
            batchesSinceLag = 0;
            laggingDraws = allowed(drawsPerFlush * LAGGING_PIECE_NS / cuts.driverNsPerPiece());
        } else if (showsLag && ++batchesSinceLag >= STEADY_BATCHES) {
            laggingDraws = batchesSinceLag % STEADY_BATCHES == 0 ? allowed(batchDraws / TRIAL_PIECES) : MAX_DRAWS;
        }
    }

    private static int allowed(long draws) {
        return (int) Math.max(MIN_DRAWS, Math.min(MAX_DRAWS, draws));
    }
}
