package io.gpupass.timing.draws;

import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawReport;
import io.gpupass.stacks.SiteDepths;
import io.gpupass.support.Numbers;
import io.gpupass.timing.draws.DrawProfile.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives each slice of one pass a single name, for a line or a table, and adds up the slices with one name. */
final class DrawEntries {
    /** Up to this many tags that differ only in a number stay apart. */
    static final int MAX_SIBLINGS = 16;

    /** A tag also stays apart if it costs this many times what its siblings usually do, and this part of their sum. */
    private static final double FAR_MORE = 10;

    private static final double LEAST_PART = 0.01;

    /** An entry below this time is only left over from rounding. */
    private static final double LEAST_MS = 1e-6;

    private DrawEntries() {}

    /** Returns the entries, longest first. */
    static List<DrawReport.Entry> of(List<Slice> slices) {
        Map<String, List<Slice>> byName = slicesByName(slices);
        Map<String, DrawCounts> counts = countsByName(byName);
        List<DrawReport.Entry> entries = new ArrayList<>();
        byName.forEach((name, own) -> {
            long samples = own.stream().mapToLong(Slice::samples).sum();
            entries.add(DrawReport.Entry.of(name, ms(own), samples, counts.getOrDefault(name, DrawCounts.NONE)));
        });
        entries.removeIf(entry -> entry.totalMs() < LEAST_MS);
        entries.sort(Comparator.comparingDouble(entry -> -entry.totalMs()));
        return entries;
    }

    /** Returns the slices of each entry, sorted by the entry's name. */
    static Map<String, List<Slice>> slicesByName(List<Slice> slices) {
        PathNames names = new PathNames(slices.stream().map(Slice::path).toList());
        Map<String, List<Slice>> byName = slices.stream()
                .collect(Collectors.groupingBy(slice -> names.of(slice.path()), TreeMap::new, Collectors.toList()));
        List<String> tags = slices.stream()
                .map(slice -> slice.path().tag())
                .filter(tag -> !tag.isEmpty())
                .distinct()
                .toList();
        SiteDepths.groups(tags, tag -> Numbers.fold(tag, Numbers.ALL)).forEach(family -> join(family, byName));
        return byName;
    }

    /** Gives many tags such as {@code grass17} one name, such as {@code grass# (3000 tags)}. */
    private static void join(List<String> family, Map<String, List<Slice>> byName) {
        // Draws that were too short to be told apart have the folded name already.
        String folded = Numbers.fold(family.get(0), Numbers.ALL);
        ToDoubleFunction<String> ms = tag -> ms(byName.getOrDefault(tag, List.of()));
        List<String> tags = family.stream()
                .filter(tag -> !tag.equals(folded))
                .sorted(Comparator.comparingDouble(ms))
                .toList();
        if (tags.size() > MAX_SIBLINGS) {
            double usualMs = ms.applyAsDouble(tags.get(tags.size() / 2)) + ms.applyAsDouble(folded) / tags.size();
            double dearMs = Math.max(
                    FAR_MORE * usualMs,
                    LEAST_PART * family.stream().mapToDouble(ms).sum());
            List<String> cheap =
                    tags.stream().filter(tag -> ms.applyAsDouble(tag) <= dearMs).toList();
            List<Slice> joined = Stream.concat(Stream.of(folded), cheap.stream())
                    .map(byName::remove)
                    .flatMap(Stream::ofNullable)
                    .flatMap(List::stream)
                    .toList();
            byName.put(folded + " (" + cheap.size() + " tags)", joined);
        }
    }

    private static double ms(List<Slice> slices) {
        return slices.stream().mapToDouble(Slice::ms).sum();
    }

    /** An entry counts the draws whose time it has. So joined draws go to the nearest node above them with samples. */
    private static Map<String, DrawCounts> countsByName(Map<String, List<Slice>> byName) {
        Map<Integer, String> timed = new HashMap<>();
        byName.forEach((name, slices) -> slices.stream()
                .filter(slice -> slice.samples() > 0)
                .forEach(slice -> timed.put(slice.node().id(), name)));
        Map<String, DrawCounts> counts = new HashMap<>();
        byName.forEach((name, slices) -> {
            for (Slice slice : slices) {
                DrawNode above = slice.node().parent();
                while (!above.isRoot() && !timed.containsKey(above.id())) {
                    above = above.parent();
                }
                DrawCounts own = slice.counts();
                double joined = own.joined() > 0 ? own.joined() / own.draws() : 0;
                counts.merge(timed.getOrDefault(above.id(), name), own.times(joined), DrawCounts::plus);
                counts.merge(name, own.times(1 - joined), DrawCounts::plus);
            }
        });
        return counts;
    }
}
