package io.gpupass.demo;

import io.gpupass.demo.render.Renderer;
import io.gpupass.demo.vulkan.Adapter;
import io.gpupass.demo.vulkan.Frames;
import io.gpupass.demo.vulkan.Gpu;
import io.gpupass.demo.vulkan.Instance;
import io.gpupass.demo.vulkan.Scope;
import io.gpupass.demo.vulkan.Size;
import io.gpupass.junit.GpuFrames;
import io.gpupass.junit.GpuMeter;
import io.gpupass.junit.GpuTest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The 3D scene's GPU budget. It has only counts, which hold on a machine of any speed. */
@GpuTest
class BudgetIT {
    private long drawn;

    @Test
    void theSceneStaysWithinItsBudget(GpuMeter meter) {
        GpuFrames frames = measureScene(meter);

        frames.assertPass("shadow").runsPerFrame(3).fragmentsUnder(1_000_000);
        frames.assertPass("geometry").runsPerFrame(1).fragmentsUnder(200_000);
        frames.assertPass("bloom").runsPerFrame(5);
        frames.assertAllPasses().runsPerFrameAtMost(10).verticesUnder(40_000);
    }

    private GpuFrames measureScene(GpuMeter meter) {
        Instance.reserveStack();
        try (Instance instance = new Instance(List.of(), true);
                Gpu gpu = Gpu.open(instance, Adapter.best(instance, adapter -> true), List.of());
                Scope scope = new Scope(gpu);
                Renderer renderer = new Renderer(scope, new Size(320, 180), 0)) {
            Frames inFlight = new Frames(scope);
            return meter.warmUp(1).measure(4, () -> {
                Frames.Frame frame = inFlight.begin();
                renderer.record(frame, ++drawn, 1);
                inFlight.submit(frame);
            });
        }
    }
}
