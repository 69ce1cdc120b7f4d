package io.gpupass.cli;

import io.gpupass.options.Options;
import io.gpupass.recording.Destination;
import io.gpupass.recording.RecordPath;
import io.gpupass.recording.RunFolder;
import io.gpupass.recording.RunMember;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        customSynopsis = "gpupass run [-o FOLDER] [OPTIONS] -- COMMAND...",
        description = "Starts a program with the agent, and says afterwards what slows it down.",
        footer = "%nExit status: that of COMMAND, or 2 if it was not started.")
final class RunCommand implements Callable<Integer> {
    static final String NEEDS_HYPHENS = "run needs a command after two hyphens, as in: run -- java -jar game.jar";

    private static final String NOT_STARTED = " Nothing was started.";

    private final Path agentJar;
    private final Terminal terminal;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FOLDER",
            description = "Where each JVM that draws leaves a recording and a report. Default: this folder.")
    private Path output = Path.of("");

    @Parameters(
            paramLabel = "[OPTIONS] -- COMMAND",
            hideParamSyntax = true,
            description = "The agent's options, such as stats=on, and a command that starts Java in any way.")
    private List<String> words = new ArrayList<>();

    RunCommand(Path agentJar, Terminal terminal) {
        this.agentJar = agentJar.toAbsolutePath();
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        // The parser drops the two hyphens, so their place is looked up in what was typed.
        List<String> typed = Objects.requireNonNull(spec)
                .root()
                .commandLine()
                .getParseResult()
                .originalArgs();
        int hyphens = typed.indexOf("--");
        if (hyphens < 0 || hyphens == typed.size() - 1) {
            throw new Refusal(NEEDS_HYPHENS);
        }
        List<String> command = typed.subList(hyphens + 1, typed.size());
        try (RunFolder folder = prepare(words.subList(0, words.size() - command.size()))) {
            int status = new Launch(folder, terminal).run(command, agentJar);
            new Outcome(terminal).print(folder);
            return status;
        }
    }

    /** A mistake is refused now, because the agent's warning would be seen only after the program has ended. */
    private RunFolder prepare(List<String> optionWords) throws IOException {
        // Without the space, the words "10" and "500" would be read as the number 10,500.
        String arguments = String.join(", ", optionWords);
        Path folder = output.toAbsolutePath();
        Path record = Path.of(RecordPath.escape(folder), Rescue.DEFAULT_NAME);
        Map<String, String> variables = RunMember.variables(record.toString());
        List<String> mistakes = Options.mistakes(arguments, variables);
        if (!mistakes.isEmpty()) {
            throw new Refusal(mistakes.get(0) + NOT_STARTED);
        }
        Options options = Options.parse(arguments, variables);
        if (!record.equals(options.record())) {
            throw new Refusal("run names its recordings itself; give it -o FOLDER instead of record=." + NOT_STARTED);
        }
        try {
            Files.createDirectories(Files.exists(folder) ? folder.toRealPath() : folder);
            Destination.of(folder.resolve(Rescue.DEFAULT_NAME)).probe();
        } catch (IOException e) {
            String cause = Files.isRegularFile(folder) ? "it is no folder" : Destination.reason(e);
            throw new Refusal(folder + ": cannot be written: " + cause + "." + NOT_STARTED);
        }
        boolean lines = options.detail()
                || options.logback() != null
                || Options.given(arguments, variables).containsKey("interval");
        return new RunFolder(arguments, record, options.logback(), lines);
    }
}
