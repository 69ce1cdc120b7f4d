package io.gpupass.junit;

import io.gpupass.api.Measurement;
import io.gpupass.api.Measurement.Entry;
import io.gpupass.api.Statistic;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;

/**
 * What one name, or all passes together, did in each frame.
 *
 * @param name the name of the table's row
 * @param subject how a sentence calls it
 * @param frames the entries that belong to it, for each frame
 */
record Series(String name, String subject, List<List<Entry>> frames, ToDoubleFunction<Entry> time) {
    static Series ofPass(String name, List<Measurement> frames) {
        return new Series(
                name,
                '"' + name + '"',
                frames.stream()
                        .map(frame -> frame.entry(name).stream().toList())
                        .toList(),
                Entry::totalMs);
    }

    /** Passes overlap, so their exclusive times are added. */
    static Series ofAll(List<Measurement> frames) {
        return new Series(
                "(all passes)",
                "The whole frame",
                frames.stream().map(Measurement::entries).toList(),
                Entry::exclusiveMs);
    }

    static boolean drawsWereCounted(List<Measurement> frames) {
        return frames.stream()
                .flatMap(frame -> frame.devices().stream())
                .allMatch(device -> device.calls().frames() == device.frames());
    }

    boolean ran() {
        return frames.stream().anyMatch(entries -> !entries.isEmpty());
    }

    long[] runs() {
        return frames.stream()
                .mapToLong(entries -> entries.stream().mapToLong(Entry::passes).sum())
                .toArray();
    }

    long maxDraws() {
        return frames.stream()
                .mapToLong(entries -> entries.stream().mapToLong(Entry::draws).sum())
                .max()
                .orElse(0);
    }

    double medianMs() {
        double[] times = sortedTimesMs();
        return (times[(times.length - 1) / 2] + times[times.length / 2]) / 2;
    }

    double maxMs() {
        double[] times = sortedTimesMs();
        return times[times.length - 1];
    }

    /** Leaves out the frames in which it did not run, or a rare pass would have a median of 0. */
    private double[] sortedTimesMs() {
        return frames.stream()
                .filter(entries -> !entries.isEmpty())
                .mapToDouble(entries -> entries.stream().mapToDouble(time).sum())
                .sorted()
                .toArray();
    }

    /** Returns the highest count in any frame, or nothing unless every pass that can be counted was. */
    OptionalLong maxCount(Statistic statistic) {
        long max = 0;
        boolean counted = false;
        for (List<Entry> entries : frames) {
            long sum = 0;
            for (Entry entry : entries) {
                OptionalLong count = entry.count(statistic);
                if (count.isPresent()) {
                    counted = true;
                    sum += count.getAsLong();
                } else if (entry.uncountedPasses() > 0) {
                    return OptionalLong.empty();
                }
            }
            max = Math.max(max, sum);
        }
        return counted ? OptionalLong.of(max) : OptionalLong.empty();
    }
}
