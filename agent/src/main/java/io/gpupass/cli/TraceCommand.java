package io.gpupass.cli;

import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.analysis.trace.ChromeTrace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "trace", description = "Writes a recording as Chrome trace JSON, for Perfetto.")
final class TraceCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "RUN.jfr", description = "The recording.")
    private Path recording = Path.of("");

    @Option(
            names = {"-o", "--output"},
            converter = OutputFile.Place.class,
            paramLabel = "RUN.json",
            description = "Default: beside the recording. - is standard output.")
    private @Nullable Path output;

    TraceCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (RecordedRun run = RecordedRun.open(recording, terminal)) {
            OutputFile.write(terminal, recording, output, ".json", out -> ChromeTrace.write(run, out));
        }
        return 0;
    }
}
