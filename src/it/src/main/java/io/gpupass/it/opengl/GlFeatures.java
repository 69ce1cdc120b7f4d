package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static io.gpupass.it.opengl.GlScenarios.endFrame;
import static io.gpupass.it.opengl.GlScenarios.frames;
import static io.gpupass.it.opengl.GlScenarios.sleep;
import static io.gpupass.it.opengl.kit.Context.Kind.COMPATIBILITY;
import static io.gpupass.it.opengl.kit.Context.Kind.CORE;
import static io.gpupass.it.opengl.kit.Paint.draw;
import static io.gpupass.it.opengl.kit.Paint.group;
import static org.lwjgl.opengl.GL11C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL11C.glDrawArrays;
import static org.lwjgl.opengl.GL46C.*;

import io.gpupass.it.hosts.Scenarios;
import io.gpupass.it.kit.Device;
import io.gpupass.it.kit.Scene;
import io.gpupass.it.kit.Setup;
import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import io.gpupass.it.probe.Operations;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.lwjgl.egl.EGL;
import org.lwjgl.system.JNI;

/** The agent's options and operations, used on OpenGL. Most scenarios need options of their own. */
public final class GlFeatures {
    public static final int SLEEP_MS = 40;

    private static final String COSTLY =
            "float x = gl_FragCoord.x; for (int i = 0; i < 200; i++) x = sin(x); colour = vec4(x);";

    private GlFeatures() {}

    public static void main(String[] args) {
        GlScenarios scenarios = new GlScenarios(args);
        scenarios.run("statistics", CORE, context -> statistics(context, false));
        scenarios.run("ownStatistics", CORE, context -> statistics(context, true));
        scenarios.run("earlyStatistics", CORE, GlFeatures::earlyStatistics);
        scenarios.run("plain", CORE, context -> frames(context, () -> group("pass", Paint::draw)));
        scenarios.run("stopped", COMPATIBILITY, 0, GlFeatures::stopped);
        scenarios.run("draws", CORE, GlFeatures::draws);
        scenarios.run("crowd", CORE, 0, GlFeatures::crowd);
        scenarios.run("twoPasses", CORE, GlFeatures::twoPasses);
        scenarios.run("earlyTag", CORE, GlFeatures::earlyTag);
        scenarios.run("tiles", CORE, GlFeatures::tiles);
        scenarios.run("slowSwap", CORE, GlFeatures::slowSwaps);
        scenarios.run("compile", CORE, 0, GlFeatures::compile);
        scenarios.run("measure", CORE, 0, GlFeatures::measure);
        scenarios.run("unseenSwap", CORE, Boolean.getBoolean("linger") ? 0 : FRAMES, GlFeatures::unseenSwap);
        scenarios.run("endFrame", CORE, GlFeatures::endFrames);
        scenarios.run("bothApis", CORE, 0, GlFeatures::bothApis);
    }

    private static void statistics(Context context, boolean own) {
        int raster = glGetInteger(GL_CURRENT_PROGRAM);
        int compute = Paint.compute();
        int query = glGenQueries();
        frames(context, () -> {
            glUseProgram(compute);
            group("compute", () -> glDispatchCompute(5, 1, 1));
            glUseProgram(raster);
            group("render", () -> {
                draw();
                if (own) {
                    glBeginQuery(GL_VERTEX_SHADER_INVOCATIONS, query);
                    draw();
                    glEndQuery(GL_VERTEX_SHADER_INVOCATIONS);
                }
            });
        });
        if (own) {
            Facts.print("vertices", glGetQueryObjecti(query, GL_QUERY_RESULT));
            int fragments = glGenQueries();
            glBeginQuery(GL_FRAGMENT_SHADER_INVOCATIONS, fragments);
            draw();
            glEndQuery(GL_FRAGMENT_SHADER_INVOCATIONS);
            Facts.print("fragments", glGetQueryObjecti(fragments, GL_QUERY_RESULT));
        }
    }

    /** The program's query is open when the context first draws. */
    private static void earlyStatistics(Context context) {
        int query = glGenQueries();
        glBeginQuery(GL_VERTEX_SHADER_INVOCATIONS, query);
        frames(context, () -> group("pass", Paint::draw));
        glEndQuery(GL_VERTEX_SHADER_INVOCATIONS);
        Facts.print("earlyVertices", glGetQueryObjecti(query, GL_QUERY_RESULT));
    }

    /** The program makes up a query name after timing has stopped, as it does when a stack overflows inside a hook. */
    private static void stopped(Context context) {
        frames(context, () -> group("pass", Paint::draw));
        try {
            Class.forName("java.lang.GpuPassHook").getField("missed").set(null, new StackOverflowError());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the agent's hook is missing", e);
        }
        glBeginQuery(GL_SAMPLES_PASSED, 1);
        glEndQuery(GL_SAMPLES_PASSED);
    }

    private static void draws(Context context) {
        int cheap = glGetInteger(GL_CURRENT_PROGRAM);
        int costly = Paint.raster(COSTLY);
        bindManyTiles();
        glObjectLabel(GL_PROGRAM, costly, "waves");
        frames(
                context,
                () -> group("main", () -> {
                    terrain(cheap);
                    water(costly);
                    terrain(cheap);
                }));
    }

    /** Each frame has 10,000 draws, of which all but one have no vertices. */
    private static void crowd(Context context) {
        int program = Paint.raster(COSTLY);
        bindManyTiles();
        for (int frame = 0; frame < 120; frame++) {
            group("main", () -> {
                grass();
                water(program);
            });
            GlScenarios.endFrame(context);
        }
    }

