package io.gpupass.it.probe;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import org.jspecify.annotations.Nullable;

/** Calls the MXBean's operations, and puts their results into one line. */
public final class Operations {
    public static final long PATIENCE_MS = 20_000;

    private Operations() {}

    public static void call(String operation) {
        invoke(operation);
    }

    public static boolean flush(long timeoutMs) {
        return Boolean.TRUE.equals(invoke("flush", timeoutMs));
    }

    /** Returns a text such as {@code flushed frames=2 dropped=0 {main=2}}. */
    public static String flushedTotals() {
        return (flush(PATIENCE_MS) ? "flushed " : "late ")
                + describe((CompositeData) Jmx.attribute(Jmx.BEAN, "Totals"));
    }

    /** Returns the different orders of passes among the frames that were kept. */
    public static Set<List<String>> kindsOfFrames() {
        Set<List<String>> kinds = new LinkedHashSet<>();
        if (invoke("framesSince", 0) instanceof CompositeData[] frames) {
            for (CompositeData frame : frames) {
                kinds.add(Arrays.stream((CompositeData[]) frame.get("passes"))
                        .map(pass -> String.valueOf(pass.get("label")))
                        .toList());
            }
        }
        return kinds;
    }

    public static String measure(Runnable work) {
        return measure(PATIENCE_MS, work);
    }

    /** Returns a text such as {@code complete [frames=2 dropped=0 {main=2}]}, with a report for each device. */
    public static String measure(long timeoutMs, Runnable work) {
        long id = Long.parseLong(String.valueOf(invoke("beginMeasurement")));
        work.run();
        if (!(invoke("endMeasurement", id, timeoutMs) instanceof CompositeData measurement)) {
            throw new IllegalStateException("endMeasurement gave no open data");
        }
        return (Boolean.TRUE.equals(measurement.get("complete")) ? "complete " : "incomplete ")
                + Arrays.stream((CompositeData[]) measurement.get("devices"))
                        .map(Operations::describe)
                        .sorted()
                        .toList();
    }

    private static String describe(CompositeData report) {
        Map<Object, Object> passes = new TreeMap<>();
        for (CompositeData entry : (CompositeData[]) report.get("entries")) {
            passes.put(entry.get("label"), (double) entry.get("totalMs") > 0 ? entry.get("passes") : "no time");
        }
        long dropped = (long) report.get("droppedPasses") + (long) report.get("droppedFrames");
        return "frames=" + report.get("frames") + " dropped=" + dropped + " " + passes;
    }

    private static @Nullable Object invoke(String operation, long... arguments) {
        String[] signature = new String[arguments.length];
        Arrays.fill(signature, "long");
        try {
            return ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName(Jmx.BEAN),
                            operation,
                            Arrays.stream(arguments).boxed().toArray(),
                            signature);
        } catch (JMException e) {
            throw new IllegalStateException(e);
        }
    }
}
