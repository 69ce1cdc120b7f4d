package io.gpupass.bench.workload;

import io.gpupass.bench.workload.Shape.Recording;

/** The same as {@link OneFrame}, in OpenGL. */
public final class OneGlFrame {
    private OneGlFrame() {}

    public static void main(String[] args) {
        Shape shape = new Shape(OneFrame.PASSES, 64, false, false, Recording.RESET_POOL, 1, false);
        try (GlRenderer renderer = new GlRenderer(shape, 0, Stamps.NONE, true, Meter.NONE)) {
            renderer.setSteps(1);
            renderer.frame();
            renderer.drain();
        }
    }
}
