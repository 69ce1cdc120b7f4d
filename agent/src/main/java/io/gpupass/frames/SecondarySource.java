package io.gpupass.frames;

/** A device that leaves number 1, and with it the unmarked lines and the main bean, to any device that is not one. */
public interface SecondarySource {
    /** Closes this source, which then starts again as a new one. Any thread may call it, and it does not wait. */
    void giveWay();
}
