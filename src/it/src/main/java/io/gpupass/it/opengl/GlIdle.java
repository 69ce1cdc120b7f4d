package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.sleep;
import static io.gpupass.it.opengl.kit.Context.Kind.CORE;
import static io.gpupass.it.opengl.kit.Paint.draw;
import static io.gpupass.it.opengl.kit.Paint.group;
import static org.lwjgl.opengl.GL45C.*;

import io.gpupass.it.kit.Interposer;
import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.opengl.kit.StandIns;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.lwjgl.system.APIUtil;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** Programs that keep the GPU waiting: in Java, in a stutter, or in a driver that waits for the display. */
public final class GlIdle {
    public static final int FRAMES = 20;
    public static final int PAUSE_MS = 40;
    public static final int STUTTER_MS = 400;

    /** This is too short for a stutter. */
    public static final int SHORT_PAUSE_MS = 3;

    private static final int SPRITES = 1_200;

    /** Hitches are looked for only after some frames. */
    private static final int STUTTER_FRAME = 45;

    private static final long USLEEP = APIUtil.apiCreateLibrary("libc.so.6").getFunctionAddress("usleep");

    /** While this is set, the next call of a replaced function waits. */
    private static boolean waitIsDue;

    private GlIdle() {}

    public static void main(String[] args) {
        GlScenarios scenarios = new GlScenarios(args);
        scenarios.run("between", CORE, FRAMES, context -> frames(context, () -> twoDraws(GlIdle::logic)));
        scenarios.run(
                "beforeSwap",
                CORE,
                FRAMES,
                context -> frames(context, () -> {
                    draw();
                    logic();
                }));
        scenarios.run(
                "readBack",
                CORE,
                FRAMES,
                context -> frames(
                        context,
                        () -> twoDraws(() -> {
                            Paint.picture();
                            logic();
                        })));
        scenarios.run("sprites", CORE, FRAMES, context -> frames(context, GlIdle::sprites));
        scenarios.run("eagerGpu", CORE, FRAMES, GlIdle::eagerGpu);
        stutter(scenarios, "mesh", GlIdle::buildMesh);
        stutter(scenarios, "upload", GlIdle::uploadTexture);
        stutter(scenarios, "firstDraw", GlIdle::drawExplosion);
        scenarios.run("waitInWindow", CORE, FRAMES, context -> vsync(context, context.capabilities.glClear, 1));
        scenarios.run("waitInFirst", CORE, FRAMES, context -> vsync(context, context.capabilities.glClear, 0));
        scenarios.run("waitInError", CORE, FRAMES, context -> vsync(context, context.capabilities.glGetError, 0));
        scenarios.run("waitInBlit", CORE, FRAMES, context -> vsync(context, context.capabilities.glBlitFramebuffer, 1));
    }

    private static void twoDraws(Runnable between) {
        group("scene", () -> {
            draw();
            between.run();
            draw();
        });
    }

    /** On llvmpipe vertices are the driver's work, and only pixels are the GPU's. These draws have none. */
    private static void sprites() {
        glViewport(0, 0, 0, 0);
        for (int i = 0; i < SPRITES; i++) {
            glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 100);
            if (i == SPRITES / 2) {
                logic();
            }
        }
    }

    private static void frames(Context context, Runnable body) {
        warmUp(context);
        for (int i = 0; i < FRAMES; i++) {
            body.run();
            GlScenarios.endFrame(context);
        }
    }

    /** The driver compiles in the first draw. The agent does not see this one. */
    private static void warmUp(Context context) {
        JNI.callV(GL_TRIANGLES, 0, 3, context.capabilities.glDrawArrays);
    }

    private static void logic() {
        spin(PAUSE_MS);
    }

    private static void spin(long ms) {
        for (long startNanos = System.nanoTime(); System.nanoTime() - startNanos < ms * 1_000_000; ) {
            Thread.onSpinWait();
        }
    }

    private static void stutter(GlScenarios scenarios, String name, Runnable slow) {
        scenarios.run(name, CORE, STUTTER_FRAME, context -> {
            warmUp(context);
            waitInside(context, context.capabilities.glTexSubImage2D, STUTTER_MS, false);
            waitInside(context, context.capabilities.glDrawArraysInstanced, STUTTER_MS, false);
            for (int frame = 1; frame <= STUTTER_FRAME; frame++) {
                twoDraws(frame == STUTTER_FRAME ? slow : () -> {});
                GlScenarios.endFrame(context);
                sleep(3);
            }
        });
    }

    private static void buildMesh() {
        spin(STUTTER_MS);
    }

    private static void uploadTexture() {
        waitIsDue = true;
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, GL_RGBA, GL_UNSIGNED_BYTE, ByteBuffer.allocateDirect(0));
    }

    private static void drawExplosion() {
        waitIsDue = true;
        glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 1);
    }

    /** The driver waits for the display in this function, when it is first called in the given stage of the frame. */
    private static void vsync(Context context, long function, int stage) {
        int shadows = Paint.framebuffer(8);
        waitInside(context, function, PAUSE_MS, function == context.capabilities.glGetError);
        IntConsumer begin = number -> waitIsDue = number == stage;
        frames(context, () -> {
            begin.accept(0);
            glBindFramebuffer(GL_FRAMEBUFFER, shadows);
            glClear(GL_COLOR_BUFFER_BIT);
            draw();
            glGetError();
            begin.accept(1);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
            if (function == context.capabilities.glBlitFramebuffer) {
                glBlitFramebuffer(0, 0, 8, 8, 0, 0, 8, 8, GL_COLOR_BUFFER_BIT, GL_NEAREST);
            }
            glClear(GL_COLOR_BUFFER_BIT);
            draw();
        });
    }

    private static void waitInside(Context context, long function, long ms, boolean callsDriver) {
        StandIns.replace(context, function, (real, a, b, c, d) -> {
            if (waitIsDue) {
                waitIsDue = false;
                JNI.invokeI((int) (ms * 1_000), USLEEP);
            }
            return callsDriver ? JNI.callI(real) : 0;
        });
    }

    /** The agent sees an unknown GPU that takes each command as it is issued, and so begins every piece early. */
    private static void eagerGpu(Context context) {
        Map<Integer, Long> ticks = new HashMap<>();
        long name = MemoryUtil.memAddress(MemoryUtil.memASCII("Eager"));
        Interposer.wrap(
                context.capabilities,
                "glGetString",
                (real, which, b, c, d) -> (int) which == GL_RENDERER ? name : JNI.invokeP((int) which, real));
        Interposer.wrap(context.capabilities, "glQueryCounter", (real, query, target, c, d) -> {
            ticks.put((int) query, glGetInteger64(GL_TIMESTAMP));
            return JNI.invokePPP(query, target, real);
        });
        Interposer.wrap(context.capabilities, "glGetQueryObjectui64v", (real, query, which, out, d) -> {
            MemoryUtil.memPutLong(out, Objects.requireNonNull(ticks.get((int) query)));
            return 0;
        });
        frames(context, () -> twoDraws(() -> spin(SHORT_PAUSE_MS)));
    }
}
