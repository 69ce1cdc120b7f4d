package io.gpupass.cli;

import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.analysis.summary.Summary;
import io.gpupass.analysis.summary.SummaryCsv;
import io.gpupass.analysis.summary.SummaryJson;
import io.gpupass.analysis.summary.SummaryTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "summary", description = "Prints each pass's time over a whole recording.")
final class SummaryCommand implements Callable<Integer> {
    enum Format {
        TABLE,
        JSON,
        CSV
    }

    private final Terminal terminal;

    @Parameters(paramLabel = "RUN.jfr", description = "The recording.")
    private Path recording = Path.of("");

    @Option(names = "--format", paramLabel = "table|json|csv", description = "Default: table.")
    private Format format = Format.TABLE;

    SummaryCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (RecordedRun run = RecordedRun.open(recording, terminal)) {
            List<Summary> summaries = Summary.of(run);
            terminal.endProgress();
            switch (format) {
                case TABLE -> SummaryTable.write(run, summaries, terminal.out);
                case JSON -> SummaryJson.write(summaries, terminal.out);
                case CSV -> SummaryCsv.write(summaries, terminal.out);
            }
        }
        terminal.checkOutput();
        return 0;
    }
}
