package io.gpupass.vulkan.submit;

import io.gpupass.frames.Cause;
import io.gpupass.frames.PendingSubmit;
import io.gpupass.stream.RawPasses;
import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.Readback;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.record.Queries;
import io.gpupass.vulkan.record.QueryRun;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive batches of one submit whose results are read together. A group ends where the host could learn that its
 * work is done, or where a frame ends. The object is used again once the results are in.
 *
 * <p>The results arrive as an array of 64-bit words. The passes are entered in the submit's {@link RawPasses} while it is
 * planned, with the indexes of their words in place of ticks. So the harvest has only to look these up.
 */
// It is begun before use, and the device's lock guards it.
@SuppressWarnings({"NullAway.Init", "NonAtomicVolatileUpdate"})
final class BatchGroup {
    /** It is null if the results are read straight from the query pools, with no command of the agent's on the queue. */
    final @Nullable Readback copy;

    private final Gpu gpu;

    /** The runs whose results are fetched. Their words follow each other in this order. */
    private final List<QueryRun> runs = new ArrayList<>();

    private int words;
    private long[] readDirectly = new long[0];

    /** Pairs of an entry and the first word of a statistics query that adds to it. */
    private int[] statistics = new int[0];

    private int statisticsSize;

    PendingSubmit submit;
    RawPasses raw;
    long serial;
    int lastBatch;
    int passes;
    boolean endsFrame;

    /** True while the submit waits for the results. */
    boolean isAwaited;

    /** How many of the entries are passes or parts. The others are samples of draws. */
    int entries;

    /** Why the results cannot be used, if another run may have written the same queries meanwhile. */
    @Nullable
    Cause spoiled;

    BatchGroup(Gpu gpu, @Nullable Readback copy) {
        this.gpu = gpu;
        this.copy = copy;
    }

    void begin(PendingSubmit newSubmit, boolean isRead) {
        submit = newSubmit;
        raw = submit.results();
        isAwaited = isRead;
        words = 0;
        statisticsSize = 0;
        passes = 0;
        entries = 0;
        endsFrame = false;
        spoiled = null;
    }

    /** Has as many runs fetched as fit into this many results, and returns the room that is left. */
    int include(Queries queries, int room) {
        queries.firstWord = words;
        for (int i = 0; i < queries.runs.size() && queries.fetched + queries.runs.get(i).used <= room; i++) {
            QueryRun run = queries.runs.get(i);
            runs.add(run);
            run.readers++;
            words += run.used * run.type().words;
            queries.fetched += run.used;
        }
        return room - queries.fetched;
    }

    /** Adds a statistics query to the last pass. With {@link Step#NONE}, that pass has none, since it was not all counted. */
    void addStatistics(int entry, int word) {
        if (word == Step.NONE) {
            while (hasStatistics(entry)) {
                statisticsSize -= 2;
            }
            return;
        }
        if (statisticsSize == statistics.length) {
            statistics = Arrays.copyOf(statistics, 2 * statisticsSize + 2);
        }
        statistics[statisticsSize++] = entry;
        statistics[statisticsSize++] = word;
    }

    boolean hasStatistics(int lastPass) {
        return statisticsSize > 0 && statistics[statisticsSize - 2] == lastPass;
    }

    /** Call before the host's submit. A copy is recorded and appended to the batch; a direct read leaves it as it is. */
    void prepare(Submission submission, int batch) {
        if (copy != null) {
            copy.begin();
            fetch();
            copy.end();
            submission.append(batch, copy.commandBuffer());
            return;
        }
        if (readDirectly.length < words) {
            readDirectly = new long[2 * words];
        }
        for (int i = 0; i < runs.size(); i++) {
            // Until the GPU gets to the reset in the buffer, a read would find the results of the run before.
            if (runs.get(i).isResetInBuffer) {
                runs.get(i).resetOnHost(gpu);
            }
        }
    }

    /**
     * Another run is about to write the recording's queries. That spoils a direct read of them. A copy is safe if the
     * run follows it on the same queue.
     */
    void spoilIfReading(Recording recording, boolean sameQueue, Cause cause) {
        if ((copy == null || !sameQueue) && runs.contains(recording.stamps.runs.get(0))) {
            spoiled = cause;
        }
    }

    /** Returns true if the words can be read. It never waits. */
    boolean isDone() {
        // Nothing needs the queries of a spoiled direct read, and the later run may never let all of them be seen.
        return copy != null ? copy.isDone() : spoiled != null || fetch();
    }

    /** Turns the indexes in the submit's entries into results. A statistics query has this many counters. */
    void fillIn(int counters, long nowNanos) {
        submit.resultsAt(nowNanos);
        isAwaited = false;
        if (spoiled != null) {
            submit.dropPasses(entries, spoiled);
            raw.truncate(0);
            return;
        }
        for (int entry = 0, size = raw.size(); entry < size; entry++) {
            raw.setTicks(entry, word((int) raw.beginTick(entry)), word((int) raw.endTick(entry)));
        }
        for (int at = 0; at < statisticsSize; at += 2) {
            int entry = statistics[at];
            for (int i = 0; i < counters; i++) {
                // Compute invocations are the last counter of either type.
                int counter = RawPasses.STATISTICS - counters + i;
                raw.setStatistic(entry, counter, raw.statistic(entry, counter) + word(statistics[at + 1] + i));
            }
        }
    }

    /** The submit will get no results. */
    void giveUp() {
        isAwaited = false;
        raw.truncate(0);
    }

    /** Nothing will be fetched any more, so other recordings may lease the queries. */
    void releaseQueries() {
        while (!runs.isEmpty()) {
            runs.remove(runs.size() - 1).readers--;
        }
    }

    private long word(int index) {
        return copy != null ? copy.word(index) : readDirectly[index];
    }

    /**
     * Records the copies, or else reads the results and returns false if one is not available yet. It starts with those
     * that the GPU writes last, so that work in progress costs one call.
     */
    private boolean fetch() {
        int word = words;
        for (int i = runs.size() - 1; i >= 0; i--) {
            QueryRun run = runs.get(i);
            // The queries between two results are left out, since a driver may never write them.
            int count = run.stride == 1 ? run.used : 1;
            for (int end = run.used; end > 0; end -= count) {
                int first = run.first + (end - count) * run.stride;
                word -= count * run.type().words;
                if (copy != null) {
                    copy.fetch(run.type(), run.poolHandle(), first, count, word);
                } else if (!gpu.readQueries(run.type(), run.poolHandle(), first, count, readDirectly, word)) {
                    return false;
                }
            }
        }
        return true;
    }
}
