package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.frames;
import static io.gpupass.it.opengl.kit.Context.Kind.CORE;
import static io.gpupass.it.opengl.kit.Paint.draw;
import static io.gpupass.it.opengl.kit.Paint.framebuffer;
import static io.gpupass.it.opengl.kit.Paint.group;
import static org.lwjgl.opengl.EXTDirectStateAccess.glCopyTextureSubImage2DEXT;
import static org.lwjgl.opengl.EXTDirectStateAccess.glGetTextureImageEXT;
import static org.lwjgl.opengl.GL45C.*;
import static org.lwjgl.opengl.NVPathRendering.GL_BOUNDING_BOX_NV;
import static org.lwjgl.opengl.NVPathRendering.glCoverFillPathNV;
import static org.lwjgl.opengl.NVPathRendering.glStencilThenCoverStrokePathNV;
import static org.lwjgl.opengl.OVRMultiview.glFramebufferTextureMultiviewOVR;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.opengl.kit.StandIns;
import java.util.function.IntConsumer;

/** Programs whose passes do not begin where they bind a framebuffer. */
public final class GlTargets {
    public static final int READS = 20;

    private GlTargets() {}

    public static void main(String[] args) {
        GlScenarios scenarios = new GlScenarios(args);
        scenarios.run("attachments", CORE, context -> {
            int[] textures = threeTextures();
            effects(
                    context,
                    i -> glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[i], 0));
        });
        scenarios.run("levels", CORE, context -> {
            int texture = threeTextures()[0];
            effects(context, i -> glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, i));
        });
        scenarios.run("drawBuffer", CORE, context -> drawBuffers(context, i -> glDrawBuffer(GL_COLOR_ATTACHMENT0 + i)));
        scenarios.run(
                "drawBuffers", CORE, context -> drawBuffers(context, i -> glDrawBuffers(GL_COLOR_ATTACHMENT0 + i)));
        scenarios.run(
                "namedDrawBuffers",
                CORE,
                context -> drawBuffers(
                        context,
                        i -> glNamedFramebufferDrawBuffers(
                                glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING), new int[] {GL_COLOR_ATTACHMENT0 + i})));
        scenarios.run("pingPong", CORE, context -> {
            int[] targets = {framebuffer(8), framebuffer(8)};
            effects(context, i -> glBindFramebuffer(GL_FRAMEBUFFER, targets[i % 2]));
        });
        scenarios.run("reads", CORE, context -> frames(context, GlTargets::drawAndRead));
        scenarios.run("extCopies", Context.Kind.COMPATIBILITY, GlTargets::extCopies);
        scenarios.run("paths", CORE, GlTargets::paths);
        scenarios.run("multiview", CORE, GlTargets::multiview);
        scenarios.run("widgets", CORE, context -> {
            int widget = framebuffer(8);
            frames(context, () -> world(widget));
        });
        scenarios.run("nestedGroups", CORE, context -> frames(context, () -> afterClear(GlTargets::groups)));
        scenarios.run(
                "rootGroup",
                CORE,
                context -> frames(context, () -> afterClear(() -> group("game", GlTargets::groups))));
        scenarios.run("bufferClears", CORE, GlTargets::bufferClears);
    }

    /** Leaves a framebuffer bound. */
    private static int[] threeTextures() {
        glBindFramebuffer(GL_FRAMEBUFFER, glCreateFramebuffers());
        int[] textures = new int[3];
        glCreateTextures(GL_TEXTURE_2D, textures);
        for (int texture : textures) {
            glTextureStorage2D(texture, 3, GL_RGBA8, 8, 8);
        }
        return textures;
    }

    private static void drawBuffers(Context context, IntConsumer choose) {
        int[] textures = threeTextures();
        for (int i = 0; i < textures.length; i++) {
            glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0 + i, textures[i], 0);
        }
        effects(context, choose);
    }

    private static void effects(Context context, IntConsumer choose) {
        frames(context, () -> {
            shadows(choose);
            lighting(choose);
            bloom(choose);
        });
    }

    private static void shadows(IntConsumer choose) {
        choose.accept(0);
        draw();
        // Choosing the same target again begins no pass.
        choose.accept(0);
        draw();
    }

    private static void lighting(IntConsumer choose) {
        choose.accept(1);
        draw();
    }

    private static void bloom(IntConsumer choose) {
        choose.accept(2);
        draw();
    }

    private static void drawAndRead() {
        glClear(GL_COLOR_BUFFER_BIT);
        for (int i = 0; i < READS; i++) {
            draw();
            Paint.picture();
        }
    }

    private static void world(int widget) {
        glClear(GL_COLOR_BUFFER_BIT);
        for (int i = 0; i < 4; i++) {
            widget(widget);
            draw();
        }
    }

    private static void widget(int target) {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        glClear(GL_COLOR_BUFFER_BIT);
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
    }

    private static void afterClear(Runnable draws) {
        glClear(GL_COLOR_BUFFER_BIT);
        draws.run();
    }

    private static void groups() {
        group("world", () -> {
            group("terrain", Paint::draw);
            group("water", Paint::draw);
        });
        group("hud", Paint::draw);
    }

    private static void paths(Context context) {
        StandIns.supplyMissing(context);
        frames(context, () -> {
            group("fill", () -> glCoverFillPathNV(1, GL_BOUNDING_BOX_NV));
            group("stroke", () -> glStencilThenCoverStrokePathNV(1, 1, ~0, GL_BOUNDING_BOX_NV));
        });
    }

    private static void multiview(Context context) {
        StandIns.supplyMissing(context);
        int eyes = framebuffer(8);
        glBindFramebuffer(GL_FRAMEBUFFER, eyes);
        glFramebufferTextureMultiviewOVR(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, glGenTextures(), 0, 0, 2);
        frames(context, () -> {
            glBindFramebuffer(GL_FRAMEBUFFER, eyes);
            group("eyes", Paint::draw);
            glBindFramebuffer(GL_FRAMEBUFFER, 0);
            group("mirror", Paint::draw);
        });
    }

    private static void extCopies(Context context) {
        int texture = glGenTextures();
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 1, 1);
        frames(context, () -> {
            group("scene", Paint::draw);
            group("copy", () -> glCopyTextureSubImage2DEXT(texture, GL_TEXTURE_2D, 0, 0, 0, 0, 0, 1, 1));
            group("read", () -> glGetTextureImageEXT(texture, GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, new int[1]));
        });
    }

    /** The uploads come in each form that LWJGL has, and inside a pass. */
    private static void bufferClears(Context context) {
        int buffer = glGenBuffers();
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        frames(context, () -> {
            group("scene", () -> {
                draw();
                glBufferData(GL_ARRAY_BUFFER, new short[4], GL_STREAM_DRAW);
                glBufferData(GL_ARRAY_BUFFER, new float[1 << 17], GL_STREAM_DRAW);
                glBufferSubData(GL_ARRAY_BUFFER, 0, new double[1 << 16]);
                draw();
            });
            group("zero", () -> glClearNamedBufferData(buffer, GL_R32F, GL_RED, GL_FLOAT, new float[1]));
        });
    }
}
