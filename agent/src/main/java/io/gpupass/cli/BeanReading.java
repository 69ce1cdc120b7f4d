package io.gpupass.cli;

import io.gpupass.analysis.Printed;
import java.util.List;
import javax.management.openmbean.CompositeData;

/** What one device's MXBean said at one moment. */
record BeanReading(String status, CompositeData report, CompositeData hitch) {
    boolean hasFrames() {
        return whole(report, "frames") > 0;
    }

    List<CompositeData> entries() {
        return List.of((CompositeData[]) report.get("entries"));
    }

    double perFrame(CompositeData totals, String item) {
        return number(totals, item) / number(report, "frames");
    }

    static double number(CompositeData data, String item) {
        return ((Number) data.get(item)).doubleValue();
    }

    static long whole(CompositeData data, String item) {
        return ((Number) data.get(item)).longValue();
    }

    static String text(CompositeData data, String item) {
        return Printed.line((String) data.get(item));
    }
}
