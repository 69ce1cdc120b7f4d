package io.gpupass.draws;

import io.gpupass.model.DrawCounts;
import io.gpupass.support.LongMap;

/**
 * Counts the draws of a cursor's open sample, with their sizes and with what was bound before each. An engine may bind
 * the same texture before every draw, so a bind counts only if it differs from the one before.
 */
public final class SampleCounter {
    /** Stands for the primitives of a Vulkan draw, which only its pipeline knows. */
    public static final int UNKNOWN_MODE = -1;

    // These are the modes of OpenGL that form triangles.
    private static final int TRIANGLES = 4;
    private static final int TRIANGLE_STRIP = 5;
    private static final int TRIANGLE_FAN = 6;

    /** These describe the next draw. Its size is unknown while {@link #instances} is zero. */
    private long count;

    private long instances;
    private int mode;

    /** A hash of the textures that were bound since the last draw, or zero, and the last such hash that was not zero. */
    private long textures;

    private long texturesBefore;
    private long pipeline;
    private long pipelineBefore;

    private long draws;
    private long afterTexture;
    private long afterPipeline;
    private double vertices;
    private double triangles;

    /** Call before a direct draw, with its vertices or indices for each instance. */
    public void size(long newCount, long newInstances, int newMode) {
        count = newCount;
        instances = newInstances;
        mode = newMode;
    }

    /** Call when the host binds a texture or a descriptor set. */
    public void boundTexture(long handle) {
        textures = LongMap.mix(textures + 1, handle);
    }

    public void boundPipeline(long handle) {
        pipeline = handle;
    }

    /** Adds the draw that is being made to the sample. */
    void add() {
        draws++;
        afterTexture += textures != 0 && textures != texturesBefore ? 1 : 0;
        afterPipeline += pipeline != pipelineBefore ? 1 : 0;
        double copies = instances == 0 ? Double.NaN : (double) instances;
        vertices += copies * (double) count;
        triangles += copies
                * switch (mode) {
                    case TRIANGLES -> Math.floor((double) count / 3);
                    case TRIANGLE_STRIP, TRIANGLE_FAN -> (double) Math.max(0, count - 2);
                    default -> Double.NaN;
                };
    }

    /** Call after every draw, sampled or not. */
    void next() {
        texturesBefore = textures != 0 ? textures : texturesBefore;
        textures = 0;
        pipelineBefore = pipeline;
        instances = 0;
    }

    long counts() {
        return DrawCounts.packCounts(draws, afterTexture, afterPipeline);
    }

    long sizes() {
        return DrawCounts.packSizes(vertices, triangles);
    }

    void beginSample() {
        draws = 0;
        afterTexture = 0;
        afterPipeline = 0;
        vertices = 0;
        triangles = 0;
    }
}
