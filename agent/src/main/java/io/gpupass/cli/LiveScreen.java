package io.gpupass.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jline.terminal.Terminal.SignalHandler;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.jline.utils.AttributedString;

/** The terminal that {@code top} redraws. JLine finds its size, and makes a Windows console obey escape sequences. */
final class LiveScreen implements Closeable {
    private static final int DEFAULT_COLUMNS = 80;
    private static final int DEFAULT_ROWS = 24;

    private final org.jline.terminal.Terminal screen;

    LiveScreen() throws IOException {
        // TerminalBuilder would insist that standard input is a terminal too. No key is read here, so the terminal's
        // modes stay as they are and Ctrl-C ends the JVM.
        screen = provider()
                .sysTerminal(
                        "top",
                        /* type= */ null,
                        /* ansiPassThrough= */ false,
                        UTF_8,
                        UTF_8,
                        UTF_8,
                        /* nativeSignals= */ false,
                        SignalHandler.SIG_DFL,
                        /* paused= */ true,
                        SystemStream.Output);
        screen.writer().print("\033[2J");
    }

    static boolean isTerminal(SystemStream stream) {
        try {
            return !"dumb".equals(System.getenv("TERM")) && provider().isSystemStream(stream);
        } catch (IOException noNativeLibrary) {
            return false;
        }
    }

    private static TerminalProvider provider() throws IOException {
        return TerminalProvider.load(TerminalBuilder.PROP_PROVIDER_JNI);
    }

    int columns() {
        int columns = screen.getSize().getColumns();
        return columns > 0 ? columns : DEFAULT_COLUMNS;
    }

    int rows() {
        int rows = screen.getSize().getRows();
        return rows > 0 ? rows : DEFAULT_ROWS;
    }

    /**
     * Returns false if the terminal has gone. Line wrapping is switched off and on again within the one write, so
     * Ctrl-C leaves nothing to restore.
     */
    boolean draw(List<String> lines) {
        int columns = columns();
        List<String> cut = lines.stream().map(line -> cutTo(columns, line)).toList();
        screen.writer().print("\033[?7l\033[H\033[2K" + String.join("\r\n\033[2K", cut) + "\r\n\033[J\033[?7h");
        return !screen.writer().checkError();
    }

    /** Left to itself, a terminal puts a long line's last character in its last cell, so that 86.2ms reads 86s. */
    static String cutTo(int columns, String line) {
        AttributedString text = AttributedString.fromAnsi(line);
        return text.columnLength() <= columns
                ? line
                : text.columnSubSequence(0, columns - 1).toAnsi() + "\u2026";
    }

    @Override
    public void close() throws IOException {
        screen.close();
    }
}
