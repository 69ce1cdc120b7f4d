package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.frames;
import static io.gpupass.it.opengl.kit.Context.Kind.COMPATIBILITY;
import static io.gpupass.it.opengl.kit.Context.Kind.CORE;
import static io.gpupass.it.opengl.kit.Paint.draw;
import static io.gpupass.it.opengl.kit.Paint.framebuffer;
import static io.gpupass.it.opengl.kit.Paint.group;
import static org.lwjgl.opengl.GL45C.*;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.lwjgl.BufferUtils;
import org.lwjgl.egl.EGL10;
import org.lwjgl.opengl.ARBComputeShader;
import org.lwjgl.opengl.ARBDrawInstanced;
import org.lwjgl.opengl.ARBFramebufferObject;
import org.lwjgl.opengl.EXTFramebufferObject;
import org.lwjgl.opengl.GL11;
import org.lwjgl.opengl.GL30;
import org.lwjgl.opengl.GL45;
import org.lwjgl.opengl.KHRDebug;
import org.lwjgl.system.MemoryUtil;

/** What counts as a pass in OpenGL, and what names it. */
public final class GlPassesHost {
    public static final int STEADY_FRAMES = 200;
    public static final int SCREEN_FRAMES = 30;
    public static final int PAUSE_MS = 20;
    private static final int JOB_STEPS = 70_000;

    private GlPassesHost() {}

    public static void main(String[] args) {
        GlScenarios scenarios = new GlScenarios(args);
        scenarios.run("sites", CORE, GlPassesHost::sites);
        scenarios.run("screens", CORE, 2 * SCREEN_FRAMES, GlPassesHost::screens);
        scenarios.run("dispatches", CORE, GlPassesHost::dispatches);
        scenarios.run("aliases", COMPATIBILITY, GlPassesHost::aliases);
        scenarios.run("groups", CORE, GlPassesHost::groups);
        scenarios.run("objects", CORE, GlPassesHost::objects);
        scenarios.run("graph", CORE, GlPassesHost::graph);
        scenarios.run("clearsFirst", CORE, GlPassesHost::clearsFirst);
        scenarios.run("twoSurfaces", CORE, GlPassesHost::twoSurfaces);
        scenarios.run("waits", CORE, GlPassesHost::waits);
        scenarios.run("longJob", CORE, GlPassesHost::longJob);
        scenarios.run("uploader", CORE, GlPassesHost::uploader);
        scenarios.run("manyContexts", CORE, 2 * GlScenarios.FRAMES, GlPassesHost::manyContexts);
        scenarios.run("paused", CORE, GlPassesHost::paused);
        scenarios.run("steady", CORE, 2 * STEADY_FRAMES, GlPassesHost::steady);
    }

    private static void sites(Context context) {
        int shadows = framebuffer(8);
        int raster = glGetInteger(GL_CURRENT_PROGRAM);
        int compute = Paint.compute();
        frames(context, () -> {
            glUseProgram(compute);
            simulate();
            glUseProgram(raster);
            shadow(shadows);
            mipmaps();
            scene();
        });
    }

    /** One screen follows another, with the same target and program. */
    private static void screens(Context context) {
        for (int i = 0; i < 2 * SCREEN_FRAMES; i++) {
            Runnable screen = i < SCREEN_FRAMES ? GlPassesHost::menu : GlPassesHost::scene;
            screen.run();
            GlScenarios.endFrame(context);
        }
    }

    private static void menu() {
        draw();
    }

    private static void simulate() {
        glDispatchCompute(2, 3, 1);
        glDispatchCompute(4, 1, 1);
    }

    /** Three passes of two dispatches each, with nothing but a change of program between them. */
    private static void dispatches(Context context) {
        int[] programs = {Paint.compute(), Paint.compute(), Paint.compute(), Paint.compute()};
        frames(context, () -> {
            glUseProgram(programs[0]);
            simulate();
            cull(programs[1]);
            cull(programs[2]);
            glUseProgram(programs[3]);
            simulate();
        });
    }

    private static void cull(int program) {
        glUseProgram(program);
        glDispatchCompute(1, 1, 1);
    }

    private static void shadow(int target) {
        glBindFramebuffer(GL_FRAMEBUFFER, target);
        draw();
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
        glFlush();
        draw();
    }

    private static void mipmaps() {
        glGenerateMipmap(GL_TEXTURE_2D);
    }

    private static void scene() {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        draw();
        draw();
    }

