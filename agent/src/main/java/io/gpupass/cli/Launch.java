package io.gpupass.cli;

import io.gpupass.recording.RunFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.utils.Signals;

/** Runs the command of {@code run} until it has ended, and with it every JVM that records. */
final class Launch {
    /** Every JVM reads this variable, and build tools pass it on, Gradle also through a daemon that already runs. */
    private static final String VARIABLE = "JAVA_TOOL_OPTIONS";

    private static final long POLL_MS = 100;

    /** After a signal, a JVM that outlives the command has this long to write its recording. */
    private static final Duration EXIT_PATIENCE = Duration.ofSeconds(15);

    private final RunFolder folder;
    private final Terminal terminal;
    private final AtomicBoolean mustPassOn = new AtomicBoolean();
    private volatile boolean signalled;
    private volatile boolean inBackground;

    Launch(RunFolder folder, Terminal terminal) {
        this.folder = folder;
        this.terminal = terminal;
    }

    /** Returns the command's exit status. */
    int run(List<String> command, Path agentJar) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command)).inheritIO();
        if (File.separatorChar == '\\') {
            builder.command().set(0, onWindows(command.get(0), System.getenv("PATH"), System.getenv("PATHEXT")));
            // By default, Java lets Windows drop the quotes inside an argument.
            System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
        }
        // Ours comes first, because an agent starts only once and the build may name it too.
        builder.environment().merge(VARIABLE, agentOption(agentJar), (theirs, ours) -> ours + " " + theirs);
        Map<String, Object> handlers = new HashMap<>();
        handlers.put("INT", Signals.register("INT", this::interrupt));
        for (String name : List.of("TERM", "HUP")) {
            handlers.put(name, Signals.register(name, () -> mustPassOn.set(true)));
        }
        try {
            return await(start(builder));
        } finally {
            handlers.forEach(Signals::unregister);
        }
    }

    /** The terminal sends Ctrl-C to the command as well, but not to a program that was left in the background. */
    private void interrupt() {
        signalled = true;
        mustPassOn.compareAndSet(false, inBackground);
    }

    private String agentOption(Path jar) throws Refusal {
        String option = "-javaagent:" + jar + "=" + folder.agentArgument();
        if (jar.toString().matches("(?s).*[=\"].*")) {
            throw new Refusal(jar + ": run cannot pass on a path with an equals sign or a quote; move the jar");
        }
        return '"' + option + '"';
    }

    /** A shell finds {@code gradlew.bat} and {@code mvn.cmd} without their endings, and Java finds only an exe. */
    private static String onWindows(String program, String path, String endings) {
        boolean bare = new File(program).getParent() == null;
        for (String place : (bare ? ".;" + path : ".").split(";", -1)) {
            for (String ending : (endings + ";").split(";", -1)) {
                File file = bare ? new File(place.replace("\"", ""), program + ending) : new File(program + ending);
                if (file.getName().matches("(?i).*\\.(exe|com|bat|cmd)") && file.isFile()) {
                    return file.getAbsolutePath();
                }
            }
        }
        return program;
    }

    private static Process start(ProcessBuilder builder) throws Refusal {
        try {
            return builder.start();
        } catch (IOException e) {
            String cause = String.valueOf((e.getCause() != null ? e.getCause() : e).getMessage());
            String program = builder.command().get(0);
            throw new Refusal(program + ": cannot be started: " + cause.strip() + hint(program));
        }
    }

    /** No shell reads the command, so what only a shell or a desktop can start fails here. */
    private static String hint(String program) {
        if (program.endsWith(".jar") && !program.contains(" -")) {
            return ". Put java -jar before a jar.";
        }
        if (program.matches("(?s)\\w+=.*")) {
            return ". Set variables before the whole gpupass command.";
        }
        return program.contains(" ") && !new File(program).exists()
                ? ". If that is a whole command line, leave out the quotes around it."
                : "";
    }

    private int await(Process command) throws IOException, InterruptedException {
        while (!command.waitFor(POLL_MS, TimeUnit.MILLISECONDS)) {
            passOnTermination(command);
        }
        // A launcher may leave the program running, and Gradle's daemon stops it only after its client has gone.
        List<Long> left = recording();
        if (!left.isEmpty() && !signalled) {
            inBackground = true;
            terminal.say("gpupass: waiting for process " + left.get(0) + ", which still records. Ctrl-C ends it.");
        }
        for (long waitedMs = 0; waitedMs < EXIT_PATIENCE.toMillis() && !left.isEmpty(); left = recording()) {
            Thread.sleep(POLL_MS);
            passOnTermination(command);
            waitedMs += signalled ? POLL_MS : 0;
        }
        return command.exitValue();
    }

    /** A script does not pass the signal on, so the JVMs that record get it too. */
    private void passOnTermination(Process command) throws IOException {
        if (mustPassOn.getAndSet(false)) {
            signalled = true;
            command.destroy();
            recording().forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroy));
        }
    }

    private List<Long> recording() throws IOException {
        return folder.traces().stream()
                .filter(RunFolder.Trace::stillRecords)
                .map(RunFolder.Trace::pid)
                .toList();
    }
}
