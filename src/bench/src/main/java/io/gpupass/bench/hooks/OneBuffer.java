package io.gpupass.bench.hooks;

import io.gpupass.frames.FrameMark;
import io.gpupass.vulkan.driver.Submission;

/** A submit of one command buffer. */
record OneBuffer(long handle) implements Submission {
    @Override
    public int batches() {
        return 1;
    }

    @Override
    public int buffers(int batch) {
        return 1;
    }

    @Override
    public long buffer(int batch, int index) {
        return handle;
    }

    @Override
    public boolean signals(int batch) {
        return false;
    }

    @Override
    public FrameMark mark(int batch) {
        return FrameMark.NONE;
    }

    @Override
    public boolean canAppend(int batch) {
        return true;
    }

    @Override
    public void append(int batch, long commandBuffer) {}
}
