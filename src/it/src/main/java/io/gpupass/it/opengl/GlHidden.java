package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.kit.Context.Kind.CORE;
import static org.lwjgl.opengl.GL33C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL33C.glBindFramebuffer;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;

/** Draws on for a while without swapping, as behind a minimised window. */
public final class GlHidden {
    private static final int HIDDEN_FRAMES = 60;

    private GlHidden() {}

    public static void main(String[] args) {
        GlScenarios scenarios = new GlScenarios(args);
        scenarios.run("onePass", CORE, 2 * GlScenarios.FRAMES, context -> hide(context, GlHidden::scene));
        scenarios.run("twoPasses", CORE, 2 * GlScenarios.FRAMES, context -> {
            int shadows = Paint.framebuffer(8);
            hide(context, () -> {
                shadow(shadows);
                scene();
            });
        });
    }

    private static void hide(Context context, Runnable frame) {
        for (int i = 0; i <= 2 * GlScenarios.FRAMES + HIDDEN_FRAMES; i++) {
            frame.run();
            if (i < GlScenarios.FRAMES || i >= GlScenarios.FRAMES + HIDDEN_FRAMES) {
                GlScenarios.endFrame(context);
            } else {
                GlScenarios.sleep(10);
            }
        }
    }

    private static void shadow(int framebuffer) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        Paint.draw();
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }

    private static void scene() {
        Paint.draw();
    }
}
