package io.gpupass.timing.draws;

import static java.util.Objects.requireNonNull;

import io.gpupass.stacks.SiteDepths;
import io.gpupass.support.Numbers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Refines the names of one pass's slices: it tells draws apart by their lines, and joins tags that differ in a number. */
final class EntryNames {
    /** Up to this many tags that differ only in a number stay apart. */
    static final int MAX_SIBLINGS = 16;

    /** A tag also stays apart if it costs this many times what its siblings usually do, and this part of their sum. */
    private static final double FAR_MORE = 10;

    private static final double LEAST_PART = 0.01;

    /** A slice, and its name so far. */
    static final class Named {
        final DrawProfile.Slice slice;
        final DrawPath path;
        String name = "";

        Named(DrawProfile.Slice slice) {
            this.slice = slice;
            path = DrawPath.of(slice.node());
        }
    }

    private EntryNames() {}

    /**
     * Splits each entry that has draws which only their lines tell apart. The method with most lines gives the names. A
     * line that another entry also passes through tells nothing.
     */
    static void splitByLines(List<Named> slices) {
        Map<String, Set<String>> entriesOfLine = new HashMap<>();
        for (Named slice : slices) {
            lines(slice)
                    .values()
                    .forEach(line -> entriesOfLine
                            .computeIfAbsent(line, any -> new HashSet<>())
                            .add(slice.name));
        }
        List<Named> untagged = slices.stream()
                .filter(slice -> slice.path.tag().isEmpty() && !lines(slice).isEmpty())
                .toList();
        for (List<Named> entry : SiteDepths.groups(untagged, slice -> slice.name)) {
            Map<String, Set<String>> linesOfMethod = new LinkedHashMap<>();
            for (List<Named> alike : SiteDepths.groups(entry, EntryNames::allButLines)) {
                for (Named slice : alike.size() > 1 ? alike : List.<Named>of()) {
                    lines(slice)
                            .forEach((method, line) -> linesOfMethod
                                    .computeIfAbsent(method, any -> new HashSet<>())
                                    .add(line));
                }
            }
            linesOfMethod.entrySet().stream()
                    .filter(method -> method.getValue().size() > 1)
                    .filter(method -> method.getValue().stream()
                            .allMatch(line ->
                                    requireNonNull(entriesOfLine.get(line)).size() == 1))
                    .reduce((outer, inner) ->
                            outer.getValue().size() > inner.getValue().size() ? outer : inner)
                    .ifPresent(method -> entry.forEach(
                            slice -> slice.name = lines(slice).getOrDefault(method.getKey(), slice.name)));
        }
    }

    /** Gives many tags such as {@code grass17} one name, such as {@code grass# (3000 tags)}. */
    static void joinNumberedTags(List<Named> slices) {
        List<Named> tagged =
                slices.stream().filter(slice -> !slice.path.tag().isEmpty()).toList();
        for (List<Named> family : SiteDepths.groups(tagged, slice -> Numbers.fold(slice.name, Numbers.ALL))) {
            String folded = Numbers.fold(family.get(0).name, Numbers.ALL);
            Map<String, Double> msOfTag = new HashMap<>();
            family.forEach(slice -> msOfTag.merge(slice.name, slice.slice.ms(), Double::sum));
            double allMs = msOfTag.values().stream().mapToDouble(ms -> ms).sum();
            // Draws that were too short to be told apart have this name already.
            double sharedMs = msOfTag.getOrDefault(folded, 0.0);
            msOfTag.remove(folded);
            int count = msOfTag.size();
            if (count > MAX_SIBLINGS) {
                double usualMs = msOfTag.values().stream().sorted().toList().get(count / 2) + sharedMs / count;
                msOfTag.values().removeIf(ms -> ms > Math.max(FAR_MORE * usualMs, LEAST_PART * allMs));
                family.stream()
                        .filter(slice -> msOfTag.containsKey(slice.name) || slice.name.equals(folded))
                        .forEach(slice -> slice.name = folded + " (" + msOfTag.size() + " tags)");
            }
        }
    }

    /** The pipeline of a batch is not its callers' choice, so it does not tell them apart. */
    private static List<Object> allButLines(Named slice) {
        return List.of(slice.path.methods(), slice.path.queued() ? "" : slice.path.pipeline());
    }

    /** Maps each method that has a line to {@code Class.method:41}, outermost first. */
    private static Map<String, String> lines(Named slice) {
        Map<String, String> lines = new LinkedHashMap<>();
        for (int i = 0; i < slice.path.methods().size(); i++) {
            if (!slice.path.places().get(i).isEmpty()) {
                lines.put(slice.path.methods().get(i), slice.path.withLine(i));
            }
        }
        return lines;
    }
}
