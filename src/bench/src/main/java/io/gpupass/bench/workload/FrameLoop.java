package io.gpupass.bench.workload;

/** A program that draws frame after frame, with {@link Renderer#IN_FLIGHT} of them in flight. */
public interface FrameLoop extends AutoCloseable {
    /** Sets the shader's loop count. */
    void setSteps(int steps);

    /** Waits for the oldest frame in flight, then makes a new one. */
    void frame();

    /** Waits for every frame in flight. */
    void drain();

    /** The mean time of each pass since the last call, by the program's own timestamps; empty if it writes none. */
    double[] takePassNs();

    Thread[] threads();

    @Override
    void close();
}
