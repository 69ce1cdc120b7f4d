package io.gpupass.api;

import java.util.List;

/**
 * The GPU memory that the program has asked for and not freed, on all devices.
 *
 * @param tracked false without the agent's option {@code memory=on}, or if the agent has stopped or cannot hook the
 *     program. All else is then zero.
 * @param liveBytes at this moment
 * @param hostBytes the part of that which is in host memory
 * @param peakBytes the most that {@code liveBytes} has been
 * @param liveObjects including those without bytes, such as pipelines
 * @param budgetBytes what the driver has room for, or 0 if it does not tell
 * @param usedBytes what the driver has in use, or 0 if it does not tell
 * @param sites largest first
 */
public record Memory(
        boolean tracked,
        long liveBytes,
        long hostBytes,
        long peakBytes,
        long liveObjects,
        long budgetBytes,
        long usedBytes,
        List<Site> sites) {
    static final Memory EMPTY = new Memory(false, 0, 0, 0, 0, 0, 0, List.of());

    public Memory {
        sites = List.copyOf(sites);
    }

    /**
     * The live objects of one kind that one stack has made.
     *
     * @param site the frame that tells this stack from others, such as {@code Label.make(Label.java:41)}
     * @param kind such as {@code texture} or {@code buffer}
     * @param name a debug name of these objects, or empty
     * @param liveBytes what they hold
     * @param liveObjects how many there are
     * @param growing true if they have kept growing for 500 frames or more, and still do
     * @param stack the program's own frames, innermost first
     */
    public record Site(
            String site,
            String kind,
            String name,
            long liveBytes,
            long liveObjects,
            boolean growing,
            List<String> stack) {
        public Site {
            stack = List.copyOf(stack);
        }
    }
}
