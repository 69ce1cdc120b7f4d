package io.gpupass.model;

import java.util.List;

/**
 * The GPU memory that the program has asked for. The MXBean maps these records item by item, so the name of an item can
 * never change.
 *
 * @param tracked false with {@code memory=off}, and if the agent has stopped or cannot hook the program
 * @param hostBytes the part of {@code liveBytes} that is in host memory
 * @param budgetBytes what the driver says there is room for, or 0
 * @param usedBytes what the driver says is in use, or 0
 * @param sites largest first
 */
public record MemoryReport(
        boolean tracked,
        long liveBytes,
        long hostBytes,
        long peakBytes,
        long liveObjects,
        long budgetBytes,
        long usedBytes,
        List<MemorySite> sites) {
    public static final MemoryReport EMPTY = new MemoryReport(false, 0, 0, 0, 0, 0, 0, List.of());

    public MemoryReport with(List<MemorySite> newSites) {
        return new MemoryReport(
                tracked, liveBytes, hostBytes, peakBytes, liveObjects, budgetBytes, usedBytes, newSites);
    }

    /** Returns the figures that follow the live bytes in a line, as far as there are any. */
    public String hostAndDriver() {
        return (hostBytes == 0 ? "" : " | host=" + Sizes.mb(hostBytes))
                + (budgetBytes == 0
                        ? ""
                        : " | driver: used=" + Sizes.mb(usedBytes) + " budget=" + Sizes.mb(budgetBytes));
    }

    /** One stack's live objects of one kind. The stack has the program's own frames, innermost first. */
    public record MemorySite(
            String site,
            String kind,
            String name,
            long liveBytes,
            long liveObjects,
            boolean growing,
            List<String> stack) {}
}
