package io.gpupass.cli;

import io.gpupass.analysis.compare.Comparison;
import io.gpupass.analysis.compare.TimeComparison;
import io.gpupass.analysis.compare.WorkComparison;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
        name = "compare",
        description = "Exits with 1 when a pass or the whole frame has become slower, or does more work.")
final class CompareCommand implements Callable<Integer> {
    enum JudgedBy {
        TIME,
        WORK
    }

    static final BigDecimal DEFAULT_THRESHOLD_PERCENT = BigDecimal.valueOf(5);

    private final Terminal terminal;

    @Parameters(
            index = "0",
            paramLabel = "BASE.jfr",
            description = "The run before the change. Judging time takes 120 frames at least.")
    private Path basePath = Path.of("");

    @Parameters(index = "1", paramLabel = "NEW.jfr", description = "The run after it.")
    private Path newPath = Path.of("");

    @Option(
            names = "--threshold",
            paramLabel = "PERCENT",
            converter = Percent.class,
            description = "The increase to tolerate. Default: 5.")
    private BigDecimal threshold = DEFAULT_THRESHOLD_PERCENT;

    @Option(
            names = "--by",
            paramLabel = "time|work",
            description =
                    "work judges counts of passes, workgroups and shader invocations, which need no GPU. Default: time.")
    private JudgedBy measure = JudgedBy.TIME;

    @Option(names = "--device", paramLabel = "N", description = "Default: each run's device with most frames.")
    private @Nullable Integer deviceNumber;

    CompareCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (RecordedRun base = RecordedRun.open(basePath, terminal);
                RecordedRun next = RecordedRun.open(newPath, terminal)) {
            RecordedDevice baseDevice = base.device(deviceNumber);
            RecordedDevice nextDevice = next.device(deviceNumber);
            Comparison comparison = switch (measure) {
                case TIME -> TimeComparison.of(base, baseDevice, next, nextDevice, threshold);
                case WORK -> WorkComparison.of(base, baseDevice, next, nextDevice, threshold);
            };
            terminal.endProgress();
            comparison.warnings().forEach(warning -> terminal.say("Warning: " + warning + "."));
            comparison.write(terminal.out);
            terminal.checkOutput();
            return comparison.hasRegression() ? Cli.REGRESSION : 0;
        }
    }

    /**
     * Accepts {@code 5}, {@code 5%}, {@code 2.5}, {@code 2,5 %}. {@code 1,000} could be one or a thousand, and is
     * refused.
     */
    static final class Percent implements ITypeConverter<BigDecimal> {
        private static final Pattern FORM =
                Pattern.compile("[\\s\"']*\\+?(\\d{1,6}(?:\\.\\d{0,9}|,\\d{1,2})?|[.,]\\d{1,9})\\s*%?[\\s\"']*");

        @Override
        public BigDecimal convert(String text) {
            Matcher number = FORM.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC));
            if (!number.matches()) {
                throw new TypeConversionException(
                        "'" + text + "' is not a percentage from 0 to 999999, such as 5, 5% or 2.5");
            }
            return new BigDecimal(number.group(1).replace(',', '.'));
        }
    }
}
