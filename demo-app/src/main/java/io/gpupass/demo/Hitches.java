package io.gpupass.demo;

import io.gpupass.demo.render.Renderer;
import io.gpupass.demo.vulkan.Frames.Frame;
import io.gpupass.demo.vulkan.Gpu;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Stopwatch;
import io.gpupass.demo.window.Presenter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has the renderer record each frame and, if a cause is chosen, makes one now and then take far too long. */
final class Hitches {
    enum Cause {
        PASS,
        GC,
        PIPELINE,
        PRESENT,
        CPU
    }

    /** After start-up, and in the middle of the agent's 60-frame windows. */
    private static final int FIRST_FRAME = 90;

    private static final int EVERY_FRAMES = 60;

    /** A hitch lasts this many usual frames, and is long enough to see however fast the GPU is. */
    private static final int USUAL_FRAMES = 10;

    private static final Duration SHORTEST = Duration.ofMillis(150);
    private static final int RECENT_FRAMES = 30;
    private static final int MAX_OVERDRAW = 5_000;
    private static final int BALLAST_OBJECTS = 1_000_000;

    private final @Nullable Cause cause;
    private final Gpu gpu;
    private final Renderer renderer;
    private final @Nullable Presenter presenter;
    private final @Nullable Stopwatch stopwatch;
    private final List<int[]> ballast = new ArrayList<>();
    private long recentStartNanos;
    private int variants;

    Hitches(@Nullable Cause cause, Scope scope, Renderer renderer, @Nullable Presenter presenter) {
        this.cause = cause;
        this.renderer = renderer;
        this.presenter = presenter;
        gpu = scope.gpu();
        stopwatch = cause == Cause.PASS ? new Stopwatch(scope, 1) : null;
        if (cause == Cause.GC) {
            // A collection takes as long as there are live objects to trace.
            Stream.generate(() -> new int[1]).limit(BALLAST_OBJECTS).forEach(ballast::add);
        }
    }

    void record(Frame frame, long number) {
        if ((number + RECENT_FRAMES - FIRST_FRAME) % EVERY_FRAMES == 0) {
            recentStartNanos = System.nanoTime();
        }
        int overdraw = 1;
        if (cause != null && number >= FIRST_FRAME && (number - FIRST_FRAME) % EVERY_FRAMES == 0) {
            long usualNs = (System.nanoTime() - recentStartNanos) / RECENT_FRAMES;
            Duration length = Duration.ofNanos(Math.max(SHORTEST.toNanos(), USUAL_FRAMES * usualNs));
            switch (cause) {
                case PASS -> overdraw = overdrawFor(length);
                case GC -> repeatFor(length, System::gc);
                case PIPELINE -> repeatFor(length, this::compilePipeline);
                case PRESENT -> Objects.requireNonNull(presenter).stall(length);
                case CPU -> repeatFor(length, Thread::onSpinWait);
            }
        }
        if (stopwatch == null) {
            renderer.record(frame, number, overdraw);
            return;
        }
        stopwatch.beginFrame(frame);
        stopwatch.start(frame, 0);
        renderer.record(frame, number, overdraw);
        stopwatch.stop(frame, 0);
        stopwatch.endFrame(frame);
    }

    /** The geometry is about half of a frame's GPU time, which under vsync is far less than its wall time. */
    private int overdrawFor(Duration length) {
        double geometryMs = Objects.requireNonNull(stopwatch).lastMs() / 2;
        return (int) Math.min(MAX_OVERDRAW, Math.ceil(length.toNanos() / 1e6 / geometryMs));
    }

    private void compilePipeline() {
        Scope unused = new Scope(gpu);
        renderer.compileVariant(unused, ++variants);
        unused.destroyNow();
    }

    private static void repeatFor(Duration length, Runnable work) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < length.toNanos()) {
            work.run();
        }
    }
}
