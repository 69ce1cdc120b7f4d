package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static io.gpupass.it.opengl.GlScenarios.endFrame;
import static io.gpupass.it.opengl.GlScenarios.frames;
import static io.gpupass.it.opengl.kit.Context.Kind.CORE;
import static io.gpupass.it.opengl.kit.Paint.group;
import static org.lwjgl.opengl.GL33C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glFinish;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import io.gpupass.it.probe.Operations;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Programs with several contexts on one GPU. */
public final class GlContexts {
    public static final int MENUS = 4;

    private static final int BAKED = 60;

    private GlContexts() {}

    public static void main(String[] args) {
        GlScenarios scenarios = new GlScenarios(args);
        scenarios.run("launcher", CORE, 2 * FRAMES, GlContexts::launcher);
        scenarios.run("menus", CORE, 2 * FRAMES, GlContexts::menus);
        scenarios.run("loader", CORE, GlContexts::loader);
        scenarios.run("swapBoth", CORE, GlContexts::swapBoth);
        scenarios.run("leftForGood", CORE, GlContexts::leftForGood);
        scenarios.run("slowStart", CORE, GlContexts::slowStart);
        terminated();
    }

    private static void game() {
        group("game", Paint::draw);
    }

    private static void launcher(Context game) {
        try (Context launcher = GlScenarios.open(CORE)) {
            frames(launcher, () -> group("splash", Paint::draw));
        }
        game.makeCurrent();
        frames(game, GlContexts::game);
    }

    private static void menus(Context game) {
        frames(game, GlContexts::game);
        for (int i = 0; i < FRAMES; i++) {
            if (i % (FRAMES / MENUS) == 0) {
                try (Context menu = GlScenarios.open(CORE)) {
                    group("menu", Paint::draw);
                    endFrame(menu);
                }
                game.makeCurrent();
            }
            game();
            endFrame(game);
        }
    }

    /** The loader's context clears before the first frame and between frames, and stays current on its thread. */
    private static void loader(Context game) {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        Context loader = CompletableFuture.supplyAsync(() -> GlScenarios.open(CORE), thread)
                .join();
        Runnable load = () -> {
            group("load", () -> glClear(GL_COLOR_BUFFER_BIT));
            glFinish();
        };
        frames(game, () -> {
            CompletableFuture.runAsync(load, thread).join();
            game();
        });
        Jmx.awaitFrames(FRAMES);
        Facts.print("loader", Operations.flushedTotals());
        CompletableFuture.runAsync(loader::close, thread).join();
        thread.shutdown();
    }

    /** A swap needs its context in EGL, but both windows are drawn before either is swapped. */
    private static void swapBoth(Context left) {
        try (Context right = GlScenarios.open(CORE)) {
            for (int i = 0; i < FRAMES; i++) {
                left.makeCurrent();
                group("left", Paint::draw);
                right.makeCurrent();
                group("right", Paint::draw);
                left.makeCurrent();
                endFrame(left);
                right.makeCurrent();
                endFrame(right);
            }
        }
        left.makeCurrent();
    }

    /** A helper context is left before its results have come, and is never current again. */
    private static void leftForGood(Context game) {
        try (Context helper = GlScenarios.open(CORE)) {
            new Spy(helper).busy = true;
            group("bake", Paint::draw);
            game.makeCurrent();
            frames(game, GlContexts::game);
            Facts.print("leftForGood", Operations.flushedTotals());
        }
        game.makeCurrent();
    }

    private static void slowStart(Context game) {
        for (int i = 0; i < BAKED; i++) {
            group("bake", () -> glClear(GL_COLOR_BUFFER_BIT));
            GlScenarios.sleep(70);
        }
        GlScenarios.sleep(2_000);
        frames(game, GlContexts::game);
    }

    /** The first context is never destroyed by itself. */
    private static void terminated() {
        Context splash = GlScenarios.open(CORE);
        frames(splash, () -> group("splash", Paint::draw));
        Context.terminate();
        splash.release();
        Context game = GlScenarios.open(CORE);
        frames(game, GlContexts::game);
        Facts.print("terminated", Operations.flushedTotals());
    }
}
