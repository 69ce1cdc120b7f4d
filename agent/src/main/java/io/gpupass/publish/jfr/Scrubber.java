package io.gpupass.publish.jfr;

import io.gpupass.support.JfrNumbers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.stream.Collectors;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;

/**
 * Recordings that run together share their events, so the user's own would put the environment into our file. This
 * zeroes the fields of such events in place, which leaves a valid file; Java 17 has no call that filters one.
 */
final class Scrubber {
    private static final Set<String> PRIVATE_EVENTS = Set.of(
            "jdk.InitialEnvironmentVariable",
            "jdk.InitialSystemProperty",
            "jdk.InitialSecurityProperty",
            "jdk.JVMInformation",
            "jdk.JavaAgent",
            "jdk.NativeAgent",
            "jdk.StringFlag",
            "jdk.SystemProcess");
    private static final int HEADER_BYTES = 68;
    private static final int CHUNK_SIZE_AT = 8;

    private Scrubber() {}

    static void scrub(Path file) throws IOException {
        Set<Long> types = FlightRecorder.getFlightRecorder().getEventTypes().stream()
                .filter(type -> PRIVATE_EVENTS.contains(type.getName()))
                .map(EventType::getId)
                .collect(Collectors.toSet());
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            for (long start = 0; start < channel.size(); ) {
                start = scrubChunk(channel, start, types);
            }
        }
    }

    /**
     * Returns the offset of the next chunk. A chunk is a header followed by events. An event is its size, its type, its
     * start time and its other fields.
     */
    private static long scrubChunk(FileChannel file, long start, Set<Long> types) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
        file.read(header, start);
        long chunkEnd = start + header.getLong(CHUNK_SIZE_AT);
        JfrNumbers numbers = new JfrNumbers(file);
        long at = start + HEADER_BYTES;
        while (at < chunkEnd) {
            long size = numbers.readAt(at);
            if (size <= 0) {
                throw new IOException("Flight Recorder wrote a bad event at byte " + at);
            }
            at += size;
            if (types.contains(numbers.readNext())) {
                numbers.readNext();
                ByteBuffer zeros = ByteBuffer.allocate(Math.toIntExact(at - numbers.position()));
                while (zeros.hasRemaining()) {
                    file.write(zeros, numbers.position() + zeros.position());
                }
            }
        }
        return at;
    }
}
