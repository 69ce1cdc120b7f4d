package io.gpupass.opengl;

import io.gpupass.support.LongMap;
import java.util.Arrays;

/** The agent's query objects in one context. A query keeps the target of its first use, so each target has its own. */
final class GlQueries {
    /** The index of the pool of timestamps or elapsed queries. Those before it are for {@link Gl#STATISTICS}. */
    private static final int STAMPS = 5;

    private final GlState state;
    private final GlDevice device;
    private final LongMap<Integer> poolOfName = new LongMap<>();
    private final int[][] free = new int[STAMPS + 1][0];
    private final int[] freeCount = new int[STAMPS + 1];
    private int[] all = new int[0];
    private int count;

    /** Any query that has been written. It exists as long as the context does, which {@link #stillExist} relies on. */
    private int writtenQuery;

    private boolean countsStatistics;
    private boolean counting;
    private boolean elapsing;

    GlQueries(GlState state, GlDevice device, boolean statistics) {
        this.state = state;
        this.device = device;
        countsStatistics = statistics && state.driver.traits().hasStatistics();
        if (statistics && !countsStatistics) {
            device.say(GlCause.NO_STATISTICS);
        }
        if (!device.clock.hasTimestamps) {
            device.say(GlCause.ELAPSED_ONLY);
        }
        giveUpCountingIfHostCounts();
    }

    int stamp() {
        int query = take(STAMPS);
        state.driver.stamp(query);
        writtenQuery = writtenQuery == 0 ? query : writtenQuery;
        return query;
    }

    /** Only one can be active, so one that was left so when its pass was given up ends here. */
    int beginElapsed() {
        endElapsed();
        int query = take(STAMPS);
        state.driver.beginQuery(Gl.TIME_ELAPSED, query);
        elapsing = true;
        writtenQuery = writtenQuery == 0 ? query : writtenQuery;
        return query;
    }

    void endElapsed() {
        if (elapsing && state.mayQuery()) {
            elapsing = false;
            state.driver.endQuery(Gl.TIME_ELAPSED);
        }
    }

    /** Begins a query for each counter, and writes their names to the array. Returns false if nothing is counted. */
    boolean beginCounting(int[] names) {
        for (int i = 0; countsStatistics && i < STAMPS; i++) {
            names[i] = take(i);
            state.driver.beginQuery(Gl.STATISTICS[i], names[i]);
        }
        counting = countsStatistics;
        return counting;
    }

    void endCounting() {
        if (counting && state.mayQuery()) {
            counting = false;
            for (int target : Gl.STATISTICS) {
                state.driver.endQuery(target);
            }
        }
    }

    /** Gives statistics up for good if the host now has queries for them. Returns true if this call did so. */
    boolean giveUpCountingIfHostCounts() {
        boolean givesUp = countsStatistics && state.hostCounts;
        if (givesUp) {
            countsStatistics = false;
            device.say(GlCause.HOST_STATISTICS);
        }
        return givesUp;
    }

    void giveBack(int query) {
        Integer pool = poolOfName.get(query);
        if (pool != null) {
            free[pool] = withRoom(free[pool], freeCount[pool]);
            free[pool][freeCount[pool]++] = query;
        }
    }

    boolean isOurs(int query) {
        return poolOfName.get(query) != null;
    }

    /** Returns false if the context was destroyed unseen, and its handle given to a new one. */
    boolean stillExist() {
        return writtenQuery == 0 || state.inBegin || state.driver.isQuery(writtenQuery);
    }

    void deleteAll() {
        endElapsed();
        endCounting();
        while (count > 0) {
            state.driver.deleteQuery(all[--count]);
            poolOfName.remove(all[count]);
        }
        Arrays.fill(freeCount, 0);
        writtenQuery = 0;
    }

    private int take(int pool) {
        if (freeCount[pool] > 0) {
            return free[pool][--freeCount[pool]];
        }
        all = withRoom(all, count);
        all[count] = state.driver.newQuery();
        poolOfName.put(all[count], pool);
        return all[count++];
    }

    static int[] withRoom(int[] array, int used) {
        return used < array.length ? array : Arrays.copyOf(array, 2 * used + 16);
    }
}
