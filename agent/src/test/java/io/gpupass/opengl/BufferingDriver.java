package io.gpupass.opengl;

import io.gpupass.model.DeviceInfo;
import io.gpupass.opengl.memory.MemoryDriver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A driver as a real GPU has it: commands wait in a buffer until a flush or until it is full, and the GPU then does
 * them one after another. As NVIDIA's does, it goes on in the same buffer after a flush if half of that is free.
 * Its ticks are {@link System#nanoTime()}.
 */
final class BufferingDriver implements GlDriver {
    private record Submission(List<Runnable> commands, long threadWorkNs) {}

    String renderer = "GeForce";
    int bufferedDraws = Integer.MAX_VALUE;

    /** The GPU stands still for this long between two flushes. By default that is too long to count for a pass. */
    long gapNs = 30_000;

    /** The driver's own thread works this long on a draw, and is busy until that instant. */
    long threadNsPerDraw;

    long threadNanos = System.nanoTime();

    /** A question takes this long, and the answer to one for the present tick is off by that much. */
    long questionNs;

    long tickErrorNs;

    int flushes;
    int stamps;
    int pollsOfDeleted;
    final List<Integer> deleted = new ArrayList<>();

    private final List<Runnable> buffer = new ArrayList<>();
    private final Map<Integer, Long> ticks = new HashMap<>();
    private final List<Submission> submissions = new ArrayList<>();
    private long threadWorkNs;
    private int draws;
    private int queries;
    private long busyUntilNanos = System.nanoTime();

    static void spin(long ns) {
        for (long startNanos = System.nanoTime(); System.nanoTime() - startNanos < ns; ) {
            Thread.onSpinWait();
        }
    }

    void draw(long ns) {
        threadWorkNs += threadNsPerDraw;
        buffer.add(() -> busyUntilNanos += ns);
        if (++draws >= bufferedDraws) {
            closeBuffer();
            // A driver's own thread gets its calls only at a flush.
            if (threadNsPerDraw == 0) {
                deliver();
            }
        }
    }

    void deliver() {
        closeBuffer();
        threadNanos = Math.max(threadNanos, System.nanoTime());
        for (Submission submission : submissions) {
            threadNanos += submission.threadWorkNs;
            busyUntilNanos = Math.max(busyUntilNanos + gapNs, threadNanos);
            submission.commands.forEach(Runnable::run);
        }
        submissions.clear();
    }

    private void closeBuffer() {
        if (!buffer.isEmpty()) {
            submissions.add(new Submission(List.copyOf(buffer), threadWorkNs));
        }
        buffer.clear();
        threadWorkNs = 0;
        draws = draws > bufferedDraws / 2 ? 0 : draws;
    }

    @Override
    public void flush() {
        flushes++;
        deliver();
    }

    @Override
    public void stamp(int query) {
        stamps++;
        ticks.remove(query);
        buffer.add(() -> ticks.put(query, busyUntilNanos));
    }

    @Override
    public boolean isAvailable(int query) {
        pollsOfDeleted += deleted.contains(query) ? 1 : 0;
        return ticks.containsKey(query);
    }

    @Override
    public long result(int query) {
        return ticks.get(query);
    }

    @Override
    public long readTick() {
        spin(questionNs);
        return System.nanoTime() + tickErrorNs;
    }

    @Override
    public Traits traits() {
        return new Traits(new DeviceInfo(renderer, "4.6", 1, false, "opengl"), null, Long.SIZE, false, false);
    }

    @Override
    public long currentContext() {
        return 1;
    }

    @Override
    public boolean takeDisjoint() {
        return false;
    }

    @Override
    public MemoryDriver newMemoryDriver() {
        throw new UnsupportedOperationException();
    }

    @Override
    public int newQuery() {
        return ++queries;
    }

    @Override
    public boolean isQuery(int query) {
        spin(questionNs);
        return true;
    }

    @Override
    public long windowOf(long surface) {
        return surface;
    }

    @Override
    public void deleteQuery(int query) {
        deleted.add(query);
    }

    @Override
    public void beginQuery(int target, int query) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void endQuery(int target) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int beginReading() {
        return 0;
    }

    @Override
    public void endReading(int queryBuffer) {}

    @Override
    public int intAt(long address) {
        throw new UnsupportedOperationException();
    }

    @Override
    public byte byteAt(long address) {
        throw new UnsupportedOperationException();
    }
}
