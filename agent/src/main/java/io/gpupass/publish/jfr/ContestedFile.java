package io.gpupass.publish.jfr;

import io.gpupass.recording.Destination;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The file of {@code record=}, which other processes may write too. A finished recording is never lost: if it cannot
 * replace the file, or if another process has written that since this one started, it gets another name.
 */
final class ContestedFile {
    private static final String TAKEN = "another process has written that file since this one started";

    /** The other name that a recording got, and why. */
    record Diversion(Path file, String cause) {}

    /** These change whenever a file is written or replaced. */
    private record FileVersion(@Nullable Object key, FileTime modified, long size) {
        /** A time in the future says only that the file server's clock differs from ours. */
        boolean wasWrittenSince(Instant since) {
            return modified.toInstant().isAfter(since) && !modified.toInstant().isAfter(Instant.now());
        }
    }

    private final Destination destination;
    private final Path file;
    private final Path lock;
    private final @Nullable FileVersion atStart;

    /** Throws what writing the file would throw. {@code started} is when the agent started, which may be long ago. */
    ContestedFile(Path path, Instant started) throws IOException {
        destination = Destination.of(path);
        file = destination.file();
        FileVersion found = version();
        atStart = found != null && found.wasWrittenSince(started) ? null : found;
        destination.probe();
        lock = file.resolveSibling(".gpupass-"
                + Integer.toHexString(String.valueOf(file.getFileName()).hashCode()) + ".lock");
        // The lock is held for one rename, so one that exists now was left by a process that was killed.
        lock.toFile().delete();
    }

    /** Returns null if the content has taken the file's place. */
    @Nullable
    Diversion write(Destination.Content content) throws IOException {
        Path draft = destination.draft(content);
        try {
            replaceWith(draft);
            return null;
        } catch (IOException refused) {
            return new Diversion(keep(draft), Destination.reason(refused));
        }
    }

    /** Without the lock, two processes that exit together would both find the file unchanged. */
    private void replaceWith(Path draft) throws IOException {
        if (!createNew(lock)) {
            throw new IOException(TAKEN);
        }
        try {
            FileVersion now = version();
            if (now != null && !now.equals(atStart)) {
                throw new IOException(TAKEN);
            }
            if (now != null && !Files.isWritable(file)) {
                throw new IOException("permission denied");
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            lock.toFile().delete();
        }
    }

    /**
     * Names the draft {@code run-PID.jfr}. Processes in different containers may have one id, so a count can follow.
     */
    private Path keep(Path draft) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        String stem = name.substring(0, dot) + "-" + ProcessHandle.current().pid();
        try {
            Path other = file.resolveSibling(stem + name.substring(dot));
            for (int count = 2; !createNew(other); count++) {
                other = file.resolveSibling(stem + "-" + count + name.substring(dot));
            }
            return Files.move(draft, other, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException refusedToo) {
            return draft;
        }
    }

    private static boolean createNew(Path path) throws IOException {
        try {
            Files.createFile(path);
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }

    private @Nullable FileVersion version() throws IOException {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return now.isDirectory() ? null : new FileVersion(now.fileKey(), now.lastModifiedTime(), now.size());
        } catch (NoSuchFileException absent) {
            return null;
        }
    }
}
