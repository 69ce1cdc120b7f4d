package io.gpupass.analysis.read;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;

/** A file that cannot be used. The message is for the user: the file's name and the cause. */
public final class BadRecording extends IOException {
    private static final long serialVersionUID = 1;

    public BadRecording(Path file, String cause) {
        super(file + ": " + cause);
    }

    static BadRecording damaged(Path file, Throwable failure) {
        return damaged(
                file,
                Objects.requireNonNullElse(
                        failure.getMessage(), failure.getClass().getSimpleName()));
    }

    static BadRecording damaged(Path file, String detail) {
        return new BadRecording(file, "the recording is damaged (" + detail + ")");
    }
}
