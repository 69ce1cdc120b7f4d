package io.gpupass.it.draws;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.it.harness.Output;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;

/** Reads what the MXBean said of the draws at the end of a scenario. */
final class Sampled {
    private Sampled() {}

    /** The entries of the first pass with samples, longest first, in milliseconds. */
    static Map<String, Double> entries(Output output, String scenario) {
        return entries(output, scenario, "TotalDraws");
    }

    static Map<String, Double> entries(Output output, String scenario, String attribute) {
        CompositeData[] passes =
                (CompositeData[]) ((CompositeData) output.bean(scenario).get(attribute)).get("passes");
        Map<String, Double> entries = new LinkedHashMap<>();
        if (passes.length > 0) {
            for (CompositeData entry : (CompositeData[]) passes[0].get("entries")) {
                entries.put((String) entry.get("label"), (Double) entry.get("totalMs"));
            }
        }
        return entries;
    }

    /**
     * Asserts that an entry of the pass "main" took longer than each of the cheap ones. A stall is rightly charged to
     * whichever draw it hits, so a cheap one counts for no more than half of what the pass usually takes.
     */
    static void assertCostlier(Output output, String scenario, String costly, String... cheap) {
        Map<String, Double> entries = entries(output, scenario);
        double halfMs = output.totals(scenario).entry("main").usualTotalMs() / 2;
        for (String other : cheap) {
            assertThat(entries.get(costly)).as("%s", entries).isGreaterThan(Math.min(entries.get(other), halfMs));
        }
    }

    static CompositeData entry(Output output, String scenario, String label) {
        CompositeData[] passes =
                (CompositeData[]) ((CompositeData) output.bean(scenario).get("TotalDraws")).get("passes");
        return Stream.of((CompositeData[]) passes[0].get("entries"))
                .filter(entry -> label.equals(entry.get("label")))
                .findFirst()
                .orElseThrow();
    }

    static List<String> flame(Output output, String scenario) {
        return ((String) output.bean(scenario).get("Flame")).lines().toList();
    }

    static long nanoseconds(String line) {
        return Long.parseLong(line.substring(line.lastIndexOf(' ') + 1));
    }
}
