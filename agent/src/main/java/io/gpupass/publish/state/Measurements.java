package io.gpupass.publish.state;

import io.gpupass.frames.Edges;
import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameSource;
import io.gpupass.model.Measurement;
import io.gpupass.model.Report;
import io.gpupass.stream.SubmitResult;
import io.gpupass.timing.MeasuredWork;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The measurements that are open. The timing thread adds results, and readers of the MXBean begin and end them. */
public final class Measurements {
    /** A client that dies leaves its measurement open, so one more than this ends the oldest. */
    private static final int MAX_OPEN = 64;

    private static final class Period {
        final long beginNanos = System.nanoTime();
        final Map<PublishedDevice, MeasuredWork> work = new LinkedHashMap<>();
        boolean ended;
        long endNanos;
        boolean missedWork;

        MeasuredWork on(PublishedDevice device, FrameSource source) {
            return work.computeIfAbsent(device, key -> new MeasuredWork(source.device(), source.labels()));
        }
    }

    private final Edges edges;
    private final Map<Long, Period> open = new LinkedHashMap<>();
    private long lastId;

    Measurements(Edges edges) {
        this.edges = edges;
    }

    /** Returns the new measurement's id. */
    public synchronized long begin() {
        if (open.size() == MAX_OPEN) {
            long oldest = open.keySet().iterator().next();
            cut(oldest);
            open.remove(oldest);
        }
        // Submits are marked as measured before the period begins, so that none inside it goes unmarked.
        edges.measurementBegun();
        open.put(++lastId, new Period());
        return lastId;
    }

    /** Ends the period, and returns what to wait for. Results of earlier submits are still added until {@link #take}. */
    public synchronized Flush cut(long id) {
        Period period = find(id);
        if (!period.ended) {
            period.ended = true;
            period.endNanos = System.nanoTime();
            edges.measurementEnded();
        }
        return Flush.ofMeasurement(period.beginNanos, period.endNanos);
    }

    /** Forgets the measurement, and returns its results so far. */
    public Measurement take(long id, boolean complete) {
        Period period;
        synchronized (this) {
            period = find(id);
            open.remove(id);
        }
        List<Report> reports = new ArrayList<>();
        period.work.forEach((device, work) -> reports.add(device.ledger.reportOf(work.finish())));
        return new Measurement(complete && !period.missedWork, List.copyOf(reports));
    }

    public synchronized void add(PublishedDevice device, FrameSource source, SubmitResult result) {
        long submitNanos = result.submitNanos;
        for (Period period : open.values()) {
            if (submitNanos - period.beginNanos >= 0 && (!period.ended || submitNanos - period.endNanos < 0)) {
                period.on(device, source).add(result);
            }
        }
    }

    /** A device's timing has stopped, or its stream was full, so the open measurements may lack some of its work. */
    public synchronized void noteUnseenWork() {
        open.values().forEach(period -> period.missedWork = true);
    }

    private Period find(long id) {
        Period period = open.get(id);
        if (period == null) {
            throw new IllegalArgumentException("No measurement " + id
                    + " is open. It has been ended already, or more than " + MAX_OPEN + " were open at once.");
        }
        return period;
    }
}
