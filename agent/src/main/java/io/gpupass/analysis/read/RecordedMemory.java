package io.gpupass.analysis.read;

import io.gpupass.memory.StackMemory;
import io.gpupass.model.MemorySample;
import io.gpupass.stacks.JavaFrame;
import io.gpupass.stacks.JavaStack;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a recording says of the GPU memory of all devices together. */
public final class RecordedMemory {
    /** Past this many samples, neighbouring frames share the later one. */
    private static final int MAX_SAMPLES = 1 << 18;

    private static final JavaStack NO_STACK = new JavaStack(List.of());

    private record Versioned(long version, StackMemory memory) {}

    private final Map<Integer, Versioned> latest = new TreeMap<>();
    private final Map<Integer, JavaStack> described = new HashMap<>();
    private TreeMap<Long, MemorySample> samples = new TreeMap<>();
    private int coarseBits;
    private long budgetBytes;
    private long usedBytes;

    void addTotals(Fields event) {
        budgetBytes = Math.max(budgetBytes, event.number("budgetBytes"));
        usedBytes = Math.max(usedBytes, event.number("usedBytes"));
        add(new MemorySample(
                event.number("frames"),
                event.number("liveBytes"),
                event.number("hostBytes"),
                event.number("peakBytes"),
                event.number("liveObjects")));
        if (samples.size() > MAX_SAMPLES) {
            List<MemorySample> all = series();
            samples = new TreeMap<>();
            coarseBits++;
            all.forEach(this::add);
        }
    }

    private void add(MemorySample sample) {
        samples.merge(sample.frame() >> coarseBits, sample, (one, other) -> one.frame() > other.frame() ? one : other);
    }

    void addStack(Fields event) {
        int id = event.integer("stackId");
        if (described.getOrDefault(id, NO_STACK).frames().isEmpty()) {
            described.put(id, new JavaStack(event.stack(JavaFrame::ofRecorded)));
        }
        StackMemory memory = new StackMemory(
                id,
                event.text("kind"),
                NO_STACK,
                event.text("name"),
                event.number("liveBytes"),
                event.number("liveObjects"),
                event.number("peakBytes"),
                event.event().getBoolean("growing"),
                event.event().getDouble("bytesPerFrame"),
                event.number("keptBytes"),
                event.number("keptObjects"));
        latest.merge(
                id,
                new Versioned(event.number("version"), memory),
                (one, other) -> one.version > other.version ? one : other);
    }

    /** Returns false if the run was made without {@code memory=on}. */
    public boolean wasTracked() {
        return !samples.isEmpty();
    }

    /** Returns the totals in the order of their frames. Each holds until the next, and the last is of the last frame. */
    public List<MemorySample> series() {
        return List.copyOf(samples.values());
    }

    /** Returns the totals at the end of this frame, or null if the recording begins later. */
    public @Nullable MemorySample at(long frame) {
        Map.Entry<Long, MemorySample> entry = samples.floorEntry(frame >> coarseBits);
        return entry == null ? null : entry.getValue();
    }

    public long lastFrame() {
        return wasTracked() ? samples.lastEntry().getValue().frame() : 0;
    }

    /** Returns every stack that made an object, as the last frame left it. {@code MemorySites} names them. */
    public List<StackMemory> stacks() {
        return latest.values().stream()
                .map(one -> one.memory.with(described.getOrDefault(one.memory.id(), NO_STACK)))
                .toList();
    }

    /** Returns the most that the driver had room for, or 0 if it does not tell. */
    public long budgetBytes() {
        return budgetBytes;
    }

    /** Returns the most that the driver had in use, or 0 if it does not tell. */
    public long usedBytes() {
        return usedBytes;
    }
}
