package io.gpupass.it.opengl;

import static io.gpupass.it.opengl.GlScenarios.FRAMES;
import static org.lwjgl.opengles.EXTDisjointTimerQuery.*;
import static org.lwjgl.opengles.GLES32.*;

import io.gpupass.it.kit.Interposer;
import io.gpupass.it.opengl.kit.EsContext;
import io.gpupass.it.probe.Facts;
import io.gpupass.it.probe.Jmx;
import java.util.function.IntConsumer;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** Draws with OpenGL ES. Each scenario has a context and a device of its own. */
public final class GlEs {
    private static final int SIZE = 16;
    private static final int DISJOINT_FRAME = 5;

    private static boolean isDisjoint;
    private static int offscreen;

    private GlEs() {}

    public static void main(String[] args) {
        run("plain", FRAMES, false, frame -> picture());
        run("disjoint", FRAMES - 1, false, GlEs::withDisjoint);
        run("elapsed", FRAMES - 1, true, frame -> picture());
        run("ownElapsed", FRAMES - 1, true, frame -> underOwnQuery());
    }

    private static void picture() {
        shadows();
        scene();
    }

    private static void shadows() {
        glBindFramebuffer(GL_FRAMEBUFFER, offscreen);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    private static void scene() {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glDrawArraysInstanced(GL_TRIANGLES, 0, 3, 2);
    }

    /** The agent is the first to ask after the event, and the program asks a frame later in two ways. */
    private static void withDisjoint(int frame) {
        picture();
        isDisjoint = frame == DISJOINT_FRAME;
        if (frame == DISJOINT_FRAME + 1) {
            int[] again = {-1};
            int first = glGetInteger(GL_GPU_DISJOINT_EXT);
            glGetIntegerv(GL_GPU_DISJOINT_EXT, again);
            Facts.print("disjoint.answers", first + " " + again[0]);
        }
    }

    private static void underOwnQuery() {
        shadows();
        int query = glGenQueriesEXT();
        glBeginQueryEXT(GL_TIME_ELAPSED_EXT, query);
        scene();
        glEndQueryEXT(GL_TIME_ELAPSED_EXT);
        if (glGetQueryObjectui64EXT(query, GL_QUERY_RESULT_EXT) == 0) {
            throw new IllegalStateException("the program's own query has no time");
        }
        glDeleteQueriesEXT(query);
    }

    private static void run(String name, int timedFrames, boolean hidesTimestamps, IntConsumer frame) {
        try (EsContext context = new EsContext()) {
            interpose(context.capabilities, hidesTimestamps);
            EsContext.useCovering("out vec4 colour; void main() { colour = vec4(1); }");
            offscreen = EsContext.framebuffer(SIZE);
            for (int i = 0; i < FRAMES; i++) {
                frame.accept(i);
                glFinish();
                context.swap();
            }
            Facts.print(name + ".error", glGetError());
        }
        Jmx.scenario(name, timedFrames);
    }

    /** Only the agent reads these fields. It sees a disjoint event on demand, and a counter without bits as on macOS. */
    private static void interpose(Object capabilities, boolean hidesTimestamps) {
        Interposer.wrap(capabilities, "glGetIntegerv", (real, name, out, c, d) -> {
            JNI.invokePPP(name, out, real);
            if ((int) name == GL_GPU_DISJOINT_EXT && isDisjoint) {
                MemoryUtil.memPutInt(out, 1);
                isDisjoint = false;
            }
            return 0;
        });
        Interposer.wrap(capabilities, "glGetQueryivEXT", (real, target, name, out, d) -> {
            JNI.invokePPPP(target, name, out, real);
            if ((int) target == GL_TIMESTAMP_EXT && hidesTimestamps) {
                MemoryUtil.memPutInt(out, 0);
            }
            return 0;
        });
    }
}
