package io.gpupass.cli;

import io.gpupass.analysis.compare.TimeComparison;
import io.gpupass.analysis.page.PageBase;
import io.gpupass.analysis.page.ReportPage;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Writes a recording as one HTML page that works offline.")
final class ReportCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "RUN.jfr", description = "The recording.")
    private Path recording = Path.of("");

    @Mixin
    private final OutputFile output = new OutputFile();

    @Option(
            names = "--base",
            paramLabel = "BASE.jfr",
            description = "An earlier run. The page shows each pass's change, with compare's verdict.")
    private @Nullable Path basePath;

    @Option(names = "--device", paramLabel = "N", description = "Default: the device with most frames.")
    private @Nullable Integer deviceNumber;

    ReportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (RecordedRun run = RecordedRun.open(recording, terminal)) {
            RecordedDevice device = run.device(deviceNumber);
            PageBase base = basePath == null ? null : compare(basePath, run, device);
            output.write(terminal, recording, ".html", out -> ReportPage.write(run, device, base, out));
        }
        return 0;
    }

    private PageBase compare(Path path, RecordedRun run, RecordedDevice device) throws IOException {
        try (RecordedRun base = RecordedRun.open(path, terminal)) {
            return new PageBase(
                    String.valueOf(path.getFileName()),
                    TimeComparison.of(
                            base, base.device(deviceNumber), run, device, CompareCommand.DEFAULT_THRESHOLD_PERCENT));
        }
    }
}
