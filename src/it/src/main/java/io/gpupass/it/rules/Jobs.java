package io.gpupass.it.rules;

import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Frames;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.Executor;
import org.lwjgl.system.libc.LibCLocale;

/**
 * Runs jobs of eight submits each, and calls a native method after every second job. The arguments are {@code late}, to
 * wait for the agent first, and {@code engine=FOLDER}, for a module whose
 * executor then makes each job's last submit.
 */
public final class Jobs {
    public static final int JOBS = 6;
    public static final int STEPS = 7;

    private final Scene scene;
    private final Frames frames;
    private Executor engine = Runnable::run;

    private Jobs(Device device) {
        scene = Scene.create(device);
        frames = new Frames(device, 1);
    }

    public static void main(String[] args) {
        Set<String> words = Set.of(args);
        Executor engine = words.stream()
                .filter(word -> word.startsWith("engine="))
                .map(word -> load(Path.of(word.substring("engine=".length()))))
                .findFirst()
                .orElse(Runnable::run);
        long locale = queryLocale();
        if (words.contains("late")) {
            Facts.print("waiting", true);
            Facts.awaitTest();
        }
        try (Device device = Setup.vulkan13().open()) {
            Jobs jobs = new Jobs(device);
            jobs.engine = engine;
            int failed = 0;
            for (int job = 1; job <= JOBS; job++) {
                try {
                    jobs.job(job == 3);
                } catch (IllegalStateException e) {
                    failed++;
                }
                if (job % 2 == 0 && queryLocale() != locale) {
                    throw new AssertionError("The native method gave another result");
                }
            }
            Facts.print("failed", failed);
            Jmx.await(Jmx.BEAN, () -> true);
            Jmx.snapshot("running");
        }
        Jmx.snapshot("end");
    }

    /** No job calls it. */
    public static void unused() {}

    private static long queryLocale() {
        return LibCLocale.nsetlocale(LibCLocale.LC_ALL, 0);
    }

    private static Executor load(Path modules) {
        ModuleLayer boot = ModuleLayer.boot();
        ModuleLayer layer = boot.defineModulesWithOneLoader(
                boot.configuration().resolve(ModuleFinder.of(modules), ModuleFinder.of(), Set.of("engine")),
                ClassLoader.getPlatformClassLoader());
        return ServiceLoader.load(layer, Executor.class).findFirst().orElseThrow();
    }

    private void job(boolean fails) {
        job();
        engine.execute(this::heavy);
        if (fails) {
            throw new IllegalStateException("the job failed");
        }
    }

    private void job() {
        for (int step = 0; step < STEPS; step++) {
            frames.run(1, commands -> scene.draw(commands, "gbuffer"));
        }
    }

    private void heavy() {
        frames.run(1, commands -> scene.draw(commands));
    }
}
