package io.gpupass.bench.workload;

import static org.lwjgl.opengl.GL11C.GL_RGBA;
import static org.lwjgl.opengl.GL11C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL11C.GL_TRIANGLES;
import static org.lwjgl.opengl.GL11C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL11C.glDrawArrays;
import static org.lwjgl.opengl.GL11C.glReadPixels;
import static org.lwjgl.opengl.GL11C.glTexSubImage2D;
import static org.lwjgl.opengl.GL11C.glViewport;
import static org.lwjgl.opengl.GL20C.glUseProgram;
import static org.lwjgl.opengl.GL30C.GL_FRAMEBUFFER;
import static org.lwjgl.opengl.GL30C.glBindFramebuffer;

import io.gpupass.it.opengl.kit.Context;
import io.gpupass.it.opengl.kit.Paint;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** An OpenGL program that its render thread limits. It times each of its four steps by hand. */
public final class BusyThread {
    /** The methods of the steps, in their order. */
    public static final List<String> STEPS = List.of("think", "draw", "readBack", "upload");

    private static final int THOUGHTS = 1_000_000;
    private static final int DRAWS = 3_000;
    private static final int SIZE_PX = 1_024;
    private static final int UPLOADS = 3;

    private final Context context = new Context(Context.Kind.FAST);
    private final int framebuffer = Paint.framebuffer(SIZE_PX);
    private final int[] programs = {Paint.raster("colour = vec4(1);"), Paint.raster("colour = vec4(0.5);")};
    private final ByteBuffer pixels = ByteBuffer.allocateDirect(4 * SIZE_PX * SIZE_PX);
    private final List<Runnable> steps = List.of(this::think, this::draw, this::readBack, this::upload);
    private long thought = 1;

    public BusyThread() {
        Paint.prepare();
        // This leaves a second texture bound, which takes the uploads.
        Paint.framebuffer(SIZE_PX);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, 2, 2);
    }

    /** Plays frames for this long. Returns the mean nanoseconds of each step, and then those of a frame. */
    public double[] play(long durationNs) {
        double[] ns = new double[steps.size() + 1];
        long startNanos = System.nanoTime();
        int frames = 0;
        for (; System.nanoTime() - startNanos < durationNs || frames == 0; frames++) {
            for (int step = 0; step < steps.size(); step++) {
                long stepNanos = System.nanoTime();
                steps.get(step).run();
                ns[step] += System.nanoTime() - stepNanos;
            }
            context.swap();
        }
        ns[steps.size()] = System.nanoTime() - startNanos;
        int played = frames;
        return Arrays.stream(ns).map(total -> total / played).toArray();
    }

    /** The work is fixed rather than the time, so that whatever holds the thread up makes the frame longer. */
    private void think() {
        long value = thought;
        for (long i = 0; i < THOUGHTS; i++) {
            value = (value ^ value >>> 29) * 0x9E3779B97F4A7C15L + i;
        }
        thought = value;
    }

    private void draw() {
        for (int i = 0; i < DRAWS; i++) {
            glUseProgram(programs[i % 2]);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }

    private void readBack() {
        glReadPixels(0, 0, SIZE_PX, SIZE_PX, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }

    private void upload() {
        for (int i = 0; i < UPLOADS; i++) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIZE_PX, SIZE_PX, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        }
    }
}
