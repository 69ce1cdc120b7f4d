package io.gpupass.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The header of a chunk. A recording is a series of chunks, and each is a header followed by events. */
public record ChunkHeader(ByteBuffer bytes) {
    public static final int BYTES = 68;
    public static final int MAJOR_VERSION_AT = 4;
    public static final int STATE_AT = 64;

    private static final int SIZE_AT = 8;
    private static final int METADATA_AT = 24;
    private static final int START_NANOS_AT = 32;
    private static final int DURATION_AT = 40;
    private static final int START_TICKS_AT = 48;
    private static final int TICKS_A_SECOND_AT = 56;

    /** No JVM starts, records and exits in less time than this, and its two clocks do not drift apart so far. */
    private static final long MARGIN_NS = 100_000_000;

    /** If the file ends inside the header, {@link #bytes} has some remaining. */
    public static ChunkHeader read(FileChannel file, long offset) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES);
        file.read(bytes, offset);
        return new ChunkHeader(bytes);
    }

    public long size() {
        return bytes.getLong(SIZE_AT);
    }

    /** Returns the offset of the metadata in the chunk, which is 0 until Flight Recorder first flushes it. */
    public long metadataOffset() {
        return bytes.getLong(METADATA_AT);
    }

    /**
     * Returns true if this chunk can be the next of the same run. It then begins where the previous one ended, whatever
     * has happened to the system's clock. After a gap, its ticks must count from the start of the same JVM.
     */
    public boolean follows(ChunkHeader previous) {
        long previousEnd = previous.bytes.getLong(START_NANOS_AT) + previous.bytes.getLong(DURATION_AT);
        long gapNs = bytes.getLong(START_NANOS_AT) - previousEnd;
        return gapNs == 0 || (gapNs > 0 && Math.abs(jvmStartNanos() - previous.jvmStartNanos()) < MARGIN_NS);
    }

    private long jvmStartNanos() {
        double upNs = 1e9 * (double) bytes.getLong(START_TICKS_AT) / (double) bytes.getLong(TICKS_A_SECOND_AT);
        return bytes.getLong(START_NANOS_AT) - (long) upNs;
    }
}
