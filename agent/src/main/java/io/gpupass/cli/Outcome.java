package io.gpupass.cli;

import io.gpupass.analysis.page.ReportPage;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.recording.Destination;
import io.gpupass.recording.RunFolder;
import io.gpupass.recording.RunFolder.Started;
import io.gpupass.recording.RunFolder.Trace;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** What {@code run} prints at the end. It all goes to standard error, because standard output is the program's. */
final class Outcome {
    private final Terminal terminal;

    Outcome(Terminal terminal) {
        this.terminal = terminal;
    }

    /** A failure is only printed, because the exit status is the program's. */
    void print(RunFolder folder) throws IOException {
        List<Trace> traces = folder.traces();
        List<Trace> withLwjgl = traces.stream().filter(Trace::hasLwjgl).toList();
        boolean drew = false;
        for (Trace jvm : withLwjgl) {
            jvm.warnings().forEach(warning -> say("process " + jvm.pid() + ": " + warning));
            try {
                if (jvm.recording() != null && collect(jvm, jvm.recording())) {
                    drew = true;
                    report(jvm.recording().file());
                }
            } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError e) {
                say("process " + jvm.pid() + ": " + Cli.describe(e));
            }
        }
        if (!drew) {
            explain(traces.size(), withLwjgl);
        }
    }

    /** Returns true if the JVM drew. Its recording is then in place, and otherwise there is none. */
    private boolean collect(Trace jvm, Started recording) throws IOException {
        if (!Files.exists(recording.file())) {
            say("process " + jvm.pid() + (jvm.stillRecords() ? " still runs" : " ended without writing its recording")
                    + ". What it had recorded is saved, but for the last two seconds at most.");
            boolean shared = Rescue.save(recording.chunks(), recording.file());
            if (!shared && !jvm.stillRecords()) {
                File chunks = recording.chunks().toFile();
                List.of(Objects.requireNonNull(chunks.listFiles())).forEach(File::delete);
                chunks.delete();
            }
        }
        if (Rescue.holdsWork(recording.file())) {
            return true;
        }
        Files.delete(recording.file());
        return false;
    }

    private void report(Path recording) throws IOException {
        Path page = Path.of(recording.toString().replaceFirst("\\.jfr$", ".html"));
        terminal.say("");
        terminal.say("Recording: " + Printed.line(recording.toString()));
        try (RecordedRun run = RecordedRun.open(recording, terminal)) {
            ReportPage report = new ReportPage(run.device(null));
            report.findings().lines().forEach(terminal::say);
            Destination.of(page).replace(draft -> {
                try (Writer out = Files.newBufferedWriter(draft)) {
                    report.write(null, out);
                }
            });
        }
        terminal.say("Report: " + Printed.line(page.toString()));
    }

    private void explain(int jvms, List<Trace> withLwjgl) {
        if (jvms == 0) {
            say("nothing drew: the command started no program on Java 17 or later, or ended before it, or did not"
                    + " pass JAVA_TOOL_OPTIONS on to it.");
        } else if (withLwjgl.isEmpty()) {
            say("nothing drew: the command started " + Printed.count(jvms, "JVM", "JVMs")
                    + ", and none of them loaded LWJGL before it ended.");
        }
        for (Trace jvm : withLwjgl) {
            say("no frame of process " + jvm.pid() + " was recorded.");
            // The messages about the recording would name a file that is gone.
            jvm.infos().stream()
                    .filter(info -> jvm.recording() == null
                            || !info.contains(jvm.recording().file().toString()))
                    .forEach(info -> say("process " + jvm.pid() + ": " + info));
        }
    }

    private void say(String message) {
        terminal.say("gpupass: " + Printed.line(message));
    }
}
