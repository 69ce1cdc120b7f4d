package io.gpupass.publish.jfr;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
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

    private final DataInputStream in;
    private long position;

    private Scrubber(DataInputStream in) {
        this.in = in;
    }

    static void scrub(Path file) throws IOException {
        Set<Long> types = FlightRecorder.getFlightRecorder().getEventTypes().stream()
                .filter(type -> PRIVATE_EVENTS.contains(type.getName()))
                .map(EventType::getId)
                .collect(Collectors.toSet());
        try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE);
                DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            Scrubber scrubber = new Scrubber(in);
            while (scrubber.position < out.size()) {
                scrubber.scrubChunk(types, out);
            }
        }
    }

    /** A chunk is a header and events. An event is its size, its type, its start time and its other fields. */
    private void scrubChunk(Set<Long> types, FileChannel out) throws IOException {
        long chunkEnd = position + ByteBuffer.wrap(in.readNBytes(HEADER_BYTES)).getLong(CHUNK_SIZE_AT);
        position += HEADER_BYTES;
        while (position < chunkEnd) {
            long eventEnd = position + readNumber();
            if (types.contains(readNumber())) {
                readNumber();
                ByteBuffer zeros = ByteBuffer.allocate(Math.toIntExact(eventEnd - position));
                while (zeros.hasRemaining()) {
                    out.write(zeros, position + zeros.position());
                }
            }
            in.skipNBytes(eventEnd - position);
            position = eventEnd;
        }
    }

    /** Seven bits to a byte, lowest first; a ninth byte has eight. */
    private long readNumber() throws IOException {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            long next = in.readUnsignedByte();
            position++;
            if (shift == 56 || next < 0x80) {
                return value | (next << shift);
            }
            value |= (next & 0x7F) << shift;
        }
    }
}