    private static void grass() {
        for (int i = 0; i < 9_999; i++) {
            glDrawArrays(GL_TRIANGLES, 0, 0);
        }
    }

    private static void twoPasses(Context context) {
        int program = glGetInteger(GL_CURRENT_PROGRAM);
        bindManyTiles();
        frames(context, () -> {
            group("first", () -> terrain(program));
            group("second", () -> water(program));
        });
    }

    /** The tag for a frame's first draw is set while the last pass of the frame before is still open. */
    private static void earlyTag(Context context) {
        int program = glGetInteger(GL_CURRENT_PROGRAM);
        bindManyTiles();
        frames(context, () -> {
            group("first", () -> terrain(program));
            water(program);
            prepareTerrain();
        });
    }

    private static void prepareTerrain() {}

    /** llvmpipe draws in tiles of 64 by 64 pixels. */
    private static void bindManyTiles() {
        glBindFramebuffer(GL_FRAMEBUFFER, Paint.framebuffer(256));
        glViewport(0, 0, 256, 256);
    }

    /** One pass keeps the driver busy. In the other it is the program that takes long. */
    private static void tiles(Context context) {
        int cheap = glGetInteger(GL_CURRENT_PROGRAM);
        int costly = Paint.raster(COSTLY);
        bindManyTiles();
        long[] wallNs = new long[FRAMES];
        for (int i = 0; i < FRAMES; i++) {
            long start = System.nanoTime();
            group("costly", () -> water(costly));
            glFinish();
            wallNs[i] = System.nanoTime() - start;
            group("cheap", () -> {
                terrain(cheap);
                sleep(SLEEP_MS);
            });
            endFrame(context);
        }
        Facts.print("leastWallMs", Arrays.stream(wallNs).min().orElseThrow() / 1e6);
    }

    private static void slowSwaps(Context context) {
        int other = Paint.framebuffer(8);
        for (int i = 0; i < FRAMES; i++) {
            glBindFramebuffer(GL_FRAMEBUFFER, other);
            group("first", Paint::draw);
            glBindFramebuffer(GL_FRAMEBUFFER, 0);
            glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, "last");
            draw();
            slowSwap();
            glPopDebugGroup();
        }
    }

    /** Stands for a swap that LWJGL does not see, and that waits for the display. */
    private static void slowSwap() {
        sleep(SLEEP_MS);
    }

    private static void terrain(int program) {
        glUseProgram(program);
        draw();
    }

    private static void water(int program) {
        glUseProgram(program);
        draw();
    }

    /** One frame among many compiles shaders for 300 ms. */
    private static void compile(Context context) {
        String statements = "colour = vec4(0);" + "colour = sin(colour + gl_FragCoord);".repeat(200);
        // The first call through this class loads it, which is slow too.
        glDeleteProgram(0);
        for (int frame = 0; frame < 100; frame++) {
            long start = System.nanoTime();
            while (frame == 90 && System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(300)) {
                // The comment keeps the driver's shader cache from knowing the source.
                glDeleteProgram(Paint.raster(statements
                        .concat("// ")
                        .concat(Long.toString(System.nanoTime()))
                        .concat("\n")));
            }
            group("pass", Paint::draw);
            endFrame(context);
        }
    }

    /** The measurement begins in the middle of a pass, and has no frame end in it. */
    private static void measure(Context context) {
        group("before", () -> {
            draw();
            Jmx.await(Jmx.BEAN, () -> true);
            Facts.print("measured", Operations.measure(() -> {
                draw();
                group("inside", () -> glGenerateMipmap(GL_TEXTURE_2D));
            }));
        });
        context.swap();
    }

    /** Swaps as RuneLite does, through a native method that is none of LWJGL's swaps. */
    private static void unseenSwap(Context context) {
        boolean lingers = Boolean.getBoolean("linger");
        for (int i = 0; i < (lingers ? 9 * FRAMES : FRAMES); i++) {
            group("pass", Paint::draw);
            glFinish();
            JNI.callPPI(context.display, context.surface, EGL.getCapabilities().eglSwapBuffers);
            sleep(lingers ? 100 : 0);
        }
        if (lingers) {
            Facts.awaitTest();
            Jmx.snapshot("lingered");
        }
    }

    private static void endFrames(Context context) {
        Jmx.await(Jmx.BEAN, () -> true);
        for (int i = 0; i < FRAMES; i++) {
            group("pass", Paint::draw);
            Operations.call("endFrame");
            Facts.print("flushed" + i, Operations.flush(Operations.PATIENCE_MS));
        }
        Jmx.snapshot("flushed");
    }

    /** OpenGL draws first, and goes on while a Vulkan device comes. */
    private static void bothApis(Context context) {
        frames(context, () -> group("overlay", Paint::draw));
        try (Device device = Setup.vulkan10().open()) {
            Scene scene = Scene.create(device);
            Scenarios.frames(device, commands -> scene.draw(commands, "main"));
            // The agent cannot know that this frame is whole, and leaves it out.
            group("overlay", Paint::draw);
            endFrame(context);
            frames(context, () -> group("overlay", Paint::draw));
            Jmx.awaitFrames(FRAMES);
            Jmx.awaitFrames(Jmx.BEAN + ",device=2", FRAMES);
            // Vulkan has a bean of its own until the first device of OpenGL has been read to its end.
            Jmx.await(Jmx.BEAN, () -> !Jmx.isRegistered(Jmx.BEAN + ",device=1"));
            Jmx.snapshot("both");
        }
    }
}
