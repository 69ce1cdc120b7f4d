package io.gpupass.cli;

import io.gpupass.analysis.Printed;
import io.gpupass.analysis.read.BadRecording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line, and turns every failure into one line and exit status 2. */
@Command(
        name = "gpupass",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100,
        description = {
            "Times the GPU passes of an LWJGL program, in Vulkan or OpenGL. Run as java -jar gpupass.jar COMMAND.",
            "",
            "To time and record a program:",
            "  GPU_PASS_TIMING=1 java -javaagent:gpupass.jar=record=run.jfr -jar app.jar",
            ""
        },
        footer = "%nExit status: 0 fine, 1 compare found a regression, 2 wrong use or unreadable input.")
public final class Cli {
    static final int REGRESSION = 1;
    static final int WRONG_USE = 2;

    private Cli() {}

    public static int run(Path agentJar, String[] args) {
        return run(agentJar, args, Terminal.ofProcess());
    }

    static int run(Path agentJar, String[] args, Terminal terminal) {
        CommandLine line = new CommandLine(new Cli())
                .addSubcommand(new AttachCommand(agentJar, terminal))
                .addSubcommand(new TopCommand(terminal))
                .addSubcommand(new SummaryCommand(terminal))
                .addSubcommand(new ReportCommand(terminal))
                .addSubcommand(new FlameCommand(terminal))
                .addSubcommand(new TraceCommand(terminal))
                .addSubcommand(new CompareCommand(terminal))
                .addSubcommand(new CommandLine.HelpCommand())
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

    private static String[] version(Path agentJar) throws IOException {
        try (JarFile jar = new JarFile(agentJar.toFile())) {
            return new String[] {
                "gpupass " + jar.getManifest().getMainAttributes().getValue("Implementation-Version")
            };
        }
    }

    private static String describe(Throwable failure) {
        if (failure instanceof Refusal || failure instanceof BadRecording) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof ParameterException wrong) {
            CommandLine command = wrong.getCommandLine();
            String message = wrong.getMessage();
            if (command.getParent() == null && wrong instanceof UnmatchedArgumentException unknown) {
                message = "'" + unknown.getUnmatched().get(0) + "' is not a command. The commands are "
                        + String.join(", ", command.getSubcommands().keySet());
            }
            return message + ". See " + command.getCommandSpec().qualifiedName() + " --help.";
        }
        if (failure instanceof OutOfMemoryError) {
            return "out of memory; give java a larger heap, such as -Xmx512m";
        }
        String module = failure instanceof NoClassDefFoundError ? missingModule(failure) : null;
        return module != null
                ? "this Java runtime has no " + module + " module; run the command with a JDK"
                : failure.toString();
    }

    private static @Nullable String missingModule(Throwable failure) {
        String type = String.valueOf(failure.getMessage());
        for (List<String> pair : List.of(
                List.of("jdk/jfr/", "jdk.jfr"),
                List.of("com/sun/tools/attach/", "jdk.attach"),
                List.of("javax/management/", "java.management"))) {
            if (type.startsWith(pair.get(0))) {
                return pair.get(1);
            }
        }
        return null;
    }

    private static int refuse(Terminal terminal, String message) {
        terminal.say("gpupass: " + Printed.line(message));
        return WRONG_USE;
    }
}
