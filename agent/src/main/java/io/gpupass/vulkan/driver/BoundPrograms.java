package io.gpupass.vulkan.driver;

import io.gpupass.model.PassKind;
import java.util.Arrays;

/** The pipelines or shader objects that one command buffer has bound. Each of the two replaces the other. */
public final class BoundPrograms {
    private static final int GRAPHICS = 0;
    private static final int COMPUTE = 1;
    private static final int RAYS = 2;
    private static final int COMPUTE_STAGE = 0x20;

    /** Fragment, vertex, mesh, task, geometry and the two of tessellation, with those that say most first. */
    private static final int[] GRAPHICS_STAGES = {0x10, 0x1, 0x80, 0x40, 0x8, 0x4, 0x2};

    private final long[] pipelines = new long[RAYS + 1];
    private final long[] graphicsShaders = new long[GRAPHICS_STAGES.length];
    private final long[] computeShader = new long[1];

    public void clear() {
        Arrays.fill(pipelines, 0);
        Arrays.fill(graphicsShaders, 0);
        computeShader[0] = 0;
    }

    public void bindPipeline(int bindPoint, long pipeline) {
        pipelines[Math.min(bindPoint, RAYS)] = pipeline;
    }

    public void bindShader(int stageBit, long shader) {
        if (stageBit == COMPUTE_STAGE) {
            pipelines[COMPUTE] = 0;
            computeShader[0] = shader;
        }
        for (int i = 0; i < GRAPHICS_STAGES.length; i++) {
            if (GRAPHICS_STAGES[i] == stageBit) {
                pipelines[GRAPHICS] = 0;
                graphicsShaders[i] = shader;
            }
        }
    }

    /** Returns the pipeline that work of this kind runs, or zero if it runs shader objects. */
    public long pipeline(PassKind kind) {
        return pipelines[bindPoint(kind)];
    }

    private static int bindPoint(PassKind kind) {
        return kind == PassKind.RENDER ? GRAPHICS : kind == PassKind.COMPUTE ? COMPUTE : RAYS;
    }

    public String name(PassKind kind, PipelineNames names) {
        int point = bindPoint(kind);
        return pipelines[point] != 0 || point == RAYS
                ? names.ofPipeline(pipelines[point])
                : names.ofShaders(point == GRAPHICS ? graphicsShaders : computeShader);
    }
}
