package io.gpupass.cli;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import io.gpupass.recording.RecordPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "dump", description = "Saves what a running program has recorded so far.")
final class DumpCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "PID", description = "The program's process id, as jps shows it.")
    private long pid;

    @Option(
            names = {"-o", "--output"},
            converter = OutputFile.Place.class,
            paramLabel = "RUN.jfr",
            description = "A file or a folder. Default: gpupass-TIME-PID.jfr in this folder.")
    private Path output = Path.of("");

    DumpCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (output.toString().equals("-")) {
            throw new Refusal("a recording cannot go to standard output; give -o a file");
        }
        Path file = Files.isDirectory(output)
                ? output.resolve(RecordPath.expand(Path.of(Rescue.DEFAULT_NAME), pid, Instant.now()))
                : output;
        try {
            Rescue.save(chunks(), file);
        } catch (BadRecording e) {
            throw new Refusal(pid, "nothing can be saved of its recording yet (" + e.getMessage() + ")");
        }
        terminal.out.println("Wrote " + Printed.line(file.toString())
                + (Rescue.holdsWork(file) ? "" : ", without a frame: none has been timed so far."));
        return 0;
    }

    private Path chunks() throws IOException {
        try (AttachedJvm target = AttachedJvm.attach(pid)) {
            if (!target.hasAgent()) {
                throw new Refusal(pid, "the agent does not run in it; start the program with run");
            }
            String chunks = target.property("jdk.jfr.repository", "");
            if (chunks.isEmpty()) {
                throw new Refusal(pid, "it does not record; that takes run or record=, and begins once it loads LWJGL");
            }
            return Path.of(target.property("user.dir", "")).resolve(chunks);
        }
    }
}
