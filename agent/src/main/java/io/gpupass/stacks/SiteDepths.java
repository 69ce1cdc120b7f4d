package io.gpupass.stacks;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Finds the innermost frame that tells each of some stacks from the others. If {@code shadow()} and {@code bloom()}
 * both call {@code begin()}, it finds those two. Lines count only between stacks whose methods are all the same.
 */
public final class SiteDepths {
    private final Map<Long, Integer> depths = new HashMap<>();
    private final Function<JavaFrame, String> method;

    /** The stacks are all of one kind, such as those of render passes. */
    public SiteDepths(Collection<JavaStack> stacks) {
        this(stacks, JavaFrame::methodKey);
    }

    /** Frames for which {@code method} returns the same count as those of one method. */
    public SiteDepths(Collection<JavaStack> stacks, Function<JavaFrame, String> method) {
        this.method = method;
        byMethod(List.copyOf(stacks), 0, 0);
    }

    /** Returns the index of that frame in {@link JavaStack#frames}. It is zero for a stack that was not given. */
    public int depth(JavaStack stack) {
        return depths.getOrDefault(stack.key(true), 0);
    }

    /** Splits stacks whose first {@code depth} methods agree. {@code lastSplit} is the depth of the last split. */
    private void byMethod(List<JavaStack> stacks, int depth, int lastSplit) {
        List<List<JavaStack>> groups = groups(
                stacks,
                stack -> depth < stack.frames().size()
                        ? method.apply(stack.frames().get(depth))
                        : "");
        for (List<JavaStack> group : groups) {
            boolean ended = depth >= group.get(0).frames().size();
            int at = groups.size() > 1 && !ended ? depth : lastSplit;
            if (ended || group.size() == 1) {
                byLine(group, 0, at);
            } else {
                byMethod(group, depth + 1, at);
            }
        }
    }

    /** Splits stacks whose methods all agree by their line numbers, and takes the outermost depth of a split. */
    private void byLine(List<JavaStack> stacks, int depth, int lastSplit) {
        if (stacks.size() == 1 || depth >= stacks.get(0).frames().size()) {
            stacks.forEach(stack -> depths.put(stack.key(true), lastSplit));
            return;
        }
        List<List<JavaStack>> groups = groups(stacks, stack -> stack.frames().get(depth));
        for (List<JavaStack> group : groups) {
            byLine(group, depth + 1, groups.size() > 1 ? Math.max(depth, lastSplit) : lastSplit);
        }
    }

    /** Returns the items with equal keys together, in the order in which the keys first appear. */
    public static <T> List<List<T>> groups(List<T> items, Function<T, Object> key) {
        Map<Object, List<T>> groups = new LinkedHashMap<>();
        for (T item : items) {
            groups.computeIfAbsent(key.apply(item), any -> new ArrayList<>()).add(item);
        }
        return List.copyOf(groups.values());
    }
}
