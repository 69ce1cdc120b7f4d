package io.gpupass.timing;

import io.gpupass.model.Frame;
import io.gpupass.model.HeapBudget;
import io.gpupass.stream.SubmitResult;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts frames back in the order of their numbers, and gives up on one that keeps the others waiting too long. */
final class Reorder {
    static final long MAX_HOLD_NS = 1_000_000_000;
    static final int MAX_HELD_FRAMES = HeapBudget.fit(4_096);
    static final int MAX_HELD_PASSES = HeapBudget.fit(65_536);

    /** A frame that was read back, was dropped, or was neither because it had no passes. */
    record Arrival(long number, @Nullable Frame frame, boolean dropped, List<SubmitResult> submits, long arrivalNanos) {
        int passes() {
            return frame == null ? 0 : frame.passes().size();
        }
    }

    private final PriorityQueue<Arrival> held = new PriorityQueue<>(Comparator.comparingLong(Arrival::number));
    private final Consumer<Arrival> out;
    private long next = 1;
    private int heldPasses;

    Reorder(Consumer<Arrival> out) {
        this.out = out;
    }

    void add(Arrival arrival) {
        held.add(arrival);
        heldPasses += arrival.passes();
        while (!held.isEmpty()
                && (held.element().number() <= next || held.size() > MAX_HELD_FRAMES || heldPasses > MAX_HELD_PASSES)) {
            release();
        }
    }

    void advance(long nowNanos) {
        while (!held.isEmpty()
                && (held.element().number() <= next || nowNanos - held.element().arrivalNanos() >= MAX_HOLD_NS)) {
            release();
        }
    }

    void flush() {
        while (!held.isEmpty()) {
            release();
        }
    }

    private void release() {
        Arrival first = held.remove();
        heldPasses -= first.passes();
        next = Math.max(next, first.number() + 1);
        out.accept(first);
    }
}
