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
    /** What one buffer holds. Its ticks are worked out only at a poll, so that a flush is as quick as a real one. */
    private static final class Commands {
        /** The GPU's work before each stamp, by the stamp's query. */
        final Map<Integer, Long> stampsAtNs = new HashMap<>();

        long gpuNs;
        long threadNs;
        long flushedNanos;
    }

    String renderer = "GeForce";
    int bufferedDraws = Integer.MAX_VALUE;

    /** The GPU stands still for this long between two flushes. By default that is too long to count for a pass. */
    long gapNs = 30_000;

    /** The driver's own thread works this long on a draw. */
    long threadNsPerDraw;

    /** A question takes this long, and the answer to one for the present tick is off by that much. */
    long questionNs;

    long tickErrorNs;

    boolean holdsResults;

    int flushes;
    int stamps;
    int pollsOfDeleted;
    final List<Integer> deleted = new ArrayList<>();

    private final Map<Integer, Long> ticks = new HashMap<>();
    private final List<Commands> closed = new ArrayList<>();
    private Commands buffer = new Commands();
    private int delivered;
    private long threadNanos = System.nanoTime();
    private int draws;
    private int queries;
    private long busyUntilNanos = System.nanoTime();

    static void spin(long ns) {
        for (long startNanos = System.nanoTime(); System.nanoTime() - startNanos < ns; ) {
            Thread.onSpinWait();
        }
    }

    void draw(long ns) {
        buffer.threadNs += threadNsPerDraw;
        buffer.gpuNs += ns;
        if (++draws >= bufferedDraws) {
            closeBuffer();
            // A driver's own thread gets its calls only at a flush.
            if (threadNsPerDraw == 0) {
                deliver();
            }
        }
    }

    /** The driver's thread is held up for this long. */
    void threadWaits(long ns) {
        buffer.threadNs += ns;
    }

    void deliver() {
        closeBuffer();
        for (long nanos = System.nanoTime(); delivered < closed.size(); delivered++) {
            closed.get(delivered).flushedNanos = nanos;
        }
    }

    private void runDelivered() {
        for (; delivered > 0; delivered--) {
            Commands commands = closed.remove(0);
            threadNanos = Math.max(threadNanos, commands.flushedNanos) + commands.threadNs;
            long beginTick = Math.max(busyUntilNanos + gapNs, threadNanos);
            commands.stampsAtNs.forEach((query, ns) -> ticks.put(query, beginTick + ns));
            busyUntilNanos = beginTick + commands.gpuNs;
        }
    }

    private void closeBuffer() {
        if (buffer.gpuNs > 0 || !buffer.stampsAtNs.isEmpty()) {
            closed.add(buffer);
            buffer = new Commands();
        }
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
        buffer.stampsAtNs.put(query, buffer.gpuNs);
    }

    @Override
    public boolean isAvailable(int query) {
        runDelivered();
        pollsOfDeleted += deleted.contains(query) ? 1 : 0;
        return !holdsResults && ticks.containsKey(query);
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
