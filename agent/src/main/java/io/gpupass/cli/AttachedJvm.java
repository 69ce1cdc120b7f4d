package io.gpupass.cli;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import io.gpupass.analysis.read.Printed;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Another JVM on this machine, reached through the JDK's attach mechanism. */
final class AttachedJvm implements Closeable {
    private static final String AGENT_THREAD = "gpupass-timing";
    private static final int MAX_COMMAND_CHARS = 100;

    private final long pid;
    private final VirtualMachine vm;

    private AttachedJvm(long pid, VirtualMachine vm) {
        this.pid = pid;
        this.vm = vm;
    }

    static AttachedJvm attach(long pid) throws Refusal {
        requireJvm(pid);
        try {
            return new AttachedJvm(pid, VirtualMachine.attach(Long.toString(pid)));
        } catch (AttachNotSupportedException | IOException e) {
            throw new Refusal(pid, "cannot be attached to: " + e.getMessage());
        }
    }

    /** Java 17 signals whatever process it is given, and the signal kills most programs. */
    private static void requireJvm(long pid) throws Refusal {
        if (pid < 1 || pid > Integer.MAX_VALUE || ProcessHandle.of(pid).isEmpty()) {
            throw new Refusal(pid, "no such process");
        }
        if (LinuxProcess.isSupported()) {
            new LinuxProcess(pid).requireAttachable();
        } else if (VirtualMachine.list().stream().noneMatch(jvm -> jvm.id().equals(Long.toString(pid)))
                && ProcessHandle.of(pid).filter(JvmLibrary::isLoadedBy).isEmpty()) {
            throw new Refusal(pid, "not a JVM of this user");
        }
    }

    /** Returns this user's JVMs in which the agent runs, each with its command. On Linux none of them is disturbed. */
    static Map<Long, String> withAgent() {
        Map<Long, String> found = new TreeMap<>();
        for (VirtualMachineDescriptor jvm : VirtualMachine.list()) {
            long pid = Long.parseLong(jvm.id());
            if (pid != ProcessHandle.current().pid() && runsAgent(pid)) {
                String command = Printed.line(jvm.displayName());
                boolean fits = command.length() <= MAX_COMMAND_CHARS;
                found.put(pid, fits ? command : command.substring(0, MAX_COMMAND_CHARS) + "...");
            }
        }
        return found;
    }

    private static boolean runsAgent(long pid) {
        if (LinuxProcess.isSupported()) {
            return new LinuxProcess(pid).hasThread(AGENT_THREAD);
        }
        try (AttachedJvm target = attach(pid)) {
            return target.hasAgent();
        } catch (IOException unreachable) {
            return false;
        }
    }

    /** Asking JMX would leave a connector listening in the program, so this looks for the agent's thread. */
    boolean hasAgent() throws IOException {
        return jcmd("Thread.print").contains('"' + AGENT_THREAD + '"');
    }

    /** Returns a test of whether it has loaded a class whose name begins with a given text. */
    Predicate<String> loadedClasses() throws IOException {
        String tree = jcmd("VM.class_hierarchy");
        return prefix -> tree.contains("--" + prefix);
    }

    /** The jar's manifest opens the JDK's class that has this method. */
    private String jcmd(String command) throws IOException {
        try (InputStream answer = (InputStream)
                vm.getClass().getMethod("executeJCmd", String.class).invoke(vm, command)) {
            // On Java 17 this stream ends early when read at an offset, as readAllBytes does.
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            answer.transferTo(bytes);
            return bytes.toString(StandardCharsets.UTF_8);
        } catch (ReflectiveOperationException e) {
            throw new Refusal(
                    pid,
                    "does not answer: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        }
    }

    String property(String name, String otherwise) throws IOException {
        return vm.getSystemProperties().getProperty(name, otherwise);
    }

    void load(Path jar, String options) throws Refusal {
        try {
            vm.loadAgent(jar.toString(), options);
        } catch (AgentLoadException | AgentInitializationException | IOException e) {
            String cause = String.valueOf(e.getMessage()).strip();
            throw new Refusal(pid, "did not load " + jar + ": " + cause);
        }
    }

    /** Starts the JDK's local connector, as JConsole does. It stays until that JVM exits. */
    String connectorAddress() throws Refusal {
        try {
            return vm.startLocalManagementAgent();
        } catch (IOException e) {
            throw new Refusal(
                    pid,
                    "has no JMX connector; its runtime needs the jdk.management.agent module (" + e.getMessage() + ")");
        }
    }

    @Override
    public void close() throws IOException {
        vm.detach();
    }
}
