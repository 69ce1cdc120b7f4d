package io.gpupass.opengl;

/**
 * What the GPU did at the cuts of the batch that was read last. A cut is a flush of the agent's between two pieces.
 *
 * <p>A threaded driver works a piece off only after the program has flushed it, so the GPU's wait at a cut shows how
 * long that took. If its thread has several pieces to do, the driver <i>lags</i>.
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

    /** How long the first cut's flush took, on the host's thread or on the driver's. */
    long flushNs;

    private long waitFromNs;
    private int count;
    private int waits;

    /** The pieces that the GPU waited for, although they had been flushed before it began the one before. */
    private int queued;

    private long driverNs;
    private long driverAfterEndNs;

    /** Begins a batch, in which two flushes in a row lay this far apart on the GPU, and that far for the host. */
    void begin(long measuredGapNs, long hostNs) {
        boolean secondCameLate = measuredGapNs > MAX_GAP_NS;
        gapNs = measuredGapNs > 0 && !secondCameLate ? measuredGapNs : gapNs;
        flushNs = Math.max(hostNs, secondCameLate ? measuredGapNs : 0);
        waitFromNs = Math.max(MAX_GAP_NS, GAPS_TO_A_WAIT * measuredGapNs);
        count = 0;
        waits = 0;
        queued = 0;
        driverNs = 0;
        driverAfterEndNs = 0;
    }

    /**
     * Adds a cut. All four times end when the GPU began the piece after it.
     *
     * @param sinceCutNs from when the GPU ended the piece before
     * @param sincePieceBeforeNs from when the GPU began that one
     * @param sinceFlushNs from when the host flushed the piece after the cut
     * @param sinceBatchEndNs from when the host flushed the batch's last stamp
     */
    void add(long sinceCutNs, long sincePieceBeforeNs, long sinceFlushNs, long sinceBatchEndNs) {
        count++;
        if (sinceCutNs > waitFromNs) {
            long ns = Math.max(0, Math.min(Math.min(sinceFlushNs, sincePieceBeforeNs), MAX_DRIVER_NS));
            waits++;
            queued += sinceFlushNs > sincePieceBeforeNs ? 1 : 0;
            driverNs += ns;
            driverAfterEndNs += Math.max(0, Math.min(ns, sinceBatchEndNs));
        }
    }

    /** Returns how long the driver worked on a piece after its flush, or zero. One wait may have been for the display. */
    long driverNsPerPiece() {
        return waits > 1 ? driverNs / waits : 0;
    }

    /** Returns how long a driver that lags still worked once the program had flushed the whole batch. */
    long lagNs() {
        return queued > 1 && 2 * queued > count ? driverAfterEndNs : 0;
    }
}
