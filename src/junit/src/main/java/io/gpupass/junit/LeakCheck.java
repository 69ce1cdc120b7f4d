package io.gpupass.junit;

import io.gpupass.api.Memory;
import io.gpupass.api.Timings;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Repeats some code, and finds the stacks whose GPU memory or objects grew in every repeat. */
final class LeakCheck {
    /** This is more than the frames for which a renderer puts off freeing an object. */
    static final int REPEATS = 10;

    private record Key(String kind, List<String> stack) {}

    private LeakCheck() {}

    static void run(int warmUps, Runnable code, Timings agent) {
        Map<Key, Memory.Site> first = Map.of();
        Map<Key, Memory.Site> growing = new HashMap<>();
        // All runs are made from this one line, so that their stacks are the same. Run 0 sets the level.
        for (int run = -warmUps; run <= REPEATS; run++) {
            code.run();
            if (run == 0) {
                first = byStack(agent.memory());
                growing = first;
            } else if (run > 0) {
                Map<Key, Memory.Site> before = growing;
                growing = byStack(agent.memory());
                boolean firstRepeat = run == 1;
                growing.entrySet().removeIf(now -> {
                    Memory.Site earlier = before.get(now.getKey());
                    return earlier == null ? !firstRepeat : !hasGrown(earlier, now.getValue());
                });
            }
        }
        if (!agent.memory().tracked()) {
            throw new AssertionError("Leaks cannot be found, because the gpupass agent runs without memory=on, or does"
                    + " not see the program's calls.\nThe agent says: " + agent.status());
        }
        if (!growing.isEmpty()) {
            throw new AssertionError(message(first, growing));
        }
    }

    private static Map<Key, Memory.Site> byStack(Memory memory) {
        Map<Key, Memory.Site> sites = new LinkedHashMap<>();
        memory.sites().forEach(site -> sites.put(new Key(site.kind(), site.stack()), site));
        return sites;
    }

    private static boolean hasGrown(Memory.Site before, Memory.Site after) {
        return after.liveObjects() > before.liveObjects() || after.liveBytes() > before.liveBytes();
    }

    private static String message(Map<Key, Memory.Site> first, Map<Key, Memory.Site> growing) {
        StringBuilder text = new StringBuilder("GPU memory grew in each of " + REPEATS + " repeats.");
        growing.forEach((key, site) -> {
            Memory.Site before = first.get(key);
            long objects = site.liveObjects() - (before == null ? 0 : before.liveObjects());
            long bytes = site.liveBytes() - (before == null ? 0 : before.liveBytes());
            text.append("\n\n" + site.site() + " gained " + objects + " " + site.kind() + (objects == 1 ? "" : "s")
                    + " and " + bytes + " bytes" + (site.name().isEmpty() ? "" : ", such as \"" + site.name() + "\""));
            // The frames below the check itself are JUnit's.
            site.stack().stream()
                    .takeWhile(frame -> !frame.startsWith(LeakCheck.class.getName() + "."))
                    .forEach(frame -> text.append("\n\tat ").append(frame));
        });
        return text.toString();
    }
}
