package io.gpupass.model;

import java.util.List;

/** For overlays: the smoothed span, and the labels of the latest frame in GPU order. */
public record Smoothed(long frame, double spanMs, List<Entry> entries) {
    public static final Smoothed EMPTY = new Smoothed(0, 0, List.of());

    /** A label's smoothed time in a frame. */
    public record Entry(String label, double smoothedMs) {}
}
