package io.gpupass.timing;

import io.gpupass.model.HeapBudget;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Puts frames back in the order of their numbers, and gives up on one that keeps the others waiting too long. */
final class Reorder {
    static final int MAX_HELD_FRAMES = HeapBudget.fit(4_096);
    private static final int MAX_HELD_PASSES = HeapBudget.fit(65_536);
    private static final long MAX_HOLD_NS = 1_000_000_000;

    private record Arrival(RawFrame frame, int entries, long nanos) {}

    private final Queue<Arrival> held = new PriorityQueue<>(Comparator.comparingLong(one -> one.frame.number()));
    private long next = 1;
    private int heldEntries;

    void add(RawFrame frame, long nowNanos) {
        Arrival arrival = new Arrival(frame, frame.entries(), nowNanos);
        held.add(arrival);
        heldEntries += arrival.entries;
    }

    /** Returns the next frame that is due, or null. After the {@code last} frame has come, all are due. */
    @Nullable
    RawFrame poll(long nowNanos, boolean last) {
        Arrival first = held.peek();
        boolean overfull = held.size() > MAX_HELD_FRAMES || heldEntries > MAX_HELD_PASSES;
        if (first == null
                || !(last || overfull || first.frame.number() <= next || nowNanos - first.nanos >= MAX_HOLD_NS)) {
            return null;
        }
        heldEntries -= held.remove().entries;
        next = Math.max(next, first.frame.number() + 1);
        return first.frame;
    }

    /** Returns the highest number that has been handed out. */
    long highest() {
        return next - 1;
    }
}
