package io.gpupass.timing.draws;

import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawReport;
import io.gpupass.stacks.SiteDepths;
import io.gpupass.timing.draws.EntryNames.Named;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Gives each slice of one pass a single name, for a line or a table. The name is the tag, else the innermost method
 * that tells these draws from the pass's others, else the pipeline. The draws of a batch are always named after
 * a method.
 *
 * <p>A method that all stacks of the pass have tells nothing. The stacks fork below such a method, perhaps more than
 * once: {@code frame} may have two callers, and call four systems. The fork with most branches gives the names.
 */
final class DrawEntries {
    /** An entry below this time is only left over from rounding. */
    private static final double LEAST_MS = 1e-6;

    /** Holds the branches: the different chains of calls between one method that all stacks have and the next. */
    private static final class Fork {
        final Set<List<String>> branches = new HashSet<>();

        /** Maps a method to the chains of calls that lead to it. A helper that several systems call has several. */
        final Map<String, Set<List<String>>> callers = new HashMap<>();

        void add(List<String> branch) {
            if (branches.add(branch)) {
                for (String method : branch) {
                    callers.computeIfAbsent(method, key -> new HashSet<>())
                            .add(branch.subList(0, branch.indexOf(method)));
                }
            }
        }

        /** Returns the innermost method that is reached by only one chain of calls. */
        String nameOf(List<String> branch) {
            int at = branch.size() - 1;
            while (at > 0 && Objects.requireNonNull(callers.get(branch.get(at))).size() > 1) {
                at--;
            }
            return branch.get(at);
        }
    }

    private final Set<String> inEveryStack;
    private final Map<String, Fork> forks = new HashMap<>();

    private DrawEntries(List<Named> slices) {
        List<List<String>> stacks = slices.stream()
                .map(slice -> slice.path.methods())
                .filter(stack -> !stack.isEmpty())
                .distinct()
                .toList();
        inEveryStack = new HashSet<>(stacks.isEmpty() ? List.of() : stacks.get(0));
        stacks.forEach(inEveryStack::retainAll);
        stacks.forEach(stack -> branches(stack).forEach(Fork::add));
    }

    /** Returns the entries, longest first. */
    static List<DrawReport.Entry> of(List<DrawProfile.Slice> slices) {
        List<Named> named = named(slices);
        Map<String, DrawCounts> counts = countsByName(named);
        return SiteDepths.groups(named, slice -> slice.name).stream()
                .map(entry -> entry(entry, counts.getOrDefault(entry.get(0).name, DrawCounts.NONE)))
                .filter(entry -> entry.totalMs() >= LEAST_MS)
                .sorted(Comparator.comparingDouble((DrawReport.Entry entry) -> -entry.totalMs())
                        .thenComparing(DrawReport.Entry::label))
                .toList();
    }

    /** Returns the slices of each entry, by the entry's name. */
    static Map<String, List<DrawProfile.Slice>> slicesByName(List<DrawProfile.Slice> slices) {
        Map<String, List<DrawProfile.Slice>> byName = new HashMap<>();
        named(slices)
                .forEach(named -> byName.computeIfAbsent(named.name, any -> new ArrayList<>())
                        .add(named.slice));
        return byName;
    }

    private static List<Named> named(List<DrawProfile.Slice> slices) {
        List<Named> named = slices.stream().map(Named::new).toList();
        DrawEntries names = new DrawEntries(named);
        named.forEach(slice -> slice.name = names.nameOf(slice.path));
        EntryNames.splitByLines(named);
        EntryNames.joinNumberedTags(named);
        return named;
    }

    private static DrawReport.Entry entry(List<Named> slices, DrawCounts counts) {
        return DrawReport.Entry.of(
                slices.get(0).name,
                slices.stream().mapToDouble(named -> named.slice.ms()).sum(),
                slices.stream().mapToLong(named -> named.slice.samples()).sum(),
                counts);
    }

    /** An entry counts the draws whose time it has. So joined draws go to the nearest node above them with samples. */
    private static Map<String, DrawCounts> countsByName(List<Named> slices) {
        Map<DrawNode, String> timed = new HashMap<>();
        slices.stream()
                .filter(named -> named.slice.samples() > 0)
                .forEach(named -> timed.put(named.slice.node(), named.name));
        Map<String, DrawCounts> counts = new HashMap<>();
        for (Named named : slices) {
            DrawNode above = named.slice.node().parent();
            while (!above.isRoot() && !timed.containsKey(above)) {
                above = above.parent();
            }
            DrawCounts own = named.slice.counts();
            double joined = own.joined() > 0 ? own.joined() / own.draws() : 0;
            counts.merge(timed.getOrDefault(above, named.name), own.times(joined), DrawCounts::plus);
            counts.merge(named.name, own.times(1 - joined), DrawCounts::plus);
        }
        return counts;
    }

    private String nameOf(DrawPath path) {
        if (!path.tag().isEmpty()) {
            return path.tag();
        }
        List<String> methods = path.methods();
        String name = methods.isEmpty() ? DrawReport.PASS_ITSELF : methods.get(methods.size() - 1);
        if (!path.queued() && !path.pipeline().isEmpty()) {
            name = path.pipeline();
        } else if (forks.containsKey(name)) {
            // These draws could not be separated, and this is the innermost method that they have in common.
            return name;
        }
        int most = 0;
        for (Map.Entry<Fork, List<String>> branch : branches(methods).entrySet()) {
            if (branch.getKey().branches.size() >= most) {
                most = branch.getKey().branches.size();
                name = branch.getKey().nameOf(branch.getValue());
            }
        }
        return name;
    }

    /** Returns the branch that the stack takes at each fork, outermost first. */
    private Map<Fork, List<String>> branches(List<String> stack) {
        Map<Fork, List<String>> branches = new LinkedHashMap<>();
        String common = "";
        for (String method : stack) {
            if (inEveryStack.contains(method)) {
                common = method;
            } else {
                Fork fork = forks.computeIfAbsent(common, key -> new Fork());
                branches.computeIfAbsent(fork, key -> new ArrayList<>()).add(method);
            }
        }
        return branches;
    }
}
