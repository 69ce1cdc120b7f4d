package io.gpupass.vulkan.fake;

import io.gpupass.frames.FrameMark;
import io.gpupass.vulkan.driver.Submission;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The host's batches, and what the agent appends to them. */
final class FakeSubmission implements Submission {
    final List<Batch> batches;
    final Map<Integer, Long> appended = new HashMap<>();
    boolean waitsAtAllStages;
    private final FakeGpu gpu;

    FakeSubmission(FakeGpu gpu, List<Batch> batches) {
        this.gpu = gpu;
        this.batches = batches;
    }

    @Override
    public int batches() {
        return batches.size();
    }

    @Override
    public int buffers(int batch) {
        return batches.get(batch).buffers.size();
    }

    @Override
    public long buffer(int batch, int index) {
        return batches.get(batch).buffers.get(index).handle;
    }

    @Override
    public boolean signals(int batch) {
        return batches.get(batch).signals;
    }

    @Override
    public FrameMark mark(int batch) {
        return batches.get(batch).mark;
    }

    @Override
    public boolean canAppend(int batch) {
        return !batches.get(batch).deviceMasks;
    }

    @Override
    public void waitAtAllStages() {
        waitsAtAllStages = true;
    }

    @Override
    public void append(int batch, long commandBuffer) {
        gpu.check(appended.put(batch, commandBuffer) == null && canAppend(batch), Rule.SUBMIT_ONLY_WHAT_FITS);
        gpu.check(!gpu.isOffLimits(), Rule.INJECT_NOTHING_HERE);
    }
}
