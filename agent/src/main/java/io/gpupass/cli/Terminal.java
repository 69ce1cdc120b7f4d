package io.gpupass.cli;

import io.gpupass.analysis.Progress;
import io.gpupass.analysis.Text;
import java.io.Console;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Standard output and error, and whether a person is looking at them. */
final class Terminal implements Progress {
    private static final long QUIET_NS = 700_000_000;
    private static final long REDRAW_NS = 200_000_000;

    record Size(int rows, int columns) {}

    final PrintWriter out;
    final PrintWriter err;
    final boolean outIsLive;
    private final boolean errIsLive;
    private long nextDrawNanos = System.nanoTime() + QUIET_NS;
    private int shownChars;

    Terminal(PrintWriter out, PrintWriter err, boolean outIsLive, boolean errIsLive) {
        this.out = out;
        this.err = err;
        this.outIsLive = outIsLive;
        this.errIsLive = errIsLive;
    }

    static Terminal ofProcess() {
        boolean outIsLive = isTerminal(1);
        return new Terminal(
                writer(FileDescriptor.out, outIsLive),
                writer(FileDescriptor.err, isTerminal(2)),
                outIsLive,
                isTerminal(2));
    }

    /** UTF-8, whatever the locale says, but for a Windows console. */
    private static PrintWriter writer(FileDescriptor stream, boolean live) {
        Console console = live && File.separatorChar == '\\' ? System.console() : null;
        Charset charset = console != null ? console.charset() : StandardCharsets.UTF_8;
        return new PrintWriter(new FileOutputStream(stream), true, charset);
    }

    private static boolean isTerminal(int descriptor) {
        if ("dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        String target = target(descriptor);
        return target.isEmpty() ? consoleIsTerminal() : target.matches("/dev/(pts/|tty).*");
    }

    private static String target(int descriptor) {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
        } catch (IOException notLinux) {
            return "";
        }
    }

    /** Java 22 to 24 have a console even in a pipe, and a method to tell. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean consoleIsTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException before22) {
            return true;
        }
    }

    Size size() throws InterruptedException {
        try {
            Process stty = new ProcessBuilder("stty", "size")
                    .redirectInput(new File("/dev/tty"))
                    .redirectErrorStream(true)
                    .start();
            String answer = new String(stty.getInputStream().readAllBytes(), StandardCharsets.US_ASCII);
            Matcher size =
                    Pattern.compile("([1-9]\\d{0,3}) ([1-9]\\d{0,3})\\s*").matcher(answer);
            if (stty.waitFor() == 0 && size.matches()) {
                return new Size(Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)));
            }
        } catch (IOException noStty) {
            // Windows.
        }
        return new Size(24, 80);
    }

    @Override
    public void read(long frames, long total) {
        if (errIsLive && System.nanoTime() - nextDrawNanos >= 0) {
            nextDrawNanos = System.nanoTime() + REDRAW_NS;
            endProgress();
            String text = total == 0
                    ? "Counting frames: " + Text.count(frames)
                    : "Reading " + Text.count(total) + " frames: " + 100 * frames / total + "%";
            shownChars = text.length();
            err.append(text).flush();
        }
    }

    void endProgress() {
        if (shownChars > 0) {
            err.append('\r').append(" ".repeat(shownChars)).append('\r').flush();
            shownChars = 0;
        }
    }

    /** A full disk must not pass for a whole result. A pipe whose reader has seen enough is no failure. */
    void checkOutput() throws Refusal {
        if (out.checkError() && !target(1).startsWith("pipe:")) {
            throw new Refusal("standard output cannot be written");
        }
    }

    /** A line on standard error. */
    void say(String message) {
        endProgress();
        err.println(message);
    }
}
