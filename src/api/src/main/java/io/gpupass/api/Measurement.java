package io.gpupass.api;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The work that was submitted inside {@link GpuPass#measure(Runnable)}.
 *
 * @param complete false if anything is missing: a pass was dropped, the time-out passed, the thread was interrupted,
 *     or work was submitted that the agent cannot time
 * @param droppedPasses passes and parts that were seen but not measured; the agent's log has the cause
 * @param entries the passes of all devices by label, longest first
 * @param devices a report for each device that had work, with percentiles and parts
 * @param status the agent's {@link Timings#status() status} at the end
 */
public record Measurement(
        boolean complete, long droppedPasses, List<Entry> entries, List<Report> devices, String status) {
    public Measurement {
        entries = List.copyOf(entries);
        devices = List.copyOf(devices);
    }

    static Measurement of(Beans.Measured measured, String status) {
        Map<String, Entry> byLabel = new HashMap<>();
        long dropped = 0;
        for (Report device : measured.devices()) {
            dropped += device.droppedPasses();
            device.entries().forEach(entry -> byLabel.merge(entry.label(), Entry.of(entry), Entry::plus));
        }
        List<Entry> entries = byLabel.values().stream()
                .sorted(Comparator.comparingDouble(Entry::totalMs).reversed().thenComparing(Entry::label))
                .toList();
        return new Measurement(measured.complete() && dropped == 0, dropped, entries, measured.devices(), status);
    }

    /** Returns the entry with exactly this label. */
    public Optional<Entry> entry(String label) {
        return entries.stream().filter(entry -> entry.label().equals(label)).findFirst();
    }

    /** Returns the time for which the GPU was busy: the sum of the entries' exclusive times. */
    public double busyMs() {
        return entries.stream().mapToDouble(Entry::exclusiveMs).sum();
    }

    /**
     * All passes with one label.
     *
     * @param label the name, as in the log lines
     * @param kind as in {@link Report.Entry}
     * @param passes how many there were
     * @param totalMs the time of all these passes
     * @param exclusiveMs their time after all earlier passes on their queue had ended
     * @param workgroups those of direct dispatches; only the GPU knows an indirect one's
     * @param statistics totals by {@link Statistic#key()}; empty without the agent's option {@code stats=on}
     * @param statisticsPasses how many of the passes the statistics cover
     * @param uncountedPasses the render and compute passes that they do not cover; other kinds have nothing to count
     * @param draws 0 unless the device's {@link Report#calls() calls} were counted
     * @param dispatches likewise
     */
    public record Entry(
            String label,
            String kind,
            long passes,
            double totalMs,
            double exclusiveMs,
            long workgroups,
            Map<String, Long> statistics,
            long statisticsPasses,
            long uncountedPasses,
            long draws,
            long dispatches) {
        public Entry {
            statistics = Map.copyOf(statistics);
        }

        /** Returns the total of a statistic, if it was counted in every render and compute pass. */
        public OptionalLong count(Statistic statistic) {
            return uncountedPasses == 0 ? statistic.in(statistics) : OptionalLong.empty();
        }

        private static Entry of(Report.Entry entry) {
            return new Entry(
                    entry.label(),
                    entry.kind(),
                    entry.passes(),
                    entry.totalMs(),
                    entry.exclusiveMs(),
                    entry.workgroups(),
                    entry.statistics(),
                    entry.statisticsPasses(),
                    entry.uncountedPasses(),
                    entry.draws(),
                    entry.dispatches());
        }

        private Entry plus(Entry other) {
            Map<String, Long> sums = new HashMap<>(statistics);
            other.statistics.forEach((key, total) -> sums.merge(key, total, Long::sum));
            return new Entry(
                    label,
                    totalMs >= other.totalMs ? kind : other.kind,
                    passes + other.passes,
                    totalMs + other.totalMs,
                    exclusiveMs + other.exclusiveMs,
                    workgroups + other.workgroups,
                    sums,
                    statisticsPasses + other.statisticsPasses,
                    uncountedPasses + other.uncountedPasses,
                    draws + other.draws,
                    dispatches + other.dispatches);
        }
    }
}
