package io.gpupass.publish;

import io.gpupass.timing.FrameReport;
import io.gpupass.timing.HitchReport;
import io.gpupass.timing.Report;
import io.gpupass.timing.Smoothed;
import java.util.List;
import java.util.Map;

/** {@code gpupass:type=PassTiming}. JMX maps the records to open types; docs/reference.md describes every item. */
public interface PassTimingMXBean {
    String NAME = "gpupass:type=PassTiming";
    String NOTIFICATION = "gpupass.report";

    String getStatus();

    boolean isEnabled();

    void setEnabled(boolean enabled);

    Report getReport();

    Report getCurrentReport();

    Report getTotals();

    Map<String, Report.Entry> getPasses();

    Smoothed getSmoothed();

    FrameReport getLastFrame();

    HitchReport getLastHitch();

    List<FrameReport> framesSince(long frame);

    void reset();
}
