package io.gpupass.bench.workload;

import io.gpupass.bench.workload.Shape.Recording;
import io.gpupass.it.kit.Device;

/** The program whose start-up is measured: one frame of three small labelled passes. */
public final class OneFrame {
    public static final int PASSES = 3;

    private OneFrame() {}

    public static void main(String[] args) {
        Shape shape = new Shape(PASSES, 64, false, false, Recording.RESET_POOL, 1, false);
        try (Device device = Gpus.setup(false).open();
                Renderer renderer = new Renderer(device, shape, Stamps.NONE, true, Meter.NONE)) {
            renderer.setSteps(1);
            renderer.frame();
        }
    }
}
