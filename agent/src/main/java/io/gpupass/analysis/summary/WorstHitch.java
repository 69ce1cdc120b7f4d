package io.gpupass.analysis.summary;

import io.gpupass.analysis.read.RecordedCpu;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.model.Report;
import java.util.Comparator;
import java.util.List;

/**
 * One of a run's longest hitches. The components are items of {@code summary --format json}.
 *
 * @param cause as the log line words it
 * @param stack where the render thread was, innermost first; empty if that is not known
 */
record WorstHitch(long frame, double frameMs, double usualMs, String cause, double causeMs, List<String> stack) {
    private static final int MOST = 5;

    /** Returns the longest first. */
    static List<WorstHitch> of(RecordedDevice device) {
        return device.hitches().entrySet().stream()
                .sorted(Comparator.comparingLong(each -> -each.getValue().frameNs()))
                .limit(MOST)
                .map(each -> new WorstHitch(
                        each.getKey(),
                        Report.ms(each.getValue().frameNs()),
                        Report.ms(each.getValue().usualNs()),
                        device.causeOf(each.getValue()),
                        Report.ms(each.getValue().causeNs()),
                        each.getValue().stack().stream().map(RecordedCpu::site).toList()))
                .toList();
    }
}
