package io.gpupass.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Asks Linux about another process, without disturbing that process. */
record LinuxProcess(long pid) {
    private static final long SIGQUIT_BIT = 1L << 2;

    static boolean isSupported() {
        return Files.exists(Path.of("/proc/self/maps"));
    }

    /** Returns false for the id of one of a JVM's threads, which tools such as htop also show. */
    boolean isJvm() throws IOException {
        return status("Tgid").equals(Long.toString(pid)) && read("maps").contains("/libjvm.so");
    }

    /** Attaching sends SIGQUIT unless the JVM already listens, and that signal kills one that does not yet catch it. */
    boolean survivesAttach() throws IOException {
        return (Long.parseUnsignedLong(status("SigCgt"), 16) & SIGQUIT_BIT) != 0
                || Files.exists(file("root/tmp/.java_pid" + pid));
    }

    boolean hasThread(String name) {
        try (Stream<Path> threads = Files.list(file("task"))) {
            return threads.anyMatch(thread -> name.equals(threadName(thread)));
        } catch (IOException | UncheckedIOException exited) {
            return false;
        }
    }

    private static String threadName(Path thread) {
        try {
            return Files.readString(thread.resolve("comm"), StandardCharsets.ISO_8859_1)
                    .strip();
        } catch (IOException ended) {
            return "";
        }
    }

    private String status(String key) throws IOException {
        return read("status")
                .lines()
                .filter(line -> line.startsWith(key + ":"))
                .map(line -> line.substring(key.length() + 1).strip())
                .findFirst()
                .orElse("0");
    }

    private String read(String name) throws IOException {
        return Files.readString(file(name), StandardCharsets.ISO_8859_1);
    }

    private Path file(String name) {
        return Path.of("/proc", Long.toString(pid), name);
    }
}
