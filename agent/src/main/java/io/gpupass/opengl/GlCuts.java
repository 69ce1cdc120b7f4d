package io.gpupass.opengl;

/**
 * What the GPU did at the cuts of the batch that was read last. A cut is a flush of the agent's between two pieces.
 *
 * <p>A threaded driver takes calls faster than its own thread works them off. The GPU then waits at a cut for a piece
 * that the program has long since flushed, and the driver <i>lags</i>.
 */
final class GlCuts {
    /** No driver works for longer on one piece. In the rest of the time it has waited, perhaps for the display. */
    private static final long MAX_DRIVER_NS = 1_000_000L;

    /** A GPU that stands still for longer between two pieces has waited for the second. */
    private static final long MAX_GAP_NS = 20_000L;

    /** So that a GPU with long gaps does not seem to wait, it must also stand still for this many of them. */
    private static final int GAPS_TO_A_WAIT = 3;

    /** How long the GPU takes from one flush's commands to the next's, if it has both. It is zero until that is seen. */
    long gapNs;

    private long waitFromNs;
    private int count;
    private int waits;
    private int late;
    private long driverNs;
    private long driverAfterEndNs;

    /** Begins a batch, in which two flushes in a row have left this gap. */
    void begin(long measuredGapNs) {
        // A longer gap only shows that the second flush came late.
        gapNs = measuredGapNs > 0 && measuredGapNs <= MAX_GAP_NS ? measuredGapNs : gapNs;
        waitFromNs = Math.max(MAX_GAP_NS, GAPS_TO_A_WAIT * measuredGapNs);
        count = 0;
        waits = 0;
        late = 0;
        driverNs = 0;
        driverAfterEndNs = 0;
    }

    /** Takes the times from four earlier events until the GPU began the piece after a cut. */
    void add(long sinceCutNs, long sincePieceBeforeNs, long sinceFlushNs, long sinceBatchEndNs) {
        count++;
        waits += sinceCutNs > waitFromNs ? 1 : 0;
        // A piece is late if the GPU waited for it, although it had been flushed before the GPU began the one before.
        if (sinceCutNs > waitFromNs && sinceFlushNs > sincePieceBeforeNs) {
            long ns = Math.min(sincePieceBeforeNs, MAX_DRIVER_NS);
            late++;
            driverNs += ns;
            driverAfterEndNs += Math.max(0, Math.min(ns, sinceBatchEndNs));
        }
    }

    boolean gpuWaited() {
        return waits > 0;
    }

    /** One late piece may have met another program's work, or a wait for the display. */
    boolean driverLags() {
        return late > 1 && 2 * late > count;
    }

    /** Returns how long a driver that lags has worked on each piece. */
    long driverNsPerPiece() {
        return Math.max(1, driverNs / late);
    }

    /** Returns how long the driver's thread still worked once the program had flushed the whole batch. */
    long lagNs() {
        return driverLags() ? driverAfterEndNs : 0;
    }
}
