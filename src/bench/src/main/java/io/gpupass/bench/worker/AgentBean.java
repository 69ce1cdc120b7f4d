package io.gpupass.bench.worker;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** Reads and pauses the agent through its MXBean. */
final class AgentBean {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final int POLL_MS = 10;

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final ObjectName name;

    AgentBean() throws JMException {
        name = new ObjectName("gpupass:type=PassTiming");
    }

    /** Waits until the agent has accounted for this many frames, or has made no progress for a while. */
    Totals await(long frames, long submittedPasses) throws JMException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        long seen = 0;
        while (seen < frames && System.nanoTime() < deadline) {
            if (server.isRegistered(name)) {
                CompositeData report = report();
                long now = number(report, "frames") + number(report, "droppedFrames");
                deadline = now > seen ? System.nanoTime() + PATIENCE.toNanos() : deadline;
                seen = now;
            }
            Thread.sleep(POLL_MS);
        }
        if (!server.isRegistered(name)) {
            return new Totals(false, submittedPasses, 0, 0, 0, 0, Map.of());
        }
        return totals(report(), submittedPasses);
    }

    void pause() throws JMException {
        server.setAttribute(name, new Attribute("Enabled", false));
    }

    void reset() throws JMException {
        server.invoke(name, "reset", null, null);
    }

    DrawShares drawShares(String label) throws JMException {
        Map<String, DrawShares.Entry> entries = new HashMap<>();
        for (CompositeData pass :
                (CompositeData[]) ((CompositeData) server.getAttribute(name, "TotalDraws")).get("passes")) {
            if (pass.get("label").equals(label)) {
                for (CompositeData entry : (CompositeData[]) pass.get("entries")) {
                    double percent = 100 * (Double) entry.get("totalMs") / (Double) pass.get("totalMs");
                    entries.put((String) entry.get("label"), new DrawShares.Entry(percent, number(entry, "samples")));
                }
            }
        }
        return new DrawShares(entries);
    }

    /** Returns the percentage of the frame that the samples give to a method and the calls that it makes. */
    double cpuPercent(String method) throws JMException {
        CompositeData cpu = (CompositeData) server.getAttribute(name, "Cpu");
        double ms = 0;
        for (CompositeData entry : (CompositeData[]) cpu.get("entries")) {
            ms += ((String) entry.get("label")).startsWith(method) ? (Double) entry.get("totalMs") : 0;
        }
        return 100 * ms / (Double) cpu.get("frameMs");
    }

    /** Writes the mean time of a pass under each of these labels into the array. */
    Verdict verdict(List<String> labels, double[] ns) throws JMException {
        CompositeData report = report();
        for (CompositeData entry : (CompositeData[]) report.get("entries")) {
            int index = labels.indexOf((String) entry.get("label"));
            if (index >= 0) {
                ns[index] = 1e6 * (Double) entry.get("totalMs") / (double) number(entry, "passes");
            }
        }
        return new Verdict((String) report.get("bound"), ns);
    }

    private CompositeData report() throws JMException {
        return (CompositeData) server.getAttribute(name, "Totals");
    }

    private static Totals totals(CompositeData report, long submittedPasses) {
        Map<String, Double> labelMs = new HashMap<>();
        long timed = 0;
        long counted = 0;
        for (CompositeData entry : (CompositeData[]) report.get("entries")) {
            labelMs.put((String) entry.get("label"), (Double) entry.get("totalMs"));
            timed += number(entry, "passes");
            for (Object counter : ((TabularData) entry.get("statistics")).values()) {
                counted += number((CompositeData) counter, "value");
            }
        }
        long droppedPasses = number(report, "droppedPasses");
        return new Totals(
                true, submittedPasses, timed, droppedPasses, number(report, "droppedFrames"), counted, labelMs);
    }

    private static long number(CompositeData data, String item) {
        return ((Number) data.get(item)).longValue();
    }
}
