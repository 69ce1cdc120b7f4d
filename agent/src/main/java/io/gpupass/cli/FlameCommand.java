package io.gpupass.cli;

import io.gpupass.analysis.flame.Flame;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.analysis.summary.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "flame", description = "Writes a flame graph of GPU time by pass, Java stack, tag and pipeline.")
final class FlameCommand implements Callable<Integer> {
    private enum FlameFormat {
        HTML,
        COLLAPSED
    }

    private final Terminal terminal;

    @Parameters(paramLabel = "RUN.jfr", description = "The recording, made with draws=on.")
    private Path recording = Path.of("");

    @Mixin
    private final OutputFile output = new OutputFile();

    @Option(
            names = "--format",
            paramLabel = "html|collapsed",
            description = "Default: collapsed if FILE ends in .collapsed, .folded or .txt, else html.")
    private @Nullable FlameFormat format;

    @Option(names = "--base", paramLabel = "BASE.jfr", description = "An earlier run. The graph shows what grew since.")
    private @Nullable Path basePath;

    @Option(names = "--device", paramLabel = "N", description = "Default: each run's device with most frames.")
    private @Nullable Integer deviceNumber;

    FlameCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Flame flame = read(recording);
        Flame base = basePath == null ? null : read(basePath);
        boolean collapsed =
                format == null ? output.matches("(?is).*\\.(collapsed|folded|txt)") : format == FlameFormat.COLLAPSED;
        output.write(
                terminal,
                recording,
                collapsed ? ".collapsed" : "-flame.html",
                out -> out.write(collapsed ? flame.collapsed(base) : flame.html(base)));
        flame.notes(base).forEach(terminal::say);
        return 0;
    }

    private Flame read(Path path) throws IOException {
        try (RecordedRun run = RecordedRun.open(path, terminal)) {
            return new Flame(run, Summary.of(run, run.device(deviceNumber), (device, frame) -> {}));
        }
    }
}
