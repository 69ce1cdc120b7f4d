package io.gpupass.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks Linux about another process, without disturbing that process. */
record LinuxProcess(long pid) {
    private static final long SIGQUIT_BIT = 1L << 2;

    static boolean isSupported() {
        return Files.exists(Path.of("/proc/self/maps"));
    }

    /** Attaching sends SIGQUIT unless the JVM already listens, and that signal kills one that does not yet catch it. */
    void requireAttachable() throws Refusal {
        // The id of one of a JVM's threads, which tools such as htop also show, is not that of its group.
        if (!status("Tgid").equals(Long.toString(pid)) || !read("maps").contains("/libjvm.so")) {
            throw new Refusal(pid, "not a JVM");
        }
        boolean catchesIt = (Long.parseUnsignedLong(status("SigCgt"), 16) & SIGQUIT_BIT) != 0;
        if (!catchesIt && !Files.exists(file("root/tmp/.java_pid" + pid))) {
            throw new Refusal(pid, "its JVM is still starting, or forbids attaching");
        }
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

    private String status(String key) throws Refusal {
        Matcher line = Pattern.compile("(?m)^" + key + ":\\s*(\\w+)").matcher(read("status"));
        return line.find() ? line.group(1) : "0";
    }

    private String read(String name) throws Refusal {
        try {
            return Files.readString(file(name), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new Refusal(
                    pid, e instanceof AccessDeniedException ? "it belongs to another user" : "no such process");
        }
    }

    private Path file(String name) {
        return Path.of("/proc", Long.toString(pid), name);
    }
}
