package io.gpupass.publish.log;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Keeps the agent's lines from filling a pipe that nobody reads, which would block the host's next write to it. Only
 * Linux tells the writer of a pipe how many bytes wait in it. Elsewhere, and for a socket, nothing is held back.
 */
@SuppressWarnings("ImmutableEnumChecker") // The stream is only asked for a count.
enum StandardStream {
    OUT(FileDescriptor.out, "/dev/fd/1"),
    ERR(FileDescriptor.err, "/dev/fd/2");

    /** This leaves the host three quarters of a Linux pipe. */
    private static final int MAX_UNREAD_BYTES = 16 << 10;

    private static final long POLL_NS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final int S_IFMT = 0xF000;
    private static final int S_IFIFO = 0x1000;

    private final boolean isPipe;

    /** It is never closed, because that would close the host's stream. */
    private final FileInputStream unread;

    StandardStream(FileDescriptor descriptor, String path) {
        unread = new FileInputStream(descriptor);
        isPipe = isPipe(Path.of(path));
    }

    /** Only a pipe may be asked: a file that was opened with {@code 2>>} answers with its length. */
    private static boolean isPipe(Path stream) {
        try {
            return ((Integer) Files.getAttribute(stream, "unix:mode") & S_IFMT) == S_IFIFO;
        } catch (IOException | UnsupportedOperationException cannotTell) {
            return false;
        }
    }

    boolean isBackedUp() {
        try {
            return isPipe && unread.available() >= MAX_UNREAD_BYTES;
        } catch (IOException closed) {
            return false;
        }
    }

    /** Waits, for ever if need be, and without the lock of the host's {@code PrintStream}. */
    void awaitReader() {
        while (isBackedUp()) {
            // A stray interrupt would make parking spin.
            Thread.interrupted();
            LockSupport.parkNanos(POLL_NS);
        }
    }
}
