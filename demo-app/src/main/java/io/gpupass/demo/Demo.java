package io.gpupass.demo;

import io.gpupass.demo.jmx.PassTiming;
import io.gpupass.demo.linkedlist.Benchmark;
import io.gpupass.demo.vulkan.Adapter;
import io.gpupass.demo.vulkan.Failure;
import io.gpupass.demo.vulkan.Gpu;
import io.gpupass.demo.vulkan.Instance;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.window.Window;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.vulkan.KHRSwapchain;

/** The entry point: opens the device and runs the chosen scene. */
public final class Demo {
    private static final int EXIT_FAILED = 1;
    private static final int EXIT_WRONG_USE = 2;

    private Demo() {}

    public static void main(String[] args) {
        // The screenshot needs no display; JOML's use of sun.misc.Unsafe is a warning on Java 25.
        System.setProperty("java.awt.headless", "true");
        System.setProperty("joml.nounsafe", "true");
        int statusOnFailure = EXIT_WRONG_USE;
        try {
            Options options = Options.parse(args);
            statusOnFailure = EXIT_FAILED;
            if (options.help) {
                new Options().commandLine().usage(System.out);
            } else {
                run(options);
            }
        } catch (Failure e) {
            System.err.println("gpupass-demo: " + e.getMessage());
            System.exit(statusOnFailure);
        }
    }

    private static void run(Options options) {
        Instance.reserveStack();
        try (Interrupt interrupt = new Interrupt();
                Window window = options.window ? new Window(options.size) : null;
                Instance instance =
                        new Instance(window == null ? List.of() : window.instanceExtensions(), !options.noLabels);
                Gpu gpu = open(instance, window);
                Scope scope = new Scope(gpu)) {
            String length = options.frames == Options.UNBOUNDED ? "until Ctrl-C" : "for " + options.frames + " frames";
            System.out.println("Running on " + gpu.adapter().name() + " " + length + ", as process "
                    + ProcessHandle.current().pid());
            long frames = switch (options.scene) {
                case ARENA -> Arena.run(scope, options, window, interrupt);
                case LINKEDLIST -> new Benchmark(scope).run(options.frames, interrupt::requested);
            };
            if (options.jmx) {
                PassTiming.printReport(frames);
            }
        }
    }

    private static Gpu open(Instance instance, @Nullable Window window) {
        return window == null
                ? Gpu.open(instance, Adapter.best(instance, adapter -> true), List.of())
                : Gpu.open(
                        instance,
                        Adapter.best(instance, window::canShow),
                        List.of(KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME));
    }
}
