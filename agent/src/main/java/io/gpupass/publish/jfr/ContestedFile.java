package io.gpupass.publish.jfr;

import io.gpupass.recording.Destination;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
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

    private final Destination destination;
    private final Path file;
    private final Path lock;

    /** When the file that may be replaced was written, or 0 if there is no such file. */
    private final long replaceableMillis;

    /** Throws what writing the file would throw. {@code started} is when the agent started, which may be long ago. */
    ContestedFile(Path path, Instant started) throws IOException {
        destination = Destination.of(path);
        file = destination.file();
        long found = writtenMillis();
        // A time in the future says only that the file server's clock differs from ours.
        replaceableMillis = found > started.toEpochMilli() && found <= System.currentTimeMillis() ? 0 : found;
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
            long now = writtenMillis();
            if (now != 0 && now != replaceableMillis) {
                throw new IOException(TAKEN);
            }
            if (now != 0 && !Files.isWritable(file)) {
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

    /** Returns 0 if there is no file. */
    private long writtenMillis() {
        return Files.isRegularFile(file) ? file.toFile().lastModified() : 0;
    }
}
