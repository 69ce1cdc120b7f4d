package io.gpupass.demo.jmx;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/** The agent's MXBean in this process, if there is one. */
public final class PassTiming {
    /** Says why there is no MXBean. */
    public static final String ABSENT = "the agent is not on (it needs -javaagent:gpupass.jar and GPU_PASS_TIMING=1)";

    private static final String NAME = "gpupass:type=PassTiming";
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(5);

    private PassTiming() {}

    /** The GPU time of a frame, steady enough to show on screen; empty until a frame has been timed. */
    public static Optional<Double> smoothedSpanMs() {
        return read("Smoothed", CompositeData.class)
                .map(smoothed -> (double) smoothed.get("spanMs"))
                .filter(ms -> ms > 0);
    }

    public static String status() {
        return read("Status", String.class).orElse(ABSENT);
    }

    /** The totals, once the agent has caught up with {@code frames} finished frames or a few seconds have passed. */
    public static Optional<CompositeData> totalsOf(long frames) {
        // The agent registers its MXBean from a thread of its own, which a very short run can outpace.
        boolean expected = System.getenv("GPU_PASS_TIMING") != null
                && ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .anyMatch(argument -> argument.startsWith("-javaagent:"));
        long start = System.nanoTime();
        while (true) {
            Optional<CompositeData> totals = read("Totals", CompositeData.class);
            boolean settled = totals.map(report -> count(report, "frames") + count(report, "droppedFrames") >= frames)
                    .orElse(!expected);
            if (settled || System.nanoTime() - start > PATIENCE.toNanos()) {
                return totals;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }

    /** Prints the last report, once the agent has caught up with {@code frames} finished frames. */
    public static void printReport(long frames) {
        if (totalsOf(frames).isEmpty()) {
            System.out.println("No report: " + ABSENT);
            return;
        }
        try {
            ReadReport.print(ManagementFactory.getPlatformMBeanServer());
        } catch (IOException | JMException e) {
            throw new IllegalStateException("cannot read " + NAME, e);
        }
    }

    public static long count(CompositeData data, String item) {
        return ((Number) data.get(item)).longValue();
    }

    private static <T> Optional<T> read(String attribute, Class<T> type) {
        try {
            return Optional.of(type.cast(
                    ManagementFactory.getPlatformMBeanServer().getAttribute(new ObjectName(NAME), attribute)));
        } catch (InstanceNotFoundException e) {
            return Optional.empty();
        } catch (JMException e) {
            throw new IllegalStateException("cannot read " + attribute + " of " + NAME, e);
        }
    }
}
