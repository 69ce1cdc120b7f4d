package io.gpupass.cli;

import io.gpupass.analysis.ChromeTrace;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.compare.EachDevice;
import io.gpupass.analysis.compare.Measure;
import io.gpupass.analysis.compare.Runs;
import io.gpupass.analysis.flame.Flame;
import io.gpupass.analysis.flame.FlameKind;
import io.gpupass.analysis.flame.FlameStacks;
import io.gpupass.analysis.page.ReportPage;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.analysis.summary.SummaryCsv;
import io.gpupass.analysis.summary.SummaryJson;
import io.gpupass.analysis.summary.SummaryTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/** The top of the command line, and the commands that read recordings. {@link Cli} adds them in the help's order. */
@Command(
        name = "gpupass",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        addMethodSubcommands = false,
        usageHelpWidth = 100,
        description = {
            "Times the GPU passes of an LWJGL program, in Vulkan or OpenGL. Run as java -jar gpupass.jar COMMAND.",
            "",
            "To find what slows a program down:",
            "  java -jar gpupass.jar run -- java -jar app.jar",
            "To time and record it only:",
            "  GPU_PASS_TIMING=1 java -javaagent:gpupass.jar=record=run.jfr -jar app.jar",
            ""
        },
        footer = "%nExit status: 0 fine, 1 compare found a regression, 2 wrong use or unreadable input.")
final class Commands {
    enum SummaryFormat {
        TABLE,
        JSON,
        CSV
    }

    enum FlameFormat {
        HTML,
        COLLAPSED
    }

    private static final String DEFAULT_THRESHOLD_PERCENT = "5";
    private static final String EACH_DEVICE = "Default: each run's device with most frames.";

    private final Terminal terminal;

    Commands(Terminal terminal) {
        this.terminal = terminal;
    }

    @Command(description = "Prints each pass's time over a whole recording.")
    void summary(
            @Parameters(paramLabel = "RUN.jfr", description = "The recording.") Path recording,
            @Option(
                            names = "--format",
                            paramLabel = "table|json|csv",
                            defaultValue = "table",
                            description = "Default: table.")
                    SummaryFormat format)
            throws IOException {
        try (RecordedRun run = RecordedRun.open(recording, terminal)) {
            List<Summary> summaries = Summary.of(run);
            terminal.endProgress();
            switch (format) {
                case TABLE -> SummaryTable.write(summaries, terminal.out);
                case JSON -> SummaryJson.write(summaries, terminal.out);
                case CSV -> SummaryCsv.write(summaries, terminal.out);
            }
        }
        terminal.checkOutput();
    }

    @Command(description = "Writes a recording as one HTML page that works offline.")
    void report(
            @Parameters(paramLabel = "RUN.jfr", description = "The recording.") Path recording,
            @Mixin OutputFile output,
            @Option(
                            names = "--base",
                            paramLabel = "BASE.jfr",
                            description = "An earlier run. The page shows each pass's change, with compare's verdict.")
                    @Nullable
                    Path basePath,
            @Option(names = "--device", paramLabel = "N", description = "Default: the device with most frames.")
                    @Nullable
                    Integer deviceNumber)
            throws IOException {
        try (RecordedRun run = RecordedRun.open(recording, terminal);
                RecordedRun base = basePath == null ? null : RecordedRun.open(basePath, terminal)) {
            RecordedDevice device = run.device(deviceNumber);
            BigDecimal threshold = new BigDecimal(DEFAULT_THRESHOLD_PERCENT);
            Runs runs = base == null ? null : new Runs(base.device(deviceNumber), device, threshold);
            output.write(terminal, recording, ".html", out -> new ReportPage(device).write(runs, out));
        }
    }

