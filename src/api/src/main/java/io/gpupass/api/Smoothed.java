package io.gpupass.api;

import java.util.List;

/**
 * Times of one frame, smoothed exponentially with weight 0.1, for an overlay.
 *
 * @param frame the latest frame's number; 0 before the first
 * @param spanMs from the frame's first begin to its last end
 * @param entries the labels of the latest frame, in GPU order
 */
public record Smoothed(long frame, double spanMs, List<Entry> entries) {
    static final Smoothed EMPTY = new Smoothed(0, 0, List.of());

    public Smoothed {
        entries = List.copyOf(entries);
    }

    /**
     * All passes with one label.
     *
     * @param label the name, as in the log lines
     * @param smoothedMs their time in a frame
     */
    public record Entry(String label, double smoothedMs) {}
}
