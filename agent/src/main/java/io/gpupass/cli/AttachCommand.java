package io.gpupass.cli;

import io.gpupass.analysis.read.Printed;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "attach", description = "Starts timing in a running program that has no agent.")
final class AttachCommand implements Callable<Integer> {
    /** The attach protocol of Java 17 to 24 carries no longer argument. */
    private static final int MAX_ARGUMENT_BYTES = 1_024;

    private static final int OLDEST_JAVA = 17;

    private final Path agentJar;
    private final Terminal terminal;

    @Parameters(index = "0", paramLabel = "PID", description = "The program's process id, as jps shows it.")
    private long pid;

    @Parameters(
            index = "1..*",
            paramLabel = "OPTIONS",
            description = "The agent's options, such as interval=2s,record=run.jfr.")
    private List<String> words = new ArrayList<>();

    @Option(
            names = "--force",
            description = "Attaches even if only a Vulkan device that is yet to be created can be timed as asked.")
    private boolean force;

    AttachCommand(Path agentJar, Terminal terminal) {
        this.agentJar = agentJar.toAbsolutePath();
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        AttachOptions options =
                AttachOptions.of(words, System.getenv(), Path.of("").toAbsolutePath(), pid);
        if (agentJar.toString().contains("=")) {
            throw new Refusal(agentJar + ": Java cannot load an agent from a path with an equals sign; move the jar");
        }
        if ((agentJar + "=" + options.text()).getBytes(StandardCharsets.UTF_8).length > MAX_ARGUMENT_BYTES) {
            throw new Refusal("the jar's path and the options are longer than the " + MAX_ARGUMENT_BYTES
                    + " bytes that Java passes on");
        }
        try (AttachedJvm target = AttachedJvm.attach(pid)) {
            if (target.hasAgent()) {
                terminal.out.println("The agent already runs in process " + pid
                        + (options.text().isEmpty() ? "." : ", and keeps the options that it started with."));
            } else {
                start(target, options);
            }
        }
        return 0;
    }

    private void refuseUnlessForced(String cause) throws Refusal {
        if (!force) {
            throw new Refusal(pid, "nothing was attached: " + cause);
        }
    }

    private void start(AttachedJvm target, AttachOptions options) throws IOException {
        String version = target.property("java.specification.version", "0");
        if (Double.parseDouble(version) < OLDEST_JAVA) {
            throw new Refusal(pid, "runs on Java " + version + ", and gpupass needs Java " + OLDEST_JAVA + " or later");
        }
        Predicate<String> loaded = target.loadedClasses();
        boolean hadOpenGl = loaded.test("org.lwjgl.opengl");
        boolean hadDevice = loaded.test("org.lwjgl.vulkan.VkDevice/");
        if (hadOpenGl && !hadDevice) {
            refuseUnlessForced("it has already loaded OpenGL, whose calls can be hooked only while they are loaded."
                    + " Restart it with -javaagent:" + agentJar + "=on");
        }
        if (hadDevice && options.stats()) {
            refuseUnlessForced("stats=on must be known when the Vulkan device is created."
                    + " Leave it out, or restart the program with -javaagent:" + agentJar + "=on,stats=on");
        }
        target.load(agentJar, options.text());
        if (!target.hasAgent()) {
            throw new Refusal(pid, "the agent could not start; that program's standard error says why");
        }
        terminal.out.println("Attached to process " + pid
                + ". The lines go to that program's log; to watch from here, run top " + pid + ".");
        if (hadOpenGl) {
            terminal.out.println(
                    "Its OpenGL calls cannot be timed, because it has already loaded OpenGL. Restart it with -javaagent.");
        } else if (!hadDevice) {
            terminal.out.println("It has not used Vulkan or OpenGL through LWJGL so far. Timing starts if it does.");
        }
        if (options.record() != null) {
            terminal.out.println(Printed.line(options.record() + " is written when the program exits."));
        }
    }
}
