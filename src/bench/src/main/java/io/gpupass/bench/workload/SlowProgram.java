package io.gpupass.bench.workload;

import static org.lwjgl.opengl.GL43C.*;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import org.lwjgl.BufferUtils;

/** OpenGL programs of two passes, in which the GPU mostly waits for the program's own code. */
public final class SlowProgram {
    public static final List<String> PASSES = List.of("scene", "post");

    /** What is set before each small draw. The more it is, the sooner the driver's buffer is full. */
    private enum State {
        UNIFORM,
        PROGRAM,
        LARGE_PROGRAM,
        LARGE_PROGRAM_AND_MATRICES
    }

    /** The small draws of the first pass with the Java before each, and the Java after a read-back between the passes. */
    public enum Kind {
        SPRITES(10_000, State.UNIFORM, 800, 0),
        FEWER_SPRITES(2_000, State.PROGRAM, 4_000, 0),
        PICK(0, State.UNIFORM, 0, 20_000_000),
        SPRITES_WITH_BINDS(10_000, State.PROGRAM, 800, 0),
        MODELS(2_000, State.LARGE_PROGRAM, 4_000, 0),
        /** The driver limits this one. */
        MESHES(10_000, State.LARGE_PROGRAM_AND_MATRICES, 0, 0),
        /** Quick frames, which give the JIT compiler what half a minute of the others would. */
        WARM_UP(800, State.UNIFORM, 0, 0);

        private final int draws;
        private final State state;
        private final long drawNs;
        private final long pickNs;

        Kind(int draws, State state, long drawNs, long pickNs) {
            this.draws = draws;
            this.state = state;
            this.drawNs = drawNs;
            this.pickNs = pickNs;
        }
    }

    /** Who times the passes. With {@code QUEUED} the program does, and keeps the GPU's queue full, which gives the truth. */
    public enum Timing {
        AGENT,
        BY_HAND,
        QUEUED
    }

    private static final int SIZE_PX = 256;
    private static final long LARGE_DRAW_NS = 300_000;

    /** This many large draws keep the GPU at work for longer than the program takes to issue a frame. */
    private static final int BALLAST_DRAWS = 60;

    private final Context context = new Context(Context.Kind.FAST);
    private final int[] framebuffers = {Paint.framebuffer(SIZE_PX), Paint.framebuffer(SIZE_PX)};
    private final int program = Paint.covering("#version 330\n" + GlRenderer.SPIN);
    private final int largeProgram = Paint.covering("#version 330\nuniform mat4 matrices[4];\n"
            + GlRenderer.SPIN.replace("vec4(value)", "matrices[steps & 3] * vec4(value)"));
    private final int stepsUniform = glGetUniformLocation(program, "steps");
    private final int matricesUniform = glGetUniformLocation(largeProgram, "matrices");
    private final int largeStepsUniform = glGetUniformLocation(largeProgram, "steps");
    private final FloatBuffer matrices = BufferUtils.createFloatBuffer(4 * 16);
    private final int[][] queries = new int[Renderer.IN_FLIGHT][2 * PASSES.size()];
    private final ByteBuffer pixel = ByteBuffer.allocateDirect(4);
    private int largeSteps;

    public SlowProgram() {
        glBindVertexArray(glGenVertexArrays());
        glUseProgram(program);
        Arrays.stream(queries).forEach(frame -> glGenQueries(frame));
    }

    /** Sets the shader's loop count for large draws, and returns it. Given zero, it finds one that suits this GPU. */
    public int load(int steps) {
        largeSteps = Math.max(1, steps);
        while (steps == 0 && play(Kind.PICK, Timing.QUEUED, 0)[1] < LARGE_DRAW_NS) {
            largeSteps *= 2;
        }
        return largeSteps;
    }

    /** Returns the mean nanoseconds of each pass by the program's own timestamps, if any, and then those of a frame. */
    public double[] play(Kind kind, Timing timing, long durationNs) {
        double[] ns = new double[PASSES.size() + 1];
        long startNanos = System.nanoTime();
        int frames = 0;
        for (; System.nanoTime() - startNanos < durationNs || frames <= queries.length; frames++) {
            int[] stamps = queries[frames % queries.length];
            for (int pass = 0; timing != Timing.AGENT && frames >= queries.length && pass < PASSES.size(); pass++) {
                ns[pass] += (double) (glGetQueryObjectui64(stamps[2 * pass + 1], GL_QUERY_RESULT)
                        - glGetQueryObjectui64(stamps[2 * pass], GL_QUERY_RESULT));
            }
            frame(kind, timing, stamps);
        }
        ns[PASSES.size()] = (double) (System.nanoTime() - startNanos) / frames;
        for (int pass = 0; pass < PASSES.size(); pass++) {
            ns[pass] /= frames - queries.length;
        }
        glFinish();
        context.swap();
        return ns;
    }

    private void frame(Kind kind, Timing timing, int[] stamps) {
        boolean waits = timing != Timing.QUEUED;
        for (int i = 0; !waits && i < BALLAST_DRAWS; i++) {
            draw(SIZE_PX, largeSteps);
        }
        for (int pass = 0; pass < PASSES.size(); pass++) {
            glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, PASSES.get(pass));
            glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[pass]);
            stamp(timing, stamps[2 * pass]);
            draw(SIZE_PX, largeSteps);
            glViewport(0, 0, 4, 4);
            for (int i = 0; pass == 0 && i < kind.draws; i++) {
                spin(waits ? kind.drawNs : 0);
                setState(kind.state, i);
                Paint.draw();
            }
            stamp(timing, stamps[2 * pass + 1]);
            glPopDebugGroup();
            if (pass == 0 && waits && kind.pickNs > 0) {
                glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
                spin(kind.pickNs);
            }
        }
        // A window's swap flushes, but a pbuffer's need not.
        glFlush();
        context.swap();
    }

    private void setState(State state, int draw) {
        boolean large = state == State.LARGE_PROGRAM || state == State.LARGE_PROGRAM_AND_MATRICES;
        if (state != State.UNIFORM) {
            glUseProgram(large ? largeProgram : program);
        }
        if (state == State.LARGE_PROGRAM_AND_MATRICES) {
            glUniformMatrix4fv(matricesUniform, false, matrices.put(0, draw));
        }
        glUniform1i(large ? largeStepsUniform : stepsUniform, draw & 1);
    }

    private void draw(int sizePx, int steps) {
        glUseProgram(program);
        glViewport(0, 0, sizePx, sizePx);
        glUniform1i(stepsUniform, steps);
        Paint.draw();
    }

    private static void stamp(Timing timing, int query) {
        if (timing != Timing.AGENT) {
            glQueryCounter(query, GL_TIMESTAMP);
        }
    }

    private static void spin(long ns) {
        long startNanos = ns == 0 ? 0 : System.nanoTime();
        while (ns != 0 && System.nanoTime() - startNanos < ns) {
            Thread.onSpinWait();
        }
    }
}
