package io.gpupass.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jdk.jfr.EventType;

/**
 * Removes from a recording every event that is not allowed. Recordings that run together share their events, so the
 * user's own would put the environment and the command lines of child processes into our file. Java 17 has no call
 * that filters a file, so this closes the gaps in place.
 *
 * <p>An event begins with its size and type.
 * Types 0 and 1 are the metadata and the checkpoints, which hold constants. A chunk's header points to the last of each, and
 * a checkpoint points to the one before it, so these offsets must be corrected.
 */
public final class Scrubber {
    /** A recording holds these and our own events, and nothing else. */
    public static final List<String> JVM_EVENTS =
            List.of("jdk.GarbageCollection", "jdk.GCPhasePause", "jdk.GCHeapSummary", "jdk.DataLoss");

    static final long CHECKPOINT = 1;
    private static final long METADATA = 0;
    private static final int NEGATIVE_NUMBER_BYTES = 9;
    private static final int COPY_BYTES = 1 << 16;

    /** A checkpoint's new distance to the one before it, and the offset at which that number belongs. */
    private record BackLink(long offset, long distance) {}

    private final FileChannel file;
    private final JfrNumbers numbers;
    private final long[] allowedTypes;
    private final ByteBuffer buffer = ByteBuffer.allocate(COPY_BYTES);
    private long removedBytes;

    private Scrubber(FileChannel file, List<EventType> allowed) {
        this.file = file;
        numbers = new JfrNumbers(file);
        allowedTypes = allowed.stream().mapToLong(EventType::getId).sorted().toArray();
    }

    /** Takes the event types of the JVM that recorded. Returns true if an event was removed. */
    public static boolean scrub(Path path, List<EventType> types) throws IOException {
        List<EventType> allowed = types.stream()
                .filter(type -> type.getName().startsWith("gpupass.") || JVM_EVENTS.contains(type.getName()))
                .toList();
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            Scrubber scrubber = new Scrubber(file, allowed);
            for (long start = 0; start < file.size(); ) {
                start = scrubber.scrubChunk(start);
            }
            if (scrubber.removedBytes > 0) {
                file.truncate(file.size() - scrubber.removedBytes);
                PooledTexts.blankUnused(file, allowed);
            }
            return scrubber.removedBytes > 0;
        }
    }

    /** Returns the old offset of the next chunk. */
    private long scrubChunk(long start) throws IOException {
        ChunkHeader old = ChunkHeader.read(file, start);
        ByteBuffer header = old.bytes();
        long end = start + old.size();
        long metadata = start + old.metadataOffset();
        long newStart = start - removedBytes;
        List<BackLink> links = new ArrayList<>();
        long lastCheckpoint = 0;
        long unmoved = start + ChunkHeader.BYTES;
        for (long at = unmoved, size; at < end; at += size) {
            size = numbers.readAt(at);
            if (size <= 0) {
                throw new IOException("Flight Recorder wrote a bad event at byte " + at);
            }
            long type = numbers.readNext();
            long newAt = at - removedBytes;
            if (type == CHECKPOINT) {
                numbers.readNext(); // The start time.
                numbers.readNext(); // The duration.
                long linkAt = numbers.position();
                if (numbers.readNext() < 0) {
                    links.add(new BackLink(linkAt - removedBytes, lastCheckpoint - newAt));
                }
                lastCheckpoint = newAt;
                header.putLong(ChunkHeader.LAST_CHECKPOINT_AT, newAt - newStart);
            } else if (at == metadata) {
                header.putLong(ChunkHeader.METADATA_AT, newAt - newStart);
            } else if (type != METADATA && Arrays.binarySearch(allowedTypes, type) < 0) {
                move(unmoved, at);
                unmoved = at + size;
                removedBytes += size;
            }
        }
        move(unmoved, end);
        for (BackLink link : links) {
            write(file, negativeNumber(link.distance()), link.offset());
        }
        write(
                file,
                header.putLong(ChunkHeader.SIZE_AT, end - removedBytes - newStart)
                        .clear(),
                newStart);
        return end;
    }

    /** Moves these bytes towards the start of the file, by as much as has been removed. */
    private void move(long from, long to) throws IOException {
        for (long at = from; removedBytes > 0 && at < to; at += buffer.limit()) {
            if (file.read(buffer.clear().limit((int) Math.min(COPY_BYTES, to - at)), at) <= 0) {
                throw new IOException("the recording ends inside an event");
            }
            write(file, buffer.flip(), at - removedBytes);
        }
    }

    /** A negative number always takes all nine bytes, so the new one fits exactly where the old one was. */
    private static ByteBuffer negativeNumber(long value) {
        ByteBuffer bytes = ByteBuffer.allocate(NEGATIVE_NUMBER_BYTES);
        while (bytes.hasRemaining()) {
            bytes.put((byte) ((value >>> (7 * bytes.position())) | 0x80));
        }
        return bytes.flip();
    }

    static void write(FileChannel file, ByteBuffer bytes, long offset) throws IOException {
        while (bytes.hasRemaining()) {
            file.write(bytes, offset + bytes.position());
        }
    }
}
