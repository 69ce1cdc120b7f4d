package io.gpupass.bench.workload;

import static io.gpupass.bench.workload.Renderer.IN_FLIGHT;
import static org.lwjgl.opengles.EXTDisjointTimerQuery.*;
import static org.lwjgl.opengles.GLES32.*;

import io.gpupass.it.opengl.kit.EsContext;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.lwjgl.system.MemoryUtil;

/** The frame loop of {@link GlRenderer} in OpenGL ES, whose functions LWJGL keeps in other classes. */
public final class EsRenderer implements FrameLoop {
    private final EsContext context = new EsContext();
    private final int stepsUniform = glGetUniformLocation(EsContext.useCovering(GlRenderer.SPIN), "steps");
    private final long[] fences = new long[IN_FLIGHT];
    private final long[] result = new long[1];
    private final ByteBuffer[] labels;
    private final int[] framebuffers;

    /** The program's own timestamps, of which two neighbouring passes share one. */
    private final int[][] queries;

    private final long[] passNs;
    private int slot;
    private long framesRead;

    public EsRenderer(Shape shape, Stamps stamps) {
        labels = new ByteBuffer[shape.passes()];
        Arrays.setAll(labels, pass -> MemoryUtil.memASCII(Shape.label(pass), false));
        framebuffers = new int[] {EsContext.framebuffer(shape.sizePx()), EsContext.framebuffer(shape.sizePx())};
        glViewport(0, 0, shape.sizePx(), shape.sizePx());
        passNs = new long[stamps == Stamps.NONE ? 0 : shape.passes()];
        queries = new int[IN_FLIGHT][stamps == Stamps.NONE ? 0 : shape.passes() + 1];
        for (int[] frame : queries) {
            Arrays.setAll(frame, unused -> glGenQueriesEXT());
        }
    }

    @Override
    public void setSteps(int steps) {
        glUniform1i(stepsUniform, steps);
    }

    @Override
    public void frame() {
        finish(slot);
        stamp(0);
        for (int pass = 0; pass < labels.length; pass++) {
            glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, labels[pass]);
            glBindFramebuffer(GL_FRAMEBUFFER, framebuffers[pass % 2]);
            glDrawArrays(GL_TRIANGLES, 0, 3);
            stamp(pass + 1);
            glPopDebugGroup();
        }
        fences[slot] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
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
        context.swap();
    }

    @Override
    public double[] takePassNs() {
        drain();
        double[] means = Arrays.stream(passNs)
                .mapToDouble(ns -> (double) ns / framesRead)
                .toArray();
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
            throw new IllegalStateException("OpenGL ES error " + error);
        }
    }

    private void stamp(int index) {
        if (passNs.length > 0) {
            glQueryCounterEXT(queries[slot][index], GL_TIMESTAMP_EXT);
        }
    }

    private void finish(int frame) {
        if (fences[frame] == 0) {
            return;
        }
        glClientWaitSync(fences[frame], GL_SYNC_FLUSH_COMMANDS_BIT, Long.MAX_VALUE);
        glDeleteSync(fences[frame]);
        fences[frame] = 0;
        long before = 0;
        for (int i = 0; i < queries[frame].length; i++) {
            glGetQueryObjectui64vEXT(queries[frame][i], GL_QUERY_RESULT_EXT, result);
            if (i > 0) {
                passNs[i - 1] += result[0] - before;
            }
            before = result[0];
        }
        framesRead++;
    }
}
