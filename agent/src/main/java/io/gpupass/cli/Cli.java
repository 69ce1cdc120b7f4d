package io.gpupass.cli;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line, and turns every failure into one line and exit status 2. */
public final class Cli {
    static final int REGRESSION = 1;
    static final int WRONG_USE = 2;

    /** The modules that a runtime may lack, by the start of their classes' names. */
    private static final Map<String, String> MODULES = Map.of(
            "jdk/jfr/", "jdk.jfr", "com/sun/tools/attach/", "jdk.attach", "javax/management/", "java.management");

    private static final Pattern PERCENT =
            Pattern.compile("[\\s\"']*\\+?(\\d{1,6}(?:\\.\\d{0,9}|,\\d{1,2})?|[.,]\\d{1,9})\\s*%?[\\s\"']*");

    private Cli() {}

    public static int run(Path agentJar, String[] args) {
        return run(agentJar, args, Terminal.ofProcess());
    }

    static int run(Path agentJar, String[] args, Terminal terminal) {
        CommandLine line = new CommandLine(new Commands(terminal))
                .addSubcommand(new RunCommand(agentJar, terminal))
                .addSubcommand(new DumpCommand(terminal))
                .addSubcommand(new AttachCommand(agentJar, terminal))
                .addSubcommand(new TopCommand(terminal));
        for (String name : List.of("summary", "report", "flame", "trace", "compare")) {
            line.addSubcommand(
                    CommandLine.getCommandMethods(Commands.class, name).get(0));
        }
        line.addSubcommand(new CommandLine.HelpCommand())
                .registerConverter(long.class, Cli::pid)
                .registerConverter(Long.class, Cli::pid)
                .registerConverter(BigDecimal.class, Cli::percent)
                .setOut(terminal.out)
                .setErr(terminal.err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((failure, ignored) -> refuse(terminal, describe(failure)))
                .setExecutionExceptionHandler((failure, command, parsed) -> refuse(terminal, describe(failure)));
        line.getCommandSpec().versionProvider(() -> version(agentJar));
        line.getSubcommands().values().forEach(sub -> sub.getCommandSpec().versionProvider(() -> version(agentJar)));
        if (args.length == 0) {
            line.usage(terminal.err);
            return WRONG_USE;
        }
        try {
            return line.execute(args);
        } catch (Error failure) {
            // If it were not caught, it would end the JVM with status 1, which means a regression.
            return refuse(terminal, describe(failure));
        } finally {
            terminal.out.flush();
        }
    }

    /** Accepts a process id with the spaces that {@code ps} puts around it. */
    private static Long pid(String text) {
        if (!text.strip().matches("\\d{1,18}")) {
            throw new TypeConversionException("'" + text + "' is not a process id; jps lists them");
        }
        return Long.valueOf(text.strip());
    }

    /**
     * Accepts {@code 5}, {@code 5%}, {@code 2.5}, {@code 2,5 %}. {@code 1,000} could be one or a thousand, and is
     * refused.
     */
    private static BigDecimal percent(String text) {
        Matcher number = PERCENT.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC));
        if (!number.matches()) {
            throw new TypeConversionException(
                    "'" + text + "' is not a percentage from 0 to 999999, such as 5, 5% or 2.5");
        }
        return new BigDecimal(number.group(1).replace(',', '.'));
    }

    private static String[] version(Path agentJar) throws IOException {
        try (JarFile jar = new JarFile(agentJar.toFile())) {
            return new String[] {
                "gpupass " + jar.getManifest().getMainAttributes().getValue("Implementation-Version")
            };
        }
    }

    static String describe(Throwable failure) {
        if (failure instanceof CommandLine.ExecutionException && failure.getCause() instanceof Error thrown) {
            return describe(thrown);
        }
        if (failure instanceof Refusal || failure instanceof BadRecording) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof ParameterException wrong) {
            CommandLine command = wrong.getCommandLine();
            String message = wrong.getMessage();
            if (command.getParent() == null && wrong instanceof UnmatchedArgumentException unknown) {
                message = "'" + unknown.getUnmatched().get(0) + "' is not a command. The commands are "
                        + String.join(", ", command.getSubcommands().keySet());
            } else if (command.getCommand() instanceof RunCommand && wrong instanceof UnmatchedArgumentException) {
                // Most likely it is an option of the program, as in: run java -jar game.jar
                message += "; " + RunCommand.NEEDS_HYPHENS;
            }
            return message + ". See " + command.getCommandSpec().qualifiedName() + " --help.";
        }
        if (failure instanceof OutOfMemoryError) {
            return "out of memory; give java a larger heap, such as -Xmx512m";
        }
        return MODULES.entrySet().stream()
                .filter(module -> failure instanceof NoClassDefFoundError
                        && String.valueOf(failure.getMessage()).startsWith(module.getKey()))
                .map(module -> "this Java runtime has no " + module.getValue() + " module; run the command with a JDK")
                .findAny()
                .orElse(failure.toString());
    }

    private static int refuse(Terminal terminal, String message) {
        terminal.say("gpupass: " + Printed.line(message));
        return WRONG_USE;
    }
}
