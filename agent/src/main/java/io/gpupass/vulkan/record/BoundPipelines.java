package io.gpupass.vulkan.record;

import io.gpupass.model.PassKind;

/** The pipelines that a command buffer has bound. They name its dispatches and tell its passes apart. */
final class BoundPipelines {
    private static final int BIND_GRAPHICS = 0;
    private static final int BIND_COMPUTE = 1;
    private static final int STAGE_COMPUTE = 0x20;

    private long graphics;
    private long compute;
    private long rays;
    private long firstInPass;

    void clear() {
        graphics = 0;
        compute = 0;
        rays = 0;
    }

    void bind(int bindPoint, long pipeline) {
        if (bindPoint == BIND_GRAPHICS) {
            graphics = pipeline;
            firstInPass = firstInPass == 0 ? pipeline : firstInPass;
        } else if (bindPoint == BIND_COMPUTE) {
            compute = pipeline;
        } else {
            rays = pipeline;
        }
    }

    void replacedByShader(int stage) {
        if (stage == STAGE_COMPUTE) {
            compute = 0;
        } else {
            graphics = 0;
        }
    }

    void beginPass() {
        firstInPass = 0;
    }

    /** The first that was bound in the pass, or else the one that it inherited. */
    long ofPass() {
        return firstInPass != 0 ? firstInPass : graphics;
    }

    long ofDispatch(PassKind kind) {
        return kind == PassKind.RAYS ? rays : compute;
    }
}
