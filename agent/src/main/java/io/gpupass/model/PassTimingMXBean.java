package io.gpupass.model;

import java.util.List;
import java.util.Map;

/** {@code gpupass:type=PassTiming}. JMX maps the records to open types; docs/reference.md describes every item. */
public interface PassTimingMXBean {
    String NAME = "gpupass:type=PassTiming";
    String NOTIFICATION = "gpupass.report";

    String getStatus();

    boolean isStopped();

    boolean isEnabled();

    void setEnabled(boolean enabled);

    Report getReport();

    Report getCurrentReport();

    Report getTotals();

    Map<String, Report.Entry> getPasses();

    DrawReport getDraws();

    DrawReport getTotalDraws();

    MemoryReport getMemory();

    String getFlame();

    CpuReport getCpu();

    CpuReport getLastCpu();

    Smoothed getSmoothed();

    FrameReport getLastFrame();

    HitchReport getLastHitch();

    List<FrameReport> framesSince(long frame);

    void reset();

    boolean flush(long timeoutMs);

    void endFrame();

    long beginMeasurement();

    Measurement endMeasurement(long id, long timeoutMs);
}
