package io.gpupass.it.page;

import static io.gpupass.it.page.FormatEvents.commit;

import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;

/**
 * A made-up recording with every option, of a game that Java limits and that leaks. It has 1,200 frames of 10 ms, so a
 * column of the chart covers three.
 */
final class GameRun {
    /** In this frame the pass {@code hud} takes 5.1 ms and not 1 ms. The frame before it is slower by the wall clock. */
    static final long SPIKE = 602;

    static final String ODD_NAME = "<b>label</b></script>";

    private static final int FRAMES = 1_200;
    private static final long MS = 1_000_000;
    private static final String RENDER = "\ngame.Game\trender\tGame.java\t30\ngame.Game\tmain\tGame.java\t9";

    private GameRun() {}

    /**
     * Since the base, {@code scene} has gone from 4 ms to 3 ms while its own part has grown, and it has twice the draws.
     * The base has no memory in it.
     */
    static void write(Path file, boolean isBase) throws IOException {
        try (Recording recording = new Recording()) {
            recording.start();
            EngineRun.commitDevice();
            String label = "labelId version label nameSource callSite";
            commit("Label", label, 0, 1, "scene", "label", "game.Renderer.scene(Renderer.java:87)");
            commit("Label", label, 1, 1, "hud", "label", "game.Renderer.hud(Renderer.java:112)");
            for (long number = 1; number <= FRAMES; number++) {
                frame(number, isBase ? 4 * MS : 3 * MS, (isBase ? 1 : 2) * (number <= 600 ? 100 : 200));
            }
            draws(isBase);
            renderThread(isBase ? 2 * MS : 6 * MS);
            if (!isBase) {
                memory();
            }
            recording.dump(file);
        }
    }

    private static void frame(long number, long sceneNs, int draws) {
        String pass = EngineRun.PASS_FIELDS + " commands width height";
        long hudNs = number == SPIKE ? 5_100_000 : MS;
        long wallNs = number == SPIKE - 1 ? 11 * MS : number == SPIKE + 1 ? 9 * MS : 10 * MS;
        commit("Pass", pass, number, 0, "", 0, "render", 0, 0L, sceneNs, sceneNs, 0L, draws, 1280, 720);
        commit("Pass", pass, number, 1, "", 1, "render", 0, sceneNs, hudNs, hudNs, 0L, 1, 1280, 720);
        commit(
                "Frame",
                EngineRun.FRAME_FIELDS + " counted draws dispatches pipelines textures uploads uploadedBytes readbacks",
                number,
                number - 1,
                2,
                0,
                0,
                sceneNs + hudNs,
                0L,
                wallNs,
                0L,
                0L,
                0L,
                0L,
                0L,
                true,
                draws + 1L,
                0L,
                2L,
                30L,
                3L,
                240_000L,
                number % 100 == 0 ? 1L : 0L);
    }

    private static void draws(boolean isBase) {
        String node = "node parent kind text";
        commit("DrawNode", node, 1, 0, "method", "Renderer.drawPillars");
        commit("DrawNode", node, 2, 0, "method", "Renderer.drawWater");
        String share =
                "labelId node durationNs floorNs stallNs samples draws vertices triangles afterTexture afterPipeline joined";
        long[] ns = isBase ? new long[] {4 * MS, MS, 5 * MS / 2} : new long[] {3 * MS, 2 * MS, 0};
        long ownNs = ns[0] - ns[1] - ns[2];
        commit(
                "DrawShare",
                share,
                0,
                0,
                FRAMES * ns[0],
                FRAMES * ownNs,
                0L,
                (long) FRAMES,
                0.0,
                0.0,
                0.0,
                0.0,
                0.0,
                0.0);
        for (int id = 1; id <= (isBase ? 2 : 1); id++) {
            commit("DrawShare", share, 0, id, FRAMES * ns[id], 0L, 0L, 50L, 50.0 * FRAMES, 0.0, 0.0, 0.0, 0.0, 0.0);
        }
    }

    private static void renderThread(long bulletsNs) {
        commit("CpuStack", "key call stack", 1L, "", "game.Bullets\tmove\tBullets.java\t41" + RENDER);
        commit("CpuStack", "key call stack", 2L, "glDrawElements", "game.Mesh\tdraw\tMesh.java\t7" + RENDER);
        commit("CpuStack", "key call stack", 3L, "glfwSwapBuffers", "game.Window\tswap\tWindow.java\t5" + RENDER);
        long[] ns = {bulletsNs, 3 * MS, 7 * MS - bulletsNs};
        for (long number = 1; number <= FRAMES; number++) {
            for (int i = 0; i < ns.length; i++) {
                commit("CpuShare", "key samples durationNs hitch lastFrame", i + 1L, ns[i] / MS, ns[i], 0L, number);
            }
        }
    }

    /** A level holds 100 MB, and labels leak 50 KB in each frame. */
    private static void memory() {
        for (long number = 1; number <= FRAMES; number++) {
            long bytes = 100_000_000 + 50_000 * number;
            String totals = "frames liveBytes hostBytes peakBytes liveObjects budgetBytes usedBytes";
            commit("Memory", totals, number, bytes, 0L, bytes, 4 + number, 0L, 0L);
        }
        String stack =
                "stackId version kind name liveBytes liveObjects peakBytes growing bytesPerFrame keptBytes keptObjects stack";
        String caller = "\ngame.Game\trender\tGame.java\t30";
        commit(
                "MemoryStack",
                stack,
                1,
                1L,
                "buffer",
                "",
                100_000_000L,
                4L,
                100_000_000L,
                false,
                0.0,
                0L,
                0L,
                "game.Level\tload\tLevel.java\t12" + caller);
        commit(
                "MemoryStack",
                stack,
                2,
                1L,
                "texture",
                ODD_NAME,
                60_000_000L,
                1_200L,
                60_000_000L,
                true,
                50_000.0,
                60_000_000L,
                1_200L,
                "game.Label\tmake\tLabel.java\t41" + caller);
    }
}
