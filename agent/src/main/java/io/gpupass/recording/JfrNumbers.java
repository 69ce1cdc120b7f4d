package io.gpupass.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Reads the variable-length integers of a Flight Recorder file. Each byte holds seven bits, lowest first, and its top
 * bit says that another byte follows. A ninth byte holds eight bits.
 */
public final class JfrNumbers {
    private static final int WINDOW_BYTES = 1 << 16;
    private static final int LAST_SHIFT = 56;

    interface EventAction {
        /** The event's type and fields lie between these offsets, and the next number to be read is its first field. */
        void accept(long type, long from, long to) throws IOException;
    }

    private final FileChannel file;
    private final ByteBuffer window = ByteBuffer.allocate(WINDOW_BYTES).limit(0);
    private long windowStart;
    private long position;

    public JfrNumbers(FileChannel file) {
        this.file = file;
    }

    /** Walks a file of finished chunks. Each event begins with its size and its type. */
    void forEachEvent(EventAction action) throws IOException {
        for (long at = 0; at < file.size(); ) {
            long chunkEnd = at + ChunkHeader.read(file, at).size();
            for (at += ChunkHeader.BYTES; at < chunkEnd; ) {
                at += readAt(at);
                if (at <= position) {
                    throw new IOException("Flight Recorder wrote a bad event at byte " + position);
                }
                long from = position;
                action.accept(readNext(), from, at);
            }
        }
    }

    /** Returns the offset of the byte after the number that was read last. */
    long position() {
        return position;
    }

    /** Returns the number at this offset, or -1 if the file ends inside it. */
    public long readAt(long offset) throws IOException {
        position = offset;
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            long next = nextByte();
            if (next < 0) {
                return -1;
            }
            if (shift == LAST_SHIFT || next < 0x80) {
                return value | (next << shift);
            }
            value |= (next & 0x7F) << shift;
        }
    }

    /** Returns the number that follows the one that was read last. */
    long readNext() throws IOException {
        return readAt(position);
    }

    void skip(long bytes) {
        position += bytes;
    }

    private int nextByte() throws IOException {
        if (position < windowStart || position >= windowStart + window.limit()) {
            windowStart = position;
            file.read(window.clear(), position);
            if (!window.flip().hasRemaining()) {
                return -1;
            }
        }
        return window.get((int) (position++ - windowStart)) & 0xFF;
    }
}
