package io.gpupass.model;

/** Hears, on the program's thread, of each outermost call of the method that {@code frame=} names. */
public interface FrameMethod {
    void methodEntered();

    /** It has returned or thrown. */
    void methodReturned();
}
