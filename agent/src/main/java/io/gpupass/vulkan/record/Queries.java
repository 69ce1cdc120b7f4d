package io.gpupass.vulkan.record;

import static java.util.Objects.requireNonNull;

import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.QueryType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The queries that one recording uses for one purpose. Their results are numbered in the order in which it writes them. */
public final class Queries {
    public final List<QueryRun> runs = new ArrayList<>(0);
    private final Gpu gpu;
    private final Leases leases;

    /** How many results the recording writes. */
    public int count;

    /** True if the buffer holds no reset of them, which costs GPU time, and they are reset from the host instead. */
    boolean fromHost;

    /** The run that is being filled. */
    @Nullable
    QueryRun run;

    // The submit that is being planned fetches the first so many results, into the words from this index on.
    public int fetched;
    public int firstWord;

    private long commands;
    private boolean starved;

    Queries(Gpu gpu, Leases leases) {
        this.gpu = gpu;
        this.leases = leases;
    }

    /** False if the step has no timestamps, or if they lie beyond those that are fetched. */
    public boolean isFetched(Step step) {
        int last = Math.max(step.begin, step.end);
        return last != Step.NONE && last < fetched;
    }

    /** Returns the first word of this result, or {@link Step#NONE} if it is not fetched. */
    public int word(int number) {
        return number == Step.NONE || number >= fetched
                ? Step.NONE
                : firstWord + number * runs.get(0).type().words;
    }

    void begin(long commandBuffer, boolean resetsFromHost) {
        commands = commandBuffer;
        fromHost = resetsFromHost;
        starved = false;
    }

    /** The host has discarded the recording. */
    void release() {
        while (!runs.isEmpty()) {
            leases.giveBack(runs.remove(runs.size() - 1));
        }
        run = null;
        count = 0;
    }

    /** Leases and resets another run, and returns false if there is no room. One failure holds for the recording. */
    boolean lease(QueryType type, int size, int stride, int maxPools) {
        QueryRun leased = starved ? null : leases.lease(type, size, maxPools);
        if (leased == null) {
            starved = true;
            return false;
        }
        runs.add(leased);
        leased.reset = size;
        leased.isResetInBuffer = !fromHost;
        leased.stride = stride;
        leased.used = 0;
        if (fromHost) {
            leased.resetOnHost(gpu);
        } else {
            gpu.resetQueries(commands, leased.pool.handle, leased.first, size);
        }
        run = leased;
        return true;
    }

    /** How many more results the current run has room for. */
    int left() {
        return run == null ? 0 : run.reset / run.stride - run.used;
    }

    /** Writes the next timestamp, at the top of the pipe or else at its bottom, and returns its number. */
    int stamp(boolean top) {
        QueryRun current = requireNonNull(run);
        gpu.writeTimestamp(commands, top, current.pool.handle, current.nextQuery());
        current.used++;
        return count++;
    }

    /** Begins the next statistics query, and returns its number. */
    int beginQuery() {
        QueryRun current = requireNonNull(run);
        gpu.beginQuery(commands, current.pool.handle, current.nextQuery());
        current.used++;
        return count++;
    }

    void endQuery() {
        QueryRun current = requireNonNull(run);
        gpu.endQuery(commands, current.pool.handle, current.nextQuery() - 1);
    }

    /** True if a read of their results is pending. Every read of them covers the first run. */
    boolean isBeingRead() {
        return count > 0 && runs.get(0).readers > 0;
    }
}
