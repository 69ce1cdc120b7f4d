package io.gpupass.bench.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** The section on a JVM that never loads LWJGL: {@code javac}, which inherits the agent and {@code record=}. */
final class Inherited {
    private static final int ROUNDS = 21;
    private static final int LIMIT_SECONDS = 60;
    private static final double TARGET = 1.2;

    private Inherited() {}

    static void run(Bench bench) {
        Report report = bench.report();
        Path javac = Path.of(System.getProperty("java.home"), "bin", "javac");
        if (!Files.exists(javac)) {
            report.text("This Java runtime has no javac, so a JVM without LWJGL was not measured.");
            return;
        }
        Path folder = bench.launcher().folder("javac");
        double[] bareMs = new double[bench.choices().rounds(ROUNDS)];
        double[] agentMs = new double[bareMs.length];
        try {
            Files.writeString(folder.resolve("Hello.java"), "class Hello { String greeting = \"hello\"; }");
            ProcessBuilder bare = command(javac, folder, "");
            ProcessBuilder agent =
                    command(javac, folder, "-javaagent:" + bench.launcher().agentJar() + "=record=run.jfr");
            for (int round = 0; round < bareMs.length; round++) {
                bareMs[round] = timeMs(bare, folder);
                agentMs[round] = timeMs(agent, folder);
            }
            if (!Files.readString(folder.resolve(Launcher.LOG)).contains("[GPU-PASS]")) {
                throw new BenchException("the agent did not start (see " + folder + ")");
            }
        } catch (IOException | InterruptedException e) {
            throw new BenchException(e);
        }
        Estimate ratio = Estimate.ratio(agentMs, bareMs);
        report.table("javac under JAVA_TOOL_OPTIONS, with record=", "Bare ms", "Agent ms", "x bare");
        report.row(Estimate.of(bareMs).format("%.0f"), Estimate.of(agentMs).format("%.0f"), ratio.format("%.2f"));
        report.target("A JVM without LWJGL, over bare", ratio.format("%.2f"), "<= " + TARGET, ratio.median() <= TARGET);
    }

    private static ProcessBuilder command(Path javac, Path folder, String toolOptions) {
        ProcessBuilder command = new ProcessBuilder(javac.toString(), "Hello.java")
                .directory(folder.toFile())
                .redirectError(folder.resolve(Launcher.LOG).toFile());
        command.environment().put("GPU_PASS_TIMING", "1");
        command.environment().put("JAVA_TOOL_OPTIONS", toolOptions);
        return command;
    }

    private static double timeMs(ProcessBuilder command, Path folder) throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        Process process = command.start();
        if (!process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
            process.destroyForcibly();
            throw new BenchException(Launcher.lastWords(folder));
        }
        return (System.nanoTime() - startNanos) / 1e6;
    }
}
