package io.gpupass.it.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** A report of the MXBean. */
public record Report(CompositeData data) {
    /** One label of a report, or one part of a pass. */
    public record Entry(CompositeData data) {
        public String label() {
            return text("label");
        }

        public long passes() {
            return (long) number("passes");
        }

        public double totalMs() {
            return number("totalMs");
        }

        /** Returns what the total would be if every pass had taken the median time. A stall does not change that. */
        public double usualTotalMs() {
            return number("p50Ms") * (double) passes();
        }

        public String text(String item) {
            return (String) data.get(item);
        }

        public double number(String item) {
            return ((Number) data.get(item)).doubleValue();
        }

        public List<Entry> parts() {
            return entriesOf(data, "parts");
        }

        public Map<String, Long> statistics() {
            return ((TabularData) data.get("statistics"))
                    .values().stream()
                            .map(CompositeData.class::cast)
                            .collect(Collectors.toMap(
                                    row -> (String) row.get("key"), row -> ((Number) row.get("value")).longValue()));
        }
    }

    public long frames() {
        return (long) number("frames");
    }

    public long droppedFrames() {
        return (long) number("droppedFrames");
    }

    public long droppedPasses() {
        return (long) number("droppedPasses");
    }

    public double number(String item) {
        return ((Number) data.get(item)).doubleValue();
    }

    public String text(String item) {
        return String.valueOf(data.get(item));
    }

    /** Asserts the draws, dispatches, pipeline binds, texture binds, uploads, their bytes and the read-backs of each frame. */
    public Report assertCalls(long... perFrame) {
        CompositeData calls = (CompositeData) data.get("calls");
        assertThat(calls.get("frames")).isEqualTo(frames());
        assertThat(frames()).isPositive();
        assertThat(calls.getAll("draws dispatches pipelines textures uploads uploadedBytes readbacks".split(" ", -1)))
                .containsExactly(Arrays.stream(perFrame)
                        .mapToObj(count -> count * frames())
                        .toArray());
        return this;
    }

    public List<Entry> entries() {
        return entriesOf(data, "entries");
    }

    public Entry entry(String label) {
        return entries().stream()
                .filter(it -> it.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No entry " + label + " in " + this));
    }

    /** Passes over all frames, by label. */
    public Map<String, Long> passes() {
        return entries().stream().collect(Collectors.toMap(Entry::label, Entry::passes));
    }

    /** Asserts this many frames, no drop, and in every frame exactly these passes. */
    public Report assertExactly(long frames, Map<String, Integer> passesPerFrame) {
        return assertExactly(frames, passesPerFrame, 0, 0);
    }

    public Report assertExactly(
            long frames, Map<String, Integer> passesPerFrame, long droppedPasses, long droppedFrames) {
        Map<String, Long> expected = new TreeMap<>();
        passesPerFrame.forEach((label, passes) -> expected.put(label, passes * frames));
        assertThat(toString()).isEqualTo(describe(frames, droppedPasses, droppedFrames, expected));
        assertThat(entries())
                .allSatisfy(it -> assertThat(it.totalMs()).as(it.label()).isPositive());
        return this;
    }

    @Override
    public String toString() {
        return describe(frames(), droppedPasses(), droppedFrames(), new TreeMap<>(passes()));
    }

    private static String describe(long frames, long droppedPasses, long droppedFrames, Map<String, Long> passes) {
        return "frames=" + frames + " droppedPasses=" + droppedPasses + " droppedFrames=" + droppedFrames + " "
                + passes;
    }

    private static List<Entry> entriesOf(CompositeData data, String item) {
        return Arrays.stream((CompositeData[]) data.get(item)).map(Entry::new).toList();
    }
}
