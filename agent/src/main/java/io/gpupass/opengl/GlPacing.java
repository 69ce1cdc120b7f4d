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

    /** Except in trials, the flushes stop once the GPU has been behind for this many batches in a row. */
    private static final int BATCHES_BEHIND = 30;

    /** A doubt may come from an upload or a compile. Two within this many batches show that the buffer is smaller. */
    private static final int DOUBT_MEMORY = 64;

    /**
     * The host's clock cannot show that a driver's own thread has split a piece. So that thread gets pieces as small as
     * it can afford: it works this long on each, or as long as on that many flushes if these are dear.
     */
    private static final long THREAD_PIECE_NS = 150_000L;

    private static final int FLUSHES_TO_A_PIECE = 30;

    /**
     * Only cuts show such a thread. So once in this many batches a trial cuts the largest into about that many pieces, as
     * far as {@link #MIN_DRAWS} allows, even if it would fit the buffer or the GPU seems to be behind.
     */
    private static final int TRIAL_PERIOD = 30;

    private static final int TRIAL_PIECES = 5;

    final GlCuts cuts = new GlCuts();

    private final boolean mayFlush;
    private final boolean showsArrivals;

    /** This many draws are taken to fill half of the driver's buffer. */
    private int halfBuffer = MAX_DRAWS;

    private int threadDraws = MAX_DRAWS;

    /** The draws of the batch that a trial waits for, or zero. */
    private long trialBatch;

    private long largestSinceTrial;
    private int batchesBehind;
    private long batches;
    private int batchesSinceDoubt = DOUBT_MEMORY;

    /** A tile-based GPU takes a pass whole anyway, and a flush inside one would cost it a store and a load. */
    GlPacing(boolean tileBased, boolean showsArrivals) {
        this.showsArrivals = showsArrivals;
        mayFlush = !tileBased;
    }

    /** Returns after how many draws without a flush the agent makes one. */
    int drawsPerFlush() {
        int usual = batchesBehind < BATCHES_BEHIND ? Math.min(halfBuffer, threadDraws) : Integer.MAX_VALUE;
        long inTrial = trialBatch > 0 ? Math.max(MIN_DRAWS, trialBatch / TRIAL_PIECES) : usual;
        return mayFlush ? (int) Math.min(usual, inTrial) : Integer.MAX_VALUE;
    }

    /**
     * Returns how much of the time after a cut belongs to the pass. Left alone, the driver would flush once for each
     * full buffer, and even a GPU with a full queue leaves a gap there. A piece that fills half a buffer gets half a gap.
     */
    long gapNs(int drawsPerFlush) {
        return cuts.gapNs * Math.min(drawsPerFlush, halfBuffer) / (2L * halfBuffer);
    }

    /** The program has ended a batch of this many draws. A trial lasts until one was large enough for several cuts. */
    void ended(long batchDraws) {
        if (batchDraws < MIN_DRAWS || !showsArrivals) {
            return;
        }
        largestSinceTrial = Math.max(largestSinceTrial, batchDraws);
        if (batches++ % TRIAL_PERIOD == 0) {
            trialBatch = largestSinceTrial;
            largestSinceTrial = 0;
        } else if (2 * batchDraws >= trialBatch) {
            trialBatch = 0;
        }
    }

    /** Learns from a batch that has been read. It began with {@code drawsPerFlush}, and had this many draws. */
    void learn(int drawsPerFlush, long batchDraws, boolean gpuWasBehind, boolean inDoubt) {
        if (batchDraws < MIN_DRAWS) {
            return;
        }
        long driverNs = cuts.driverNsPerPiece();
        batchesBehind = gpuWasBehind && driverNs == 0 ? Math.min(BATCHES_BEHIND, batchesBehind + 1) : 0;
        // One batch may mislead, so pieces grow only slowly.
        long pieceNs = Math.max(THREAD_PIECE_NS, FLUSHES_TO_A_PIECE * cuts.flushNs);
        threadDraws =
                allowed(Math.min(threadDraws * 5L / 4, driverNs > 0 ? drawsPerFlush * pieceNs / driverNs : MAX_DRAWS));
        if (!inDoubt || drawsPerFlush > halfBuffer) {
            batchesSinceDoubt = Math.min(DOUBT_MEMORY, batchesSinceDoubt + 1);
        } else if (batchesSinceDoubt < DOUBT_MEMORY) {
            halfBuffer = allowed(Math.min(halfBuffer, batchDraws) * 2 / 3);
            batchesSinceDoubt = DOUBT_MEMORY;
        } else {
            batchesSinceDoubt = 0;
        }
    }

    private static int allowed(long draws) {
        return (int) Math.max(MIN_DRAWS, Math.min(MAX_DRAWS, draws));
    }
}
