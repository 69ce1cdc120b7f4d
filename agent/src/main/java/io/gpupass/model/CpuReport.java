package io.gpupass.model;

import java.util.List;

/**
 * The render thread's time, as totals over some frames. The MXBean maps these records item by item. With samples the
 * three parts add up to {@code frameMs}, and without any they are zero. {@link Calls} defines the counts.
 *
 * @param entries longest first
 */
public record CpuReport(
        int deviceNumber,
        long frame,
        long frames,
        double frameMs,
        double javaMs,
        double driverMs,
        double waitingMs,
        long samples,
        long draws,
        long dispatches,
        long pipelines,
        long textures,
        long uploads,
        long uploadedBytes,
        long readbacks,
        List<Entry> entries) {
    public static final CpuReport EMPTY = new CpuReport(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, List.of());

    /**
     * The time in one method, or in one call that it makes.
     *
     * @param part {@code java}, {@code driver} or {@code waiting}
     * @param stack its costliest stack, from its site outwards
     */
    public record Entry(String label, String part, String call, double totalMs, long samples, List<String> stack) {}
}
