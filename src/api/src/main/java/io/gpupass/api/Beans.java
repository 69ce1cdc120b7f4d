package io.gpupass.api;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/**
 * The agent's MXBeans as JMX shows them. JMX fills the records item by item, and needs these nested types to be public.
 */
final class Beans {
    private static final String NAME = "gpupass:type=PassTiming";

    static final ObjectName MAIN = name(NAME);

    /** The part of the agent's interface that this library uses. */
    public interface PassTimingMXBean {
        String getStatus();

        boolean isStopped();

        boolean isEnabled();

        void setEnabled(boolean enabled);

        Report getReport();

        Report getCurrentReport();

        Report getTotals();

        Smoothed getSmoothed();

        Frame getLastFrame();

        List<Frame> framesSince(long frame);

        Hitch getLastHitch();

        String getFlame();

        Cpu getCpu();

        Memory getMemory();

        void reset();

        boolean flush(long timeoutMs);

        void endFrame();

        long beginMeasurement();

        Measured endMeasurement(long id, long timeoutMs);
    }

    /** What {@code endMeasurement} returns. It is {@code complete} even if the reports count dropped passes. */
    public record Measured(boolean complete, List<Report> devices) {}

    /** JMX turns open data into a record only for an MXBean, so a notification's report is set as an attribute. */
    public interface ReportSinkMXBean {
        void setReport(Report report);
    }

    private Beans() {}

    static ObjectName ofDevice(int number) {
        return name(NAME + ",device=" + number);
    }

    static UncheckedIOException unreachable(IOException cause) {
        return new UncheckedIOException("The gpupass agent could not be reached: " + cause, cause);
    }

    private static ObjectName name(String text) {
        try {
            return new ObjectName(text);
        } catch (MalformedObjectNameException e) {
            throw new IllegalArgumentException(text, e);
        }
    }
}
