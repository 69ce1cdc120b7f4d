package io.gpupass.cli;

import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.ReadProgress;
import java.io.Console;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Predicate;
import org.jline.terminal.spi.SystemStream;

/** Standard output and error, and whether a person is looking at them. */
final class Terminal implements ReadProgress {
    private static final long QUIET_NS = 700_000_000;
    private static final long REDRAW_NS = 200_000_000;

    final PrintWriter out;
    final PrintWriter err;
    private final Predicate<SystemStream> isLive;
    private long nextDrawNanos = System.nanoTime() + QUIET_NS;
    private int shownChars;

    /** @param isLive says whether a stream is a terminal; it is asked only when the answer matters */
    Terminal(PrintWriter out, PrintWriter err, Predicate<SystemStream> isLive) {
        this.out = out;
        this.err = err;
        this.isLive = isLive;
    }

    static Terminal ofProcess() {
        return new Terminal(
                writer(FileDescriptor.out, SystemStream.Output),
                writer(FileDescriptor.err, SystemStream.Error),
                LiveScreen::isTerminal);
    }

    /** Writes UTF-8 whatever the locale says. Only a Windows console gets its own code page. */
    private static PrintWriter writer(FileDescriptor descriptor, SystemStream stream) {
        Console console = File.separatorChar == '\\' && LiveScreen.isTerminal(stream) ? System.console() : null;
        Charset charset = console != null ? console.charset() : StandardCharsets.UTF_8;
        return new PrintWriter(new FileOutputStream(descriptor), true, charset);
    }

    boolean outIsLive() {
        return isLive.test(SystemStream.Output);
    }

    @Override
    public void read(long frames, long total) {
        if (System.nanoTime() - nextDrawNanos < 0) {
            return;
        }
        nextDrawNanos = System.nanoTime() + REDRAW_NS;
        if (isLive.test(SystemStream.Error)) {
            endProgress();
            String text = total == 0
                    ? "Counting frames: " + Printed.count(frames)
                    : "Reading " + Printed.count(total) + " frames: " + 100 * frames / total + "%";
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

    /** Fails if the output was cut short, as on a full disk. A pipe that its reader has closed is no failure. */
    void checkOutput() throws Refusal {
        if (out.checkError() && !outIsPipe()) {
            throw new Refusal("standard output cannot be written");
        }
    }

    /** A pipe has no position, while a file has one. */
    private static boolean outIsPipe() {
        try {
            return new FileOutputStream(FileDescriptor.out).getChannel().position() < 0;
        } catch (IOException notSeekable) {
            return true;
        }
    }

    /** Prints a line on standard error. */
    void say(String message) {
        endProgress();
        err.println(message);
    }
}
