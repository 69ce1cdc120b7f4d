package io.gpupass.opengl;

import io.gpupass.stream.RawPasses;
import io.gpupass.support.LongMap;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The agent's query objects in one context. A query keeps the target of its first use, so each target has a pool. */
final class GlQueries {
    /** The index of the pool of timestamps or elapsed queries. Those before it are for {@link Gl#STATISTICS}. */
    private static final int STAMPS = RawPasses.STATISTICS;

    private record Query(int name, int pool) {}

    private final GlState state;
    private final LongMap<Query> all = new LongMap<>();
    private final List<ArrayDeque<Query>> pools =
            Stream.generate(ArrayDeque<Query>::new).limit(STAMPS + 1).toList();

    /** The statistics queries that are active, while {@link #counting}. */
    private final int[] counters = new int[STAMPS];

    /** Any query that has been written. It exists as long as the context does, which {@link #stillExist} relies on. */
    private int writtenQuery;

    private boolean counting;
    private boolean elapsing;

    GlQueries(GlState state) {
        this.state = state;
    }

    int stamp() {
        int query = take(STAMPS);
        state.driver.stamp(query);
        return query;
    }

    /** Only one can be active, so one that was left so when its pass was given up ends here. */
    int beginElapsed() {
        endElapsed();
        int query = take(STAMPS);
        state.driver.beginQuery(Gl.TIME_ELAPSED, query);
        elapsing = true;
        return query;
    }

    void endElapsed() {
        if (elapsing && state.mayQuery()) {
            elapsing = false;
            state.driver.endQuery(Gl.TIME_ELAPSED);
        }
    }

    void beginCounting() {
        for (int i = 0; i < counters.length; i++) {
            counters[i] = take(i);
            state.driver.beginQuery(Gl.STATISTICS[i], counters[i]);
        }
        counting = true;
    }

    /**
     * Ends the statistics queries, and returns true if any were active. Their names go to this entry of the batch.
     * Without a batch, what they have counted is lost.
     */
    boolean endCounting(@Nullable GlBatch batch, int entry) {
        if (!counting || !state.mayQuery()) {
            return false;
        }
        counting = false;
        for (int i = 0; i < counters.length; i++) {
            state.driver.endQuery(Gl.STATISTICS[i]);
            if (batch != null) {
                batch.submit.results().setStatistic(entry, i, counters[i]);
            } else {
                giveBack(counters[i]);
            }
        }
        return true;
    }

    void giveBack(int name) {
        Query query = all.get(name);
        if (query != null) {
            pools.get(query.pool).push(query);
        }
    }

    boolean isOurs(int name) {
        return all.get(name) != null;
    }

    /** Returns false if the context was destroyed unseen, and its handle given to a new one. */
    boolean stillExist() {
        return writtenQuery == 0 || state.inBegin || state.driver.isQuery(writtenQuery);
    }

    /** Asks a question without an effect. A threaded driver answers once its thread has done all earlier calls. */
    void awaitDriver() {
        state.driver.isQuery(writtenQuery);
    }

    void deleteAll() {
        endElapsed();
        endCounting(null, 0);
        for (Query query : all.values()) {
            state.driver.deleteQuery(query.name);
            all.remove(query.name);
            pools.get(query.pool).clear();
        }
        writtenQuery = 0;
    }

    /** The caller writes the query at once. */
    private int take(int pool) {
        Query query = pools.get(pool).poll();
        if (query == null) {
            query = new Query(state.driver.newQuery(), pool);
            all.put(query.name, query);
            writtenQuery = writtenQuery == 0 ? query.name : writtenQuery;
        }
        return query.name;
    }
}
