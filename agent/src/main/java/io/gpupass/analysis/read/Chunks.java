package io.gpupass.analysis.read;

import io.gpupass.recording.ChunkHeader;
import io.gpupass.recording.JfrNumbers;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A recording that is safe to give to the JDK's parser. That parser names no cause for a bad file, and waits for ever
 * for the end of a chunk whose JVM was killed. The chunks are therefore checked first, and what a crash left behind is
 * repaired in a copy.
 */
public record Chunks(Path file, boolean recovered) implements Closeable {
    private static final int MAGIC = 0x464C5200;
    private static final int NEWEST_MAJOR_VERSION = 2;

    /** The header is kept, because a JVM that still runs rewrites it with each flush. */
    private record Chunk(Path file, long start, long size, ChunkHeader header) {}

    /** Takes a recording, or the folder in which Flight Recorder kept the chunks of a JVM that died. */
    public static Chunks open(Path path) throws BadRecording {
        try {
            List<Chunk> chunks = new ArrayList<>();
            boolean folder = Files.isDirectory(path);
            boolean whole = !folder;
            for (Path file : folder ? chunkFiles(path) : List.of(path)) {
                whole &= list(file, chunks);
            }
            if (chunks.isEmpty()) {
                throw new BadRecording(path, "its JVM died before Flight Recorder had written anything");
            }
            return whole ? new Chunks(path, false) : repair(chunks);
        } catch (BadRecording e) {
            throw e;
        } catch (NoSuchFileException e) {
            throw new BadRecording(path, "no such file");
        } catch (AccessDeniedException e) {
            throw new BadRecording(path, "permission denied");
        } catch (IOException e) {
            throw new BadRecording(path, "cannot be read (" + e.getMessage() + ")");
        }
    }

    private static List<Path> chunkFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> chunks = files.filter(
                            file -> file.getFileName().toString().matches("\\d{4}(_\\d+){5,6}\\.jfr"))
                    .filter(file -> file.toFile().length() > 0)
                    .sorted()
                    .toList();
            if (chunks.isEmpty()) {
                throw new BadRecording(folder, "a folder, and not one that Flight Recorder left behind");
            }
            return chunks;
        }
    }

    /** Adds the file's chunks to the list. Returns true if all of them are finished. */
    private static boolean list(Path file, List<Chunk> chunks) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new BadRecording(file, "not a regular file; a recording is read twice, so it cannot be piped in");
        }
        try (FileChannel in = FileChannel.open(file)) {
            if (in.size() == 0) {
                throw new BadRecording(file, "the file is empty");
            }
            JfrNumbers numbers = new JfrNumbers(in);
            long start = 0;
            ChunkHeader previous = null;
            while (start < in.size()) {
                ChunkHeader header = header(file, in, start);
                long size = header.size();
                boolean finished = header.bytes().get(ChunkHeader.STATE_AT) == 0;
                if (!finished && header.metadataOffset() == 0) {
                    return false;
                }
                if (size < ChunkHeader.BYTES || header.metadataOffset() <= 0 || header.metadataOffset() >= size) {
                    throw BadRecording.damaged(file, "a bad chunk header at byte " + start);
                }
                if (size > in.size() - start) {
                    throw truncated(file, in.size());
                }
                checkEvents(file, numbers, start + ChunkHeader.BYTES, start + size);
                if (previous != null && !header.follows(previous)) {
                    throw new BadRecording(
                            file,
                            "several runs are joined in it, and the second begins at byte " + start
                                    + "; give each run a file of its own");
                }
                previous = header;
                chunks.add(new Chunk(file, start, size, header));
                if (!finished) {
                    // Whatever follows its last flush is incomplete.
                    return false;
                }
                start += size;
            }
            return true;
        }
    }

    /** Each event begins with its size, and a negative size sends the JDK's parser round in circles. */
    private static void checkEvents(Path file, JfrNumbers numbers, long start, long end) throws IOException {
        for (long at = start, size; at < end; at += size) {
            size = numbers.readAt(at);
            if (size <= 0 || size > end - at) {
                throw BadRecording.damaged(file, "a bad event at byte " + at);
            }
        }
    }

    private static ChunkHeader header(Path file, FileChannel in, long start) throws IOException {
        ChunkHeader header = ChunkHeader.read(in, start);
        if (header.bytes().getInt(0) != MAGIC) {
            throw start == 0
                    ? new BadRecording(file, "not a Flight Recorder file")
                    : BadRecording.damaged(file, "no chunk begins at byte " + start);
        }
        if (header.bytes().hasRemaining()) {
            throw truncated(file, in.size());
        }
        if (header.bytes().getShort(ChunkHeader.MAJOR_VERSION_AT) > NEWEST_MAJOR_VERSION) {
            throw new BadRecording(file, "its Flight Recorder format is newer than this gpupass reads");
        }
        return header;
    }

    private static BadRecording truncated(Path file, long size) {
        return new BadRecording(
                file, "the file is truncated: it ends inside a chunk, after " + Printed.count(size) + " bytes");
    }

    private static Chunks repair(List<Chunk> chunks) throws IOException {
        Path copy = Files.createTempFile("gpupass", ".jfr");
        copy.toFile().deleteOnExit();
        try (FileChannel out = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            for (Chunk chunk : chunks) {
                long start = out.position();
                try (FileChannel in = FileChannel.open(chunk.file())) {
                    for (long done = 0; done < chunk.size() && chunk.start() + done < in.size(); ) {
                        done += in.transferTo(chunk.start() + done, chunk.size() - done, out);
                    }
                }
                ByteBuffer header = chunk.header().bytes();
                out.write(header.put(ChunkHeader.STATE_AT, (byte) 0).clear(), start);
            }
        }
        return new Chunks(copy, true);
    }

    @Override
    public void close() throws IOException {
        if (recovered) {
            Files.deleteIfExists(file);
        }
    }
}