    @Command(description = "Writes a flame graph of GPU time, or of what --of names, by Java stack.")
    void flame(
            @Parameters(paramLabel = "RUN.jfr", description = "The recording.") Path recording,
            @Mixin OutputFile output,
            @Option(
                            names = "--of",
                            paramLabel = "gpu|cpu|hitches|draws|memory",
                            defaultValue = "gpu",
                            description =
                                    "gpu and draws need a run with draws=on, cpu with cpu=on, and memory with memory=on. Default: gpu.")
                    FlameKind kind,
            @Option(names = "--lines", description = "Tell the lines of a method apart.") boolean lines,
            @Option(
                            names = "--format",
                            paramLabel = "html|collapsed",
                            description = "Default: collapsed if FILE ends in .collapsed, .folded or .txt, else html.")
                    @Nullable
                    FlameFormat format,
            @Option(
                            names = "--base",
                            paramLabel = "BASE.jfr",
                            description = "An earlier run. The graph shows what grew since.")
                    @Nullable
                    Path basePath,
            @Option(names = "--device", paramLabel = "N", description = EACH_DEVICE) @Nullable Integer deviceNumber)
            throws IOException {
        Flame flame = new Flame(
                readStacks(recording, deviceNumber, kind, lines),
                basePath == null ? null : readStacks(basePath, deviceNumber, kind, lines));
        boolean collapsed =
                format == null ? output.matches("(?is).*\\.(collapsed|folded|txt)") : format == FlameFormat.COLLAPSED;
        output.write(
                terminal,
                recording,
                collapsed ? ".collapsed" : "-flame.html",
                out -> out.write(collapsed ? flame.collapsed() : flame.html()));
        flame.notes().forEach(terminal::say);
    }

    private FlameStacks readStacks(Path path, @Nullable Integer deviceNumber, FlameKind kind, boolean lines)
            throws IOException {
        try (RecordedRun run = RecordedRun.open(path, terminal)) {
            FlameStacks stacks = new FlameStacks(Summary.of(run.device(deviceNumber), frame -> {}), kind, lines);
            if (stacks.isMissing()) {
                throw run.refusal(kind.notMeasured);
            }
            return stacks;
        }
    }

    @Command(description = "Writes a recording as Chrome trace JSON, for Perfetto.")
    void trace(
            @Parameters(paramLabel = "RUN.jfr", description = "The recording.") Path recording,
            @Mixin OutputFile output)
            throws IOException {
        try (RecordedRun run = RecordedRun.open(recording, terminal)) {
            output.write(terminal, recording, ".json", out -> ChromeTrace.write(run, out));
        }
    }

    @Command(description = "Exits with 1 when a pass or the whole frame has become slower, or does more work.")
    int compare(
            @Parameters(
                            paramLabel = "BASE.jfr",
                            description = "The run before the change. Judging time takes 120 frames at least.")
                    Path basePath,
            @Parameters(paramLabel = "NEW.jfr", description = "The run after it.") Path newPath,
            @Option(
                            names = "--threshold",
                            paramLabel = "PERCENT",
                            defaultValue = DEFAULT_THRESHOLD_PERCENT,
                            description = "The increase to tolerate. Default: 5.")
                    BigDecimal threshold,
            @Option(
                            names = "--by",
                            paramLabel = "time|work|frame|memory",
                            defaultValue = "time",
                            description =
                                    "work judges counts of passes, calls and shader invocations, which need no GPU."
                                            + " frame judges the frame rate, its 1%% low and hitches."
                                            + " memory judges the peak of GPU memory and its growth a frame. Default: time.")
                    Measure measure,
            @Option(names = "--device", paramLabel = "N", description = "Default: every device.") @Nullable
                    Integer deviceNumber)
            throws IOException {
        try (RecordedRun base = RecordedRun.open(basePath, terminal);
                RecordedRun next = RecordedRun.open(newPath, terminal)) {
            EachDevice comparison = new EachDevice(measure, base, next, deviceNumber, threshold);
            terminal.endProgress();
            comparison.warnings.forEach(warning -> terminal.say("Warning: " + warning + "."));
            comparison.write(terminal.out);
            terminal.checkOutput();
            return comparison.hasRegression() ? Cli.REGRESSION : 0;
        }
    }
}
