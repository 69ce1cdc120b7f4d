package io.gpupass.bench.workload;

import static io.gpupass.bench.workload.Renderer.IN_FLIGHT;
import static org.lwjgl.opengl.GL43C.*;

import io.gpupass.it.kit.Interposer;
import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lwjgl.system.MemoryUtil;

/** The frame loop in OpenGL. Its passes draw into two framebuffers by turns. */
public final class GlRenderer implements FrameLoop {
    static final String SPIN = """
            uniform int steps;
            out vec4 colour;
            void main() {
                float value = gl_FragCoord.x * 0.001 + gl_FragCoord.y * 0.0001;
                for (int i = 0; i < steps; i++) {
                    value = 3.9 * value * (1.0 - value);
                }
                colour = vec4(value);
            }""";

    private final Context context = new Context(Context.Kind.FAST);
    private final Meter meter;
    private final int emptyDraws;
    private final ByteBuffer[] labels;
    private final int[] framebuffers;
    private final int stepsUniform;
    private final long[] fences = new long[IN_FLIGHT];

    /** The program's own timestamps that a pass takes: none, one that it shares with the next pass, or two. */
    private final int stride;

    private final int[][] queries;
    private final long[] ticks;
    private final long[] passNs;
    private final long[] result = new long[1];
    private final List<Runnable> churns = new ArrayList<>();
    private int slot;
    private long framesRead;

    /** Each pass covers its target once, and then makes {@code emptyDraws} draws of no vertices, which cost only CPU time. */
    public GlRenderer(Shape shape, int emptyDraws, Stamps stamps, boolean labelled, Meter meter) {
        this.meter = meter;
        this.emptyDraws = emptyDraws;
        labels = new ByteBuffer[labelled ? shape.passes() : 0];
        Arrays.setAll(labels, pass -> MemoryUtil.memASCII(Shape.label(pass), false));
        framebuffers = new int[] {Paint.framebuffer(shape.sizePx()), Paint.framebuffer(shape.sizePx())};
        int program = Paint.covering("#version 330\n" + SPIN);
        glBindVertexArray(glGenVertexArrays());
        glUseProgram(program);
        glViewport(0, 0, shape.sizePx(), shape.sizePx());
        stepsUniform = glGetUniformLocation(program, "steps");
        stride = stamps == Stamps.NONE ? 0 : stamps == Stamps.SHARED ? 1 : 2;
        passNs = new long[shape.passes()];
        ticks = new long[stride == 1 ? shape.passes() + 1 : stride * shape.passes()];
        queries = new int[IN_FLIGHT][ticks.length];
        for (int i = 0; stride > 0 && i < IN_FLIGHT; i++) {
            glGenQueries(queries[i]);
        }
    }

    /** Returns the names of the renderer and its driver. */
    public static String describe() {
        try (Context unused = new Context(Context.Kind.FAST)) {
            return glGetString(GL_RENDERER) + ", OpenGL " + glGetString(GL_VERSION);
        }
    }

    /** The agent then finds a timestamp counter without bits, as on macOS. Call it before the first frame. */
    public void hideTimestamps() {
        Interposer.wrap(context.capabilities, "glGetQueryiv", (real, target, name, out, unused) -> {
            MemoryUtil.memPutInt(out, (int) target == GL_TIMESTAMP ? 0 : Long.SIZE);
            return 0;
        });
    }

    /** The first pass of each frame does this as well. */
    public void addChurn(Churn work) {
        churns.add(work.frame());
    }

    @Override
    public void setSteps(int steps) {
        glUniform1i(stepsUniform, steps);
    }

    @Override
    public void frame() {
        finish(slot);
        meter.start(0);
        for (int pass = 0; pass < passNs.length; pass++) {
            drawPass(pass);
        }
        // The agent's poll at the swap waits for the driver's thread, as the floor does unmetered at its fence.
        meter.stop(0);
        fences[slot] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        // A window's swap flushes, but a pbuffer's need not.
        glFlush();
        context.swap();
        slot = (slot + 1) % IN_FLIGHT;
    }

    @Override
    public void drain() {
        glFinish();
        for (int i = 0; i < IN_FLIGHT; i++) {
            finish(i);
        }
        // The agent reads its results at a swap. A frame without passes counts nowhere.
        context.swap();
    }

    @Override
    public double[] takePassNs() {
        drain();
        double[] means = new double[stride == 0 ? 0 : passNs.length];
        Arrays.setAll(means, pass -> (double) passNs[pass] / framesRead);
        Arrays.fill(passNs, 0);
        framesRead = 0;
        return means;
    }

    @Override
    public Thread[] threads() {
        return new Thread[] {Thread.currentThread()};
    }

    @Override
    public void close() {
        int error = glGetError();
        context.close();
        if (error != GL_NO_ERROR) {
            throw new IllegalStateException("OpenGL error " + error);
        }
    }

    private void drawPass(int pass) {
        if (labels.length > 0) {
            glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, labels[pass]);
        }
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[pass % 2]);
        if (stride == 2 || (stride == 1 && pass == 0)) {
            glQueryCounter(queries[slot][stride * pass], GL_TIMESTAMP);
        }
        glDrawArrays(GL_TRIANGLES, 0, 3);
        for (int i = 0; pass == 0 && i < churns.size(); i++) {
            churns.get(i).run();
        }
        for (int i = 0; i < emptyDraws; i++) {
            glDrawArrays(GL_TRIANGLES, 0, 0);
        }
        if (stride > 0) {
            glQueryCounter(queries[slot][stride * pass + 1], GL_TIMESTAMP);
        }
        if (labels.length > 0) {
            glPopDebugGroup();
        }
    }

    private void finish(int frame) {
        if (fences[frame] == 0) {
            return;
        }
        glClientWaitSync(fences[frame], GL_SYNC_FLUSH_COMMANDS_BIT, Long.MAX_VALUE);
        glDeleteSync(fences[frame]);
        fences[frame] = 0;
        meter.start(0);
        for (int i = 0; i < ticks.length; i++) {
            glGetQueryObjectui64v(queries[frame][i], GL_QUERY_RESULT, result);
            ticks[i] = result[0];
        }
        for (int pass = 0; stride > 0 && pass < passNs.length; pass++) {
            passNs[pass] += ticks[stride * pass + 1] - ticks[stride * pass];
        }
        framesRead++;
        meter.stop(0);
    }
}
