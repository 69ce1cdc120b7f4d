package io.gpupass.demo;

import io.gpupass.demo.jmx.PassTiming;
import io.gpupass.demo.render.Renderer;
import io.gpupass.demo.render.Screenshot;
import io.gpupass.demo.vulkan.Frames;
import io.gpupass.demo.vulkan.Frames.Frame;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.window.Presenter;
import io.gpupass.demo.window.Window;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The frame loop of the 3D scene. */
final class Arena {
    private static final Duration TITLE_INTERVAL = Duration.ofMillis(500);

    private final Frames frames;
    private final Renderer renderer;
    private final Hitches hitches;
    private final @Nullable Captions captions;
    private long drawn;
    private long titleNanos = System.nanoTime();

    private Arena(Frames frames, Renderer renderer, Hitches hitches, @Nullable Captions captions) {
        this.frames = frames;
        this.renderer = renderer;
        this.hitches = hitches;
        this.captions = captions;
    }

    /** Returns the number of frames drawn. */
    static long run(Scope scope, Options options, @Nullable Window window, Interrupt interrupt) {
        try (Renderer renderer = new Renderer(scope, options.size, options.extraShadowPercent);
                Presenter presenter = window == null ? null : new Presenter(scope, window)) {
            Arena arena = new Arena(
                    new Frames(scope),
                    renderer,
                    new Hitches(options.hitch, scope, renderer, presenter),
                    options.leak ? new Captions(scope) : null);
            while (arena.drawn < options.frames && !interrupt.requested()) {
                if (window == null || presenter == null) {
                    arena.frames.submit(arena.record());
                } else if (window.poll()) {
                    arena.show(window, presenter);
                } else {
                    break;
                }
            }
            scope.gpu().waitIdle();
            System.out.println("Drew " + arena.drawn + " frames, the last at "
                    + renderer.picture().size());
            if (options.screenshot != null && arena.drawn > 0) {
                Screenshot.save(scope, arena.frames, renderer.picture(), options.screenshot);
                System.out.println("Saved " + options.screenshot);
            }
            return arena.drawn;
        }
    }

    private Frame record() {
        Frame frame = frames.begin();
        if (captions != null) {
            captions.update();
        }
        hitches.record(frame, ++drawn);
        return frame;
    }

    private void show(Window window, Presenter presenter) {
        presenter.acquire().ifPresent(size -> {
            renderer.resize(size);
            Frame frame = record();
            presenter.present(frames, frame, renderer.picture());
            updateTitle(window);
        });
    }

    private void updateTitle(Window window) {
        if (drawn == 1 || System.nanoTime() - titleNanos > TITLE_INTERVAL.toNanos()) {
            String gpuTime = PassTiming.smoothedSpanMs()
                    .map(ms -> String.format(Locale.ROOT, "GPU %.2f ms", ms))
                    .orElse("not timed");
            window.title(Window.TITLE + " | " + renderer.picture().size() + " | " + gpuTime);
            titleNanos = System.nanoTime();
        }
    }
}
