package io.gpupass.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import jdk.jfr.EventType;

/**
 * Removes from a recording every event that is not allowed. Recordings that run together share their events, so the
 * user's own would put the environment and the command lines of child processes into our file.
 *
 * <p>Java 17 has no call that filters a file. So such an event keeps its size, and its type and fields are overwritten
 * with zeros, which leaves every offset in the file right. Type 0 is that of the metadata. Readers find the real
 * metadata through the chunk's header, and skip whatever has this type among the events.
 */
public final class Scrubber {
    /** A recording holds these and our own events, and nothing else. */
    public static final List<String> JVM_EVENTS =
            List.of("jdk.GarbageCollection", "jdk.GCPhasePause", "jdk.GCHeapSummary", "jdk.DataLoss");

    /** The type of the events that hold constants. All types above it are those of real events. */
    static final long CHECKPOINT = 1;

    private Scrubber() {}

    /** Takes the event types of the JVM that recorded. Returns true if an event was removed. */
    public static boolean scrub(Path path, List<EventType> types) throws IOException {
        List<EventType> allowed = types.stream()
                .filter(type -> type.getName().startsWith("gpupass.") || JVM_EVENTS.contains(type.getName()))
                .toList();
        long[] allowedIds =
                allowed.stream().mapToLong(EventType::getId).sorted().toArray();
        AtomicBoolean removed = new AtomicBoolean();
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            new JfrNumbers(file).forEachEvent((type, from, to) -> {
                if (type > CHECKPOINT && Arrays.binarySearch(allowedIds, type) < 0) {
                    write(file, ByteBuffer.allocate(Math.toIntExact(to - from)), from);
                    removed.set(true);
                }
            });
            if (removed.get()) {
                PooledTexts.blankUnused(file, allowed);
            }
        }
        return removed.get();
    }

    static void write(FileChannel file, ByteBuffer bytes, long offset) throws IOException {
        while (bytes.hasRemaining()) {
            file.write(bytes, offset + bytes.position());
        }
    }
}
