package io.gpupass.draws;

import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import io.gpupass.stacks.SiteDepths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The stacks that created the live pipelines or programs. Each is named after the innermost frame that tells it from the
 * others, so a helper that creates them all is passed over. Any thread may enter. A name takes no lock until a stack
 * comes or goes.
 */
public final class Creators {
    /** Finding the names takes time on a thread of the host's. Further stacks are named after their innermost frame. */
    private static final int MAX_STACKS = 512;

    private record Uses(JavaStack stack, int count) {}

    /** Both are by the key of a stack. */
    private final Map<Long, Uses> live = new HashMap<>();

    private final Map<Long, String> names = new ConcurrentHashMap<>();

    /** Counts an object that was created at this stack in (1), or out (-1) when it is destroyed. */
    public synchronized void count(JavaStack stack, int change) {
        Uses before = live.remove(stack.key(true));
        int count = change + (before == null ? 0 : before.count);
        if (count > 0 && live.size() < MAX_STACKS && !stack.frames().isEmpty()) {
            live.put(stack.key(true), new Uses(stack, count));
        }
        if ((before != null) != live.containsKey(stack.key(true))) {
            names.clear();
        }
    }

    /** Returns a text such as {@code " from Water.init"}, which is empty for a stack without frames. */
    public String from(JavaStack stack) {
        String known = names.get(stack.key(true));
        return known != null ? known : stack.frames().isEmpty() ? "" : name(stack);
    }

    /** A method that creates several objects is given with its line. */
    private synchronized String name(JavaStack wanted) {
        if (names.isEmpty()) {
            List<JavaStack> stacks = live.values().stream().map(Uses::stack).toList();
            SiteDepths depths = new SiteDepths(stacks);
            Function<JavaStack, JavaFrame> site = stack -> stack.frames().get(depths.depth(stack));
            for (List<JavaStack> inMethod : SiteDepths.groups(stacks, site.andThen(JavaFrame::title))) {
                for (JavaStack stack : inMethod) {
                    names.put(stack.key(true), " from " + site.apply(stack).title(inMethod.size() > 1));
                }
            }
        }
        return names.getOrDefault(
                wanted.key(true), " from " + wanted.frames().get(0).title());
    }
}
