package io.gpupass.it.mods;

import static org.lwjgl.opengl.GL33.*;

import io.gpupass.it.opengl.kit.Paint;

/** The game's renderer, which has one pass of its own. */
public final class Level {
    private static final int[] TARGETS = new int[6];
    private static int next;

    private Level() {}

    public static void render() {
        pass();
        sky();
    }

    /** Each call draws to another target than the last, and so is a pass. */
    public static void pass() {
        int index = next++ % TARGETS.length;
        if (TARGETS[index] == 0) {
            TARGETS[index] = Paint.framebuffer(8);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, TARGETS[index]);
        Paint.draw();
    }

    private static void sky() {}
}