    /** Each of six passes enters by other classes, and so do the dispatches and the transfers. */
    private static void aliases(Context context) {
        int first = framebuffer(8);
        int raster = glGetInteger(GL_CURRENT_PROGRAM);
        int compute = Paint.compute();
        frames(context, () -> {
            group("render", () -> {
                GL30.glBindFramebuffer(GL_FRAMEBUFFER, first);
                GL11.glDrawArrays(GL_TRIANGLES, 0, 3);
                EXTFramebufferObject.glBindFramebufferEXT(GL_FRAMEBUFFER, 0);
                ARBDrawInstanced.glDrawArraysInstancedARB(GL_TRIANGLES, 0, 3, 1);
                ARBFramebufferObject.glBindFramebuffer(GL_FRAMEBUFFER, first);
                glMultiDrawArrays(GL_TRIANGLES, new int[] {0}, new int[] {3});
                int doomed = framebuffer(4);
                glBindFramebuffer(GL_FRAMEBUFFER, doomed);
                glClearNamedFramebufferfv(doomed, GL_COLOR, 0, new float[4]);
                // Deleting the bound framebuffer binds the default one.
                glDeleteFramebuffers(new int[] {doomed});
                GL11.glDrawElements(GL_TRIANGLES, BufferUtils.createByteBuffer(3));
                glBindFramebuffer(GL_FRAMEBUFFER, first);
                glClearBufferfv(GL_COLOR, 0, new float[4]);
            });
            glUseProgram(compute);
            KHRDebug.glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, "compute");
            GL45.glDispatchCompute(1, 1, 1);
            ARBComputeShader.glDispatchCompute(2, 1, 1);
            KHRDebug.glPopDebugGroup();
            glUseProgram(raster);
            group("transfer", () -> {
                GL11.glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, new int[1]);
                GL11.glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, BufferUtils.createByteBuffer(4));
                glBlitNamedFramebuffer(0, first, 0, 0, 8, 8, 0, 0, 8, 8, GL_COLOR_BUFFER_BIT, GL_NEAREST);
            });
        });
    }

    private static void groups(Context context) {
        int other = framebuffer(8);
        byte[] text = "bloom, and what lies behind its end".getBytes(StandardCharsets.US_ASCII);
        frames(
                context,
                () -> group("frame", () -> {
                    group("sky", Paint::draw);
                    group("main", () -> {
                        glClear(GL_DEPTH_BUFFER_BIT);
                        group("opaque", Paint::draw);
                        group("glass", () -> group("inner", Paint::draw));
                    });
                    glClear(GL_DEPTH_BUFFER_BIT);
                    group("lone", Paint::draw);
                    glPushDebugGroup(
                            GL_DEBUG_SOURCE_APPLICATION,
                            0,
                            BufferUtils.createByteBuffer(text.length)
                                    .put(text)
                                    .flip()
                                    .limit(5));
                    glBindFramebuffer(GL_FRAMEBUFFER, other);
                    draw();
                    glPopDebugGroup();
                    glBindFramebuffer(GL_FRAMEBUFFER, 0);
                }));
    }

    private static void objects(Context context) {
        int named = framebuffer(8);
        glObjectLabel(GL_FRAMEBUFFER, named, "gbuffer");
        int byTexture = framebuffer(8);
        glObjectLabel(GL_TEXTURE, glGetInteger(GL_TEXTURE_BINDING_2D), "shadow map");
        int raster = glGetInteger(GL_CURRENT_PROGRAM);
        int compute = Paint.compute();
        glObjectLabel(GL_PROGRAM, compute, "cull");
        frames(context, () -> {
            glUseProgram(compute);
            simulate();
            glUseProgram(raster);
            shadow(named);
            shadow(byTexture);
        });
    }

    private static void graph(Context context) {
        int[] sizes = {8, 4, 4};
        int[] targets = {framebuffer(8), framebuffer(4), framebuffer(4)};
        frames(context, () -> {
            for (int i = 0; i < targets.length; i++) {
                glViewport(0, 0, sizes[i], sizes[i]);
                shadow(targets[i]);
            }
        });
    }

    /** A clear ignores the viewport, so a program may set that after it. */
    private static void clearsFirst(Context context) {
        int[] sizes = {8, 4};
        int[] targets = {framebuffer(8), framebuffer(4)};
        frames(context, () -> {
            for (int i = 0; i < targets.length; i++) {
                glBindFramebuffer(GL_FRAMEBUFFER, targets[i]);
                glClear(GL_COLOR_BUFFER_BIT);
                glViewport(0, 0, sizes[i], sizes[i]);
                draw();
            }
        });
    }

    /** One context draws two windows in each frame. */
    private static void twoSurfaces(Context context) {
        long[] surfaces = {context.surface, context.newSurface()};
        for (int i = 0; i < 2 * GlScenarios.FRAMES; i++) {
            long surface = surfaces[i % 2];
            EGL10.eglMakeCurrent(context.display, surface, surface, context.handle);
            draw();
            glFinish();
            EGL10.eglSwapBuffers(context.display, surface);
        }
    }

    /** The program waits for the GPU in each way, and then takes its time over the result. */
    private static void waits(Context context) {
        int raster = glGetInteger(GL_CURRENT_PROGRAM);
        int compute = Paint.compute();
        glBindBuffer(GL_ARRAY_BUFFER, glGenBuffers());
        glBufferData(GL_ARRAY_BUFFER, new int[1], GL_DYNAMIC_READ);
        frames(context, () -> {
            glUseProgram(compute);
            solve("finish", () -> glFinish());
            solve("fence", GlPassesHost::awaitFence);
            solve("read", () -> glGetBufferSubData(GL_ARRAY_BUFFER, 0, new int[1]));
            solve("map", () -> {
                glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY);
                glUnmapBuffer(GL_ARRAY_BUFFER);
            });
            solve("range", () -> {
                glMapBufferRange(GL_ARRAY_BUFFER, 0, Integer.BYTES, GL_MAP_READ_BIT);
                glUnmapBuffer(GL_ARRAY_BUFFER);
            });
            group("write", () -> {
                simulate();
                glMapBufferRange(GL_ARRAY_BUFFER, 0, Integer.BYTES, GL_MAP_WRITE_BIT);
                glUnmapBuffer(GL_ARRAY_BUFFER);
                glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
                glUnmapBuffer(GL_ARRAY_BUFFER);
                simulate();
            });
            glUseProgram(raster);
            group("render", () -> {
                draw();
                awaitFence();
                GlScenarios.sleep(PAUSE_MS);
            });
        });
    }

    private static void solve(String name, Runnable wait) {
        group(name, () -> {
            simulate();
            wait.run();
            GlScenarios.sleep(PAUSE_MS);
            simulate();
        });
    }

    private static void awaitFence() {
        long fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        glClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, Long.MAX_VALUE);
        glDeleteSync(fence);
    }

    private static void uploader(Context context) {
        try (Context unused = GlScenarios.open(CORE)) {
            framebuffer(8);
            mipmaps();
            context.makeCurrent();
            frames(context, GlPassesHost::scene);
            Jmx.awaitFrames(GlScenarios.FRAMES);
            Jmx.snapshot("uploading");
        }
        context.makeCurrent();
    }

    /** More contexts come than the agent follows, and only the first draws. */
    private static void manyContexts(Context context) {
        frames(context, GlPassesHost::scene);
        List<Context> others =
                Stream.generate(() -> new Context(CORE)).limit(65).toList();
        context.makeCurrent();
        frames(context, GlPassesHost::scene);
        others.forEach(Context::close);
        context.makeCurrent();
    }

    private static void paused(Context context) {
        Jmx.setEnabled(false);
        frames(context, () -> group("paused", Paint::draw));
        Jmx.setEnabled(true);
        frames(context, () -> group("resumed", Paint::draw));
    }

    /** One program is dispatched from two places, and then from one of them for a long time without a swap. */
    private static void longJob(Context context) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        glUseProgram(Paint.compute());
        frames(context, () -> {
            simulate();
            step();
        });
        // By now the agent has noticed that the swaps have stopped.
        for (int i = 0; i < 100; i++) {
            step();
            GlScenarios.sleep(6);
        }
        long before = 0;
        for (int i = 0; i < 2 * JOB_STEPS; i++) {
            before = i == JOB_STEPS ? threads.getCurrentThreadAllocatedBytes() : before;
            step();
        }
        Facts.print("allocatedForEachStep", (threads.getCurrentThreadAllocatedBytes() - before) / JOB_STEPS);
    }

    /** An empty dispatch costs the driver next to nothing. */
    private static void step() {
        glDispatchCompute(0, 1, 1);
    }

    private static void steady(Context context) {
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        int target = framebuffer(8);
        glObjectLabel(GL_FRAMEBUFFER, target, "shadow");
        // LWJGL allocates when it encodes a text.
        ByteBuffer mipmaps = MemoryUtil.memUTF8("mipmaps", false);
        ByteBuffer scene = MemoryUtil.memUTF8("scene", false);
        long before = 0;
        for (int i = 0; i < 2 * STEADY_FRAMES; i++) {
            before = i == STEADY_FRAMES ? threads.getCurrentThreadAllocatedBytes() : before;
            shadow(target);
            glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, mipmaps);
            mipmaps();
            glPopDebugGroup();
            // This group begins inside its pass, and names it all the same.
            glBindFramebuffer(GL_FRAMEBUFFER, 0);
            glClear(GL_COLOR_BUFFER_BIT);
            glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, scene);
            draw();
            glPopDebugGroup();
            GlScenarios.endFrame(context);
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        Facts.print("allocated", allocated);
    }
}
