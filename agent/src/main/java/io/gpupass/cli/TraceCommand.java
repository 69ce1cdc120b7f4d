package io.gpupass.cli;

import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.analysis.trace.ChromeTrace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "trace", description = "Writes a recording as Chrome trace JSON, for Perfetto.")
final class TraceCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "RUN.jfr", description = "The recording.")
    private Path recording = Path.of("");

    @Mixin
    private final OutputFile output = new OutputFile();

    TraceCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (RecordedRun run = RecordedRun.open(recording, terminal)) {
            output.write(terminal, recording, ".json", out -> ChromeTrace.write(run, out));
        }
        return 0;
    }
}
