package io.gpupass.cli;

import io.gpupass.analysis.Printed;
import io.gpupass.model.draws.DrawReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import javax.management.openmbean.CompositeData;

/** What one device's MXBean said at one moment. */
record BeanReading(String status, CompositeData report, CompositeData hitch, List<DrawCost> draws) {
    /** The time a frame of one entry of the {@code [GPU-DRAW]} line. */
    record DrawCost(String pass, String label, double ms) {}

    /** Takes the attribute {@code Draws}, and returns the draws of all passes, costliest first. */
    static List<DrawCost> drawsOf(CompositeData report) {
        List<DrawCost> draws = new ArrayList<>();
        for (CompositeData pass : (CompositeData[]) report.get("passes")) {
            for (CompositeData entry : (CompositeData[]) pass.get("entries")) {
                if (!text(entry, "label").equals(DrawReport.PASS_ITSELF)) {
                    draws.add(new DrawCost(
                            text(pass, "label"),
                            text(entry, "label"),
                            number(entry, "totalMs") / number(report, "frames")));
                }
            }
        }
        draws.sort(Comparator.comparingDouble(DrawCost::ms).reversed());
        return draws;
    }

    boolean hasFrames() {
        return whole(report, "frames") > 0;
    }

    List<CompositeData> entries() {
        return List.of((CompositeData[]) report.get("entries"));
    }

    double perFrame(CompositeData totals, String item) {
        return number(totals, item) / number(report, "frames");
    }

    String msPerFrame(CompositeData totals, String item) {
        return Printed.ms(perFrame(totals, item));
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
