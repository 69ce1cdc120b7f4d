package io.gpupass.analysis.read;

import java.nio.ByteBuffer;

/** The times in a chunk's header, in nanoseconds since 1970. They tell the chunks of one run from those of another. */
record ChunkTimes(long startNanos, long endNanos, long jvmOriginNanos) {
    private static final int START_NANOS_AT = 32;
    private static final int DURATION_AT = 40;
    private static final int START_TICKS_AT = 48;
    private static final int TICKS_A_SECOND_AT = 56;

    /** No JVM starts, records and exits in less time than this, and its two clocks do not drift apart so far. */
    private static final long MARGIN_NS = 100_000_000;

    static ChunkTimes of(ByteBuffer header) {
        long startNanos = header.getLong(START_NANOS_AT);
        double upNs = 1e9 * (double) header.getLong(START_TICKS_AT) / (double) header.getLong(TICKS_A_SECOND_AT);
        return new ChunkTimes(startNanos, startNanos + header.getLong(DURATION_AT), startNanos - (long) upNs);
    }

    /**
     * Returns true if this chunk can be the next of the same run. It then begins where the previous one ended, whatever
     * has happened to the system's clock. After a gap, its ticks must count from the start of the same JVM.
     */
    boolean follows(ChunkTimes previous) {
        long gapNs = startNanos - previous.endNanos;
        return gapNs == 0 || (gapNs > 0 && Math.abs(jvmOriginNanos - previous.jvmOriginNanos) < MARGIN_NS);
    }
}
