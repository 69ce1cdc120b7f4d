package io.gpupass.timing.draws;

import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawReport;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Gives each slice of one pass a single name, for a line or a table. The name is the tag, else the innermost method
 * that tells these draws from the pass's others, else the pipeline.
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

    private DrawEntries(List<DrawProfile.Slice> slices) {
        List<List<String>> stacks = slices.stream()
                .map(slice -> methods(slice.node()))
                .filter(stack -> !stack.isEmpty())
                .distinct()
                .toList();
        inEveryStack = new HashSet<>(stacks.isEmpty() ? List.of() : stacks.get(0));
        stacks.forEach(inEveryStack::retainAll);
        stacks.forEach(stack -> branches(stack).forEach(Fork::add));
    }

    /** Returns the entries, longest first. */
    static List<DrawReport.Entry> of(List<DrawProfile.Slice> slices) {
        DrawEntries names = new DrawEntries(slices);
        Map<String, DrawReport.Entry> entries = new TreeMap<>();
        for (DrawProfile.Slice slice : slices) {
            String name = names.nameOf(slice);
            entries.merge(
                    name,
                    new DrawReport.Entry(name, slice.ms(), slice.samples()),
                    (one, two) ->
                            new DrawReport.Entry(name, one.totalMs() + two.totalMs(), one.samples() + two.samples()));
        }
        return entries.values().stream()
                .filter(entry -> entry.totalMs() >= LEAST_MS)
                .sorted(Comparator.comparingDouble(entry -> -entry.totalMs()))
                .toList();
    }

    private String nameOf(DrawProfile.Slice slice) {
        DrawNode leaf = slice.node();
        if (leaf.kind() == DrawNode.Kind.METHOD && forks.containsKey(leaf.text())) {
            // These draws could not be separated, and this is the innermost method that they have in common.
            return leaf.text();
        }
        DrawNode abovePipeline = leaf.kind() == DrawNode.Kind.PIPELINE ? leaf.parent() : leaf;
        if (abovePipeline.kind() == DrawNode.Kind.TAG) {
            return abovePipeline.text();
        }
        String name = leaf.isRoot() ? DrawReport.PASS_ITSELF : leaf.text();
        int most = 0;
        for (Map.Entry<Fork, List<String>> branch : branches(methods(leaf)).entrySet()) {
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

    private static List<String> methods(DrawNode leaf) {
        Deque<String> methods = new ArrayDeque<>();
        for (DrawNode node = leaf; !node.isRoot(); node = node.parent()) {
            if (node.kind() == DrawNode.Kind.METHOD) {
                methods.push(node.text());
            }
        }
        return List.copyOf(methods);
    }
}
