package io.gpupass.recording;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.ThreadLocalRandom;

/** A file that is replaced whole or not at all: the new content goes to a temporary file, the draft, first. */
public record Destination(Path file) {
    /** Fills the empty file that will take the destination's place. */
    public interface Content {
        void writeTo(Path draft) throws IOException;
    }

    /** A link is followed, not replaced. */
    public static Destination of(Path path) throws IOException {
        if (!Files.exists(path)) {
            return new Destination(path.toAbsolutePath());
        }
        if (!Files.isRegularFile(path)) {
            throw new IOException(Files.isDirectory(path) ? "it is a folder" : "it is not a regular file");
        }
        if (!Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
        return new Destination(path.toRealPath());
    }

    /** Throws what writing the file would throw, and changes nothing. */
    public void probe() throws IOException {
        Files.delete(createDraft());
    }

    /** Returns a complete file beside the destination, which the caller must rename. */
    public Path draft(Content content) throws IOException {
        Path draft = createDraft();
        try {
            content.writeTo(draft);
            return draft;
        } catch (IOException | RuntimeException | Error failure) {
            Files.deleteIfExists(draft);
            throw failure;
        }
    }

    public void replace(Content content) throws IOException {
        Path draft = draft(content);
        try {
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** {@code Files.createTempFile} is not used, because only its owner could read the result. */
    private Path createDraft() throws IOException {
        String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
        return Files.createFile(file.resolveSibling(".gpupass-" + unique + ".tmp"));
    }

    /** Returns why a write failed, without the temporary file's name. */
    public static String reason(Exception failure) {
        if (failure instanceof NoSuchFileException) {
            return "its folder does not exist";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        String reason = failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
        return reason != null ? reason : failure.toString();
    }
}
