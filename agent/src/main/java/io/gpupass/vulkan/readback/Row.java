package io.gpupass.vulkan.readback;

import io.gpupass.model.PassKind;
import io.gpupass.model.RawFrame;
import io.gpupass.vulkan.driver.QueryResults;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.record.Step;
import org.jspecify.annotations.Nullable;

/** One pass or part of a {@link PendingRead}: its name, and the words in which its results will be found. */
public final class Row {
    private int name;
    private PassKind kind = PassKind.RENDER;
    private boolean part;

    /** The first word of its recording's timestamps, which tells one run of a command buffer from another. */
    private int bufferWord;

    private int beginWord;
    private int endWord;
    private long workgroups;
    private QueryType statisticsType = QueryType.ALL_STATISTICS;
    private int statisticsWord;

    /** How many consecutive statistics queries add up to the pass. Zero unless all of the pass was counted. */
    private int statisticsQueries;

    Row() {}

    public PassKind kind() {
        return kind;
    }

    public int name() {
        return name;
    }

    /** Makes the row end where the step ends, as when a suspended pass is finished in another buffer. */
    public void endAt(PendingRead.Slice slice, Step step) {
        endWord = slice.stampWord(step.end());
    }

    /** Merges the next pass of the same recording into this one, which takes the name that they share. */
    public void extend(PendingRead.Slice slice, Step pass, int sharedName) {
        name = sharedName;
        endAt(slice, pass);
        workgroups += pass.workgroups();
        statisticsQueries = slice.hasStatistics(pass) && statisticsQueries > 0 ? statisticsQueries + 1 : 0;
    }

    void set(PendingRead.Slice slice, Step step, int newName, PassKind newKind) {
        name = newName;
        kind = newKind;
        part = step.type() == Step.Type.PART;
        bufferWord = slice.stampWord(0);
        beginWord = slice.stampWord(step.begin());
        endAt(slice, step);
        workgroups = step.workgroups();
        statisticsType = slice.statisticsType();
        statisticsWord = slice.statisticsWord(step.statistic());
        statisticsQueries = slice.hasStatistics(step) ? 1 : 0;
    }

    void readInto(RawFrame raw, @Nullable Row before, QueryResults words, int queue, int validBits) {
        int entry = raw.add(name, kind, queue, validBits, part);
        raw.setTicks(entry, words.word(beginWord), words.word(endWord));
        if (before != null && before.bufferWord == bufferWord) {
            raw.markSameBuffer(entry);
        }
        raw.setWorkgroups(entry, workgroups);
        int width = statisticsType.words();
        for (int word = 0; word < statisticsQueries * width; word++) {
            // Compute invocations are the last counter of either type.
            int counter = RawFrame.STATISTICS - width + word % width;
            raw.setStatistic(entry, counter, raw.statistic(entry, counter) + words.word(statisticsWord + word));
        }
    }
}
