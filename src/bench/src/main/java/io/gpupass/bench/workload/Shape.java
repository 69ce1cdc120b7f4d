package io.gpupass.bench.workload;

import java.io.Serializable;

/**
 * What a frame is made of.
 *
 * @param sizePx the side of the square that each pass fills; a dispatch has as many invocations as that has pixels
 */
public record Shape(
        int passes,
        int sizePx,
        boolean compute,
        boolean submitPerPass,
        Recording recording,
        int threads,
        boolean present)
        implements Serializable {

    /** When command buffers are recorded, and how they are made ready for it. */
    public enum Recording {
        ONCE,
        RESET_POOL,
        RESET_IMPLICITLY,
        REALLOCATE
    }

    /** Command buffers a frame. */
    public int buffers() {
        return submitPerPass ? passes : threads;
    }

    public int submits() {
        return submitPerPass ? passes : 1;
    }

    /** A buffer's passes reach up to the first pass of the next. */
    int firstPass(int buffer) {
        return buffer * passes / buffers();
    }

    /** A thread's buffers reach up to the first buffer of the next. */
    int firstBuffer(int thread) {
        return thread * buffers() / threads;
    }

    public static String label(int pass) {
        return "pass " + pass;
    }
}
