package io.gpupass.bench.driver;

import static io.gpupass.bench.driver.Variant.AGENT;
import static io.gpupass.bench.driver.Variant.BARE;
import static io.gpupass.bench.driver.Variant.OFF;
import static java.util.Objects.requireNonNull;

import io.gpupass.bench.workload.OneFrame;
import io.gpupass.bench.workload.OneGlFrame;
import io.gpupass.bench.workload.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The section on a one-frame program, from the start of its process to the end. */
final class StartUp {
    private static final int ROUNDS = 21;
    private static final int LIMIT_SECONDS = 60;
    private static final Map<Variant, Double> TARGETS = Map.of(AGENT, 2.5, OFF, 1.1);

    private StartUp() {}

    static void run(Bench bench) {
        run(bench, OneFrame.class, "", ROUNDS);
        run(bench, OneGlFrame.class, " in OpenGL", ROUNDS);
    }

    /** {@code suffix} tells the program from others in the titles. */
    static void run(Bench bench, Class<?> program, String suffix, int usualRounds) {
        int rounds = bench.choices().rounds(usualRounds);
        Map<Variant, double[]> timesMs = new EnumMap<>(Variant.class);
        for (Variant variant :
                EnumSet.of(BARE, bench.choices().variants(AGENT, OFF).toArray(Variant[]::new))) {
            // One run for the caches: files, extracted natives, compiled shaders.
            timeMs(bench.launcher(), program, variant);
            timesMs.put(variant, new double[rounds]);
        }
        List<Variant> order = timesMs.keySet().stream().collect(Collectors.toList());
        for (int round = 0; round < rounds; round++) {
            Collections.rotate(order, 1);
            for (Variant variant : order) {
                requireNonNull(timesMs.get(variant))[round] = timeMs(bench.launcher(), program, variant);
            }
        }
        Report report = bench.report();
        report.table("Start-up of a one-frame program" + suffix, "Variant", "ms", "x bare");
        timesMs.forEach((variant, ms) -> {
            Estimate ratio = Estimate.ratio(ms, requireNonNull(timesMs.get(BARE)));
            Double target = TARGETS.get(variant);
            report.row(variant.toString(), Estimate.of(ms).format("%.0f"), target == null ? "" : ratio.format("%.2f"));
            if (target != null) {
                report.target(
                        "Start-up over bare" + suffix + ", " + variant,
                        ratio.format("%.2f"),
                        "<= " + target,
                        ratio.median() <= target);
            }
        });
    }

    private static double timeMs(Launcher launcher, Class<?> program, Variant variant) {
        Path folder = launcher.folder("start-up-" + variant);
        ProcessBuilder command = launcher.command(program, variant, List.of(), List.of(), folder)
                .redirectOutput(folder.resolve("stdout.log").toFile());
        try {
            long startNanos = System.nanoTime();
            Process process = command.start();
            if (!process.waitFor(LIMIT_SECONDS, TimeUnit.SECONDS) || process.exitValue() != 0) {
                process.destroyForcibly();
                throw new BenchException(Launcher.lastWords(folder));
            }
            double ms = (System.nanoTime() - startNanos) / 1e6;
            String log = Files.readString(folder.resolve(Launcher.LOG));
            if (variant.agent.started() ? !log.contains(Shape.label(OneFrame.PASSES - 1)) : log.contains("[GPU-PASS")) {
                throw new BenchException("the agent's log does not fit the variant (see " + folder + ")");
            }
            return ms;
        } catch (IOException | InterruptedException e) {
            throw new BenchException(e);
        }
    }
}
