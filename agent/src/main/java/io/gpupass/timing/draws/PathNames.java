package io.gpupass.timing.draws;

import io.gpupass.model.DrawReport;
import io.gpupass.stacks.SiteDepths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Names the draws of one pass: after their tag, else the innermost method that tells them from the pass's others, else
 * their pipeline. The draws of a batch are always named after a method. A line is added where only that tells them apart.
 *
 * <p>A method that all stacks of the pass have tells nothing. The stacks fork below such a method, perhaps more than
 * once: {@code frame} may have two callers, and call four systems. The fork with most branches gives the names.
 */
final class PathNames {
    private final Set<String> inEveryStack;

    /** The branches below each of those methods: the different chains of calls from it to the next. */
    private final Map<String, Set<List<String>>> forks = new HashMap<>();

    /** The chains of calls that lead from a fork to a method. A helper that several systems call has several. */
    private final Map<List<String>, Set<List<String>>> callers = new HashMap<>();

    /** For a name, the method whose lines split it. */
    private final Map<String, String> splitAt = new HashMap<>();

    PathNames(List<DrawPath> paths) {
        List<List<String>> stacks = paths.stream()
                .map(DrawPath::methods)
                .filter(stack -> !stack.isEmpty())
                .distinct()
                .toList();
        inEveryStack = new HashSet<>(stacks.isEmpty() ? List.of() : stacks.get(0));
        stacks.forEach(inEveryStack::retainAll);
        stacks.forEach(stack -> branches(stack).forEach((fork, branch) -> {
            add(forks, fork, branch);
            branch.forEach(method -> add(callers, List.of(fork, method), branch.subList(0, branch.indexOf(method))));
        }));
        Map<String, List<DrawPath>> byName = paths.stream().collect(Collectors.groupingBy(this::withoutLine));
        Map<String, Set<String>> namesOfLine = new HashMap<>();
        byName.forEach((name, own) ->
                own.forEach(path -> path.lines().values().forEach(line -> add(namesOfLine, line, name))));
        byName.forEach((name, own) -> split(name, own, namesOfLine));
    }

    String of(DrawPath path) {
        String name = withoutLine(path);
        return splitAt.containsKey(name) ? path.lines().getOrDefault(splitAt.get(name), name) : name;
    }

    private String withoutLine(DrawPath path) {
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
        for (Map.Entry<String, List<String>> branch : branches(methods).entrySet()) {
            if (count(forks, branch.getKey()) >= most) {
                most = count(forks, branch.getKey());
                // This is the innermost method that only one chain of calls reaches.
                name = branch.getValue().stream()
                        .reduce((outer, inner) -> count(callers, List.of(branch.getKey(), inner)) > 1 ? outer : inner)
                        .orElseThrow();
            }
        }
        return name;
    }

    /** Returns the branch that the stack takes at each fork, outermost first. */
    private Map<String, List<String>> branches(List<String> stack) {
        Map<String, List<String>> branches = new LinkedHashMap<>();
        String fork = "";
        for (String method : stack) {
            if (inEveryStack.contains(method)) {
                fork = method;
            } else {
                branches.computeIfAbsent(fork, any -> new ArrayList<>()).add(method);
            }
        }
        return branches;
    }

    /** The method with most lines splits the name. A line that another name also passes through tells nothing. */
    private void split(String name, List<DrawPath> paths, Map<String, Set<String>> namesOfLine) {
        List<DrawPath> untagged = paths.stream()
                .filter(path -> path.tag().isEmpty() && !path.lines().isEmpty())
                .toList();
        Map<String, Set<String>> linesOfMethod = new LinkedHashMap<>();
        // The pipeline of a batch is not its callers' choice, so it does not tell them apart.
        SiteDepths.groups(untagged, path -> List.of(path.methods(), path.queued() ? "" : path.pipeline())).stream()
                .filter(alike -> alike.size() > 1)
                .flatMap(List::stream)
                .forEach(path -> path.lines().forEach((method, line) -> add(linesOfMethod, method, line)));
        linesOfMethod
                .values()
                .removeIf(lines -> lines.size() == 1 || lines.stream().anyMatch(line -> count(namesOfLine, line) > 1));
        linesOfMethod.keySet().stream()
                .reduce((outer, inner) -> count(linesOfMethod, outer) > count(linesOfMethod, inner) ? outer : inner)
                .ifPresent(method -> splitAt.put(name, method));
    }

    private static <K, V> void add(Map<K, Set<V>> sets, K key, V value) {
        sets.computeIfAbsent(key, any -> new HashSet<>()).add(value);
    }

    private static <K, V> int count(Map<K, Set<V>> sets, K key) {
        return sets.getOrDefault(key, Set.of()).size();
    }
}
