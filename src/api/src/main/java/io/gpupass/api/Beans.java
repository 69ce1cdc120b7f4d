package io.gpupass.api;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.UncheckedIOException;
import java.util.List;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;

/** The agent's MXBeans as JMX shows them. JMX fills the records item by item, and needs these nested types to be public. */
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

    /** Returns the exception to throw for a failure of JMX. */
    static RuntimeException failure(Throwable cause) {
        if (cause instanceof IOException broken && !(cause instanceof InvalidObjectException)) {
            return new UncheckedIOException("The gpupass agent could not be read: " + cause, broken);
        }
        return new IllegalStateException(
                "The gpupass agent did not answer as expected. Use the agent that came with this library: " + cause,
                cause);
    }

    private static ObjectName name(String text) {
        try {
            return new ObjectName(text);
        } catch (MalformedObjectNameException e) {
            throw new IllegalArgumentException(text, e);
        }
    }
}
