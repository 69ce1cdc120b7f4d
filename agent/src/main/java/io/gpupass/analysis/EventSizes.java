package io.gpupass.analysis;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Each event of a chunk begins with its size. The JDK's parser follows a negative one in circles. */
final class EventSizes {
    private static final int MAX_SIZE_BYTES = 9;

    private final FileChannel in;
    private final ByteBuffer window = ByteBuffer.allocate(1 << 16).limit(0);
    private long windowStart;

    EventSizes(FileChannel in) {
        this.in = in;
    }

    /** Where the first event stands that does not lead on to {@code end}; -1 if all do. Ask in ascending order. */
    long firstBad(long start, long end) throws IOException {
        long at = start;
        while (at < end) {
            long size = sizeAt(at);
            if (size <= 0 || size > end - at) {
                return at;
            }
            at += size;
        }
        return -1;
    }

    private long sizeAt(long at) throws IOException {
        if (at + MAX_SIZE_BYTES > windowStart + window.limit()) {
            windowStart = at;
            in.read(window.clear(), at);
            window.flip();
        }
        int from = (int) (at - windowStart);
        long size = 0;
        for (int i = 0; i < MAX_SIZE_BYTES && from + i < window.limit(); i++) {
            byte next = window.get(from + i);
            size |= (next & 0x7FL) << (7 * i);
            if (next >= 0) {
                return size;
            }
        }
        return -1;
    }
}
