package io.gpupass.timing.hitch;

import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Pass;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/** What recent frames of one kind took, by which the next one is judged. */
final class Usual {
    /** A hitch takes at least this much longer than usual. */
    static final long MIN_EXCESS_NS = 10_000_000;

    private static final int MAX_FRAMES = 120;

    /** Fewer frames than this say too little about what is usual. */
    private static final int MIN_FRAMES = 8;

    private static final int LASTING_FRAMES = 6;

    /** How much the latest frame counts in a name's usual time. A pass that seldom runs usually adds next to nothing. */
    private static final double WEIGHT = 0.1;

    /** A frame's time is its wall time without any pause, or the GPU's time if that is longer. */
    record Times(long timeNs, long activeNs, long blockedNs, long workNs) {
        static Times of(Frame frame, long awakeNs) {
            long blockedNs = frame.host().blockedNs();
            return new Times(Math.max(awakeNs, frame.activeNs()), frame.activeNs(), blockedNs, awakeNs - blockedNs);
        }
    }

    /** A name, the time of its passes in a frame, and how much more they added to it than usual. */
    record Culprit(String label, long timeNs, long grownNs) {}

    /** The latest comes first. */
    private final Deque<Times> recent = new ArrayDeque<>();

    /** The usual time of each name id. It is exclusive time, because a pass that overlaps a slow one seems slow too. */
    private long[] nsByName = {};

    void add(Frame frame, Times times) {
        recent.addFirst(times);
        if (recent.size() > MAX_FRAMES) {
            recent.removeLast();
        }
        Arrays.setAll(nsByName, id -> (long) ((1 - WEIGHT) * (double) nsByName[id]));
        for (Pass pass : frame.passes()) {
            nsByName = pass.label() < nsByName.length ? nsByName : Arrays.copyOf(nsByName, 2 * pass.label() + 1);
            nsByName[pass.label()] += (long) (WEIGHT * (double) pass.exclusiveNs());
        }
    }

    boolean isKnown() {
        return recent.size() >= MIN_FRAMES;
    }

    Times medians() {
        return new Times(
                median(Times::timeNs), median(Times::activeNs), median(Times::blockedNs), median(Times::workNs));
    }

    /** Of two middle values it takes the lower, so that a stutter in every second frame does not become the usual. */
    private long median(ToLongFunction<Times> item) {
        return recent.stream().mapToLong(item).sorted().toArray()[(recent.size() - 1) / 2];
    }

    /** A time that the last few frames have all come close to is a lasting change, and no stutter. */
    boolean isHitch(long timeNs, long usualNs) {
        return timeNs >= Math.max(2 * usualNs, usualNs + MIN_EXCESS_NS)
                && recent.stream().limit(LASTING_FRAMES).anyMatch(times -> times.timeNs < timeNs * 2 / 3);
    }

    /** A frame that has taken this long may become a hitch. It is early enough for a sample inside the shortest. */
    long lateAfterNs() {
        return Math.max(median(Times::timeNs) * 5 / 4, MIN_EXCESS_NS);
    }

    /** Returns the name whose time grew most. Call this before the frame is added. */
    Culprit grownMost(Frame frame, NameDirectory names) {
        Map<String, Double> growth = new HashMap<>();
        Map<String, Long> times = new HashMap<>();
        for (Pass pass : frame.passes()) {
            String text = names.label(pass.label()).text();
            growth.merge(text, (double) pass.exclusiveNs(), Double::sum);
            times.merge(text, pass.durationNs(), Long::sum);
        }
        // The average starts from zero, which is made up for here while there are few frames.
        double scale = 1 / (1 - Math.pow(1 - WEIGHT, recent.size()));
        for (int id = 0; id < nsByName.length; id++) {
            double usualNs = scale * (double) nsByName[id];
            if (usualNs > 0) {
                growth.computeIfPresent(names.label(id).text(), (text, ns) -> ns - usualNs);
            }
        }
        Map.Entry<String, Double> most = Collections.max(growth.entrySet(), Map.Entry.comparingByValue());
        return new Culprit(most.getKey(), times.getOrDefault(most.getKey(), 0L), Math.round(most.getValue()));
    }
}
