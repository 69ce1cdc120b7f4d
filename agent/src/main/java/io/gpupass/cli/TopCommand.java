package io.gpupass.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "top", description = "Shows a running program's passes in a live table.")
final class TopCommand implements Callable<Integer> {
    private static final long REFRESH_MS = 1_000;
    private static final long FIRST_FRAME_WAIT_NS = 3_000_000_000L;
    private static final long RETRY_MS = 100;

    private final Terminal terminal;

    @Parameters(arity = "0..1", paramLabel = "PID", description = "Default: the one JVM in which the agent runs.")
    private @Nullable Long chosen;

    @Option(names = "--once", description = "Print one table as plain text, and exit.")
    private boolean once;

    TopCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        long pid = chosen != null ? chosen : theOne(AttachedJvm.withAgent(), terminal);
        try (Remote remote = Remote.connect(pid);
                LiveScreen live = !once && terminal.outIsLive() ? new LiveScreen() : null) {
            TopScreen screen = new TopScreen(pid, live);
            long quietUntilNanos = System.nanoTime() + FIRST_FRAME_WAIT_NS;
            for (List<BeanReading> devices = remote.read(); devices != null; devices = remote.read()) {
                // Straight after attach, the first frames are still on their way.
                if (devices.stream().noneMatch(BeanReading::hasFrames) && System.nanoTime() - quietUntilNanos < 0) {
                    Thread.sleep(RETRY_MS);
                    continue;
                }
                boolean hasReader = live != null ? live.draw(screen.lines(devices)) : print(screen.lines(devices));
                if (once || !hasReader) {
                    terminal.checkOutput();
                    return 0;
                }
                Thread.sleep(REFRESH_MS);
            }
        }
        terminal.out.println("Process " + pid + " has exited.");
        return 0;
    }

    static long theOne(Map<Long, String> jvms, Terminal terminal) throws Refusal {
        if (jvms.isEmpty()) {
            throw new Refusal("no JVM of this user runs the agent; start one with it, or use attach PID");
        }
        if (jvms.size() > 1) {
            jvms.forEach((pid, command) -> terminal.out.println(pid + " " + command));
            throw new Refusal("the agent runs in " + jvms.size() + " JVMs; choose one with top PID");
        }
        return jvms.keySet().iterator().next();
    }

    /** Returns false once nobody reads the output. */
    private boolean print(List<String> lines) {
        lines.forEach(terminal.out::println);
        terminal.out.print(once ? "" : System.lineSeparator());
        return !terminal.out.checkError();
    }
}
