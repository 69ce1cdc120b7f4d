package io.gpupass.bench.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The benchmark's command line. */
@Command(
        name = "bench",
        sortOptions = false,
        description = "Measures the agent against hand-written timestamps, and prints Markdown.",
        footer = "%nExit status: 0 all was measured, 1 a row does not count or the soak found growth, 2 wrong use.")
public final class Main implements Callable<Integer> {
    @Parameters(paramLabel = "SECTION", description = "Of ${COMPLETION-CANDIDATES}. By default, all but the soak.")
    private List<Section> sections = new ArrayList<>();

    @Option(names = "--agent", paramLabel = "JAR", description = "The agent (${DEFAULT-VALUE}).")
    private Path agent = Path.of("agent", "target", "gpupass.jar");

    @Mixin
    private Choices choices = new Choices();

    @Option(names = "--jvm", paramLabel = "OPTION", description = "For every measured JVM: --jvm=-Xmx1g.")
    private List<String> jvmOptions = new ArrayList<>();

    @Option(names = "--logs", paramLabel = "FOLDER", description = "Where to put the folder of the JVMs' logs.")
    private Path logs = Path.of(System.getProperty("java.io.tmpdir"));

    @SuppressWarnings("UnusedVariable") // Picocli prints the help.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Prints this.")
    private boolean help;

    public static void main(String[] args) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Row.class, explained(Row::parse))
                .registerConverter(Variant.class, explained(Variant::parse))
                .registerConverter(Integer.class, explained(Main::positive))
                .execute(args));
    }

    @Override
    public Integer call() throws IOException {
        if (!Files.isRegularFile(agent)) {
            System.err.println("bench: there is no agent at " + agent + "; build it, or name it with --agent");
            return 2;
        }
        Path folder = Files.createTempDirectory(Files.createDirectories(logs), "gpupass-bench-");
        Launcher launcher = new Launcher(agent, jvmOptions, folder);
        Report report = new Report(System.out);
        try (Jvm probe = new Jvm(launcher, "device", Variant.BARE, List.of(), List.of())) {
            report.text(probe.ask(Requests.open(false)) + "; Java " + Runtime.version() + "; "
                    + Runtime.getRuntime().availableProcessors() + " cores. Logs: " + folder);
            probe.finish();
        } catch (BenchException e) {
            report.failure(String.valueOf(e.getMessage()));
            return 1;
        }
        report.text("A figure is the median of the rounds, with its 95% confidence interval.");
        Bench bench = new Bench(choices, launcher, new Tournament(launcher), report);
        for (Section section : sections.isEmpty() ? EnumSet.complementOf(EnumSet.of(Section.SOAK)) : sections) {
            long startNanos = System.nanoTime();
            try {
                section.run(bench);
            } catch (BenchException e) {
                report.failure(section + ": " + e.getMessage());
            }
            report.text(
                    "(" + section + " took " + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos) + " s)");
        }
        report.printTargets();
        return report.failed() ? 1 : 0;
    }

    private static Integer positive(String text) {
        if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw new IllegalArgumentException("it must be a whole number from 1 to 999999999");
        }
        return Integer.valueOf(text);
    }

    private static <T> ITypeConverter<T> explained(Function<String, T> parse) {
        return text -> {
            try {
                return parse.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException("'" + text + "': " + e.getMessage());
            }
        };
    }
}
