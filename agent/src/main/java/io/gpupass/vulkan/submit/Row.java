package io.gpupass.vulkan.submit;

import io.gpupass.model.PassKind;
import io.gpupass.stream.RawPasses;
import io.gpupass.vulkan.driver.QueryResults;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.record.Step;
import org.jspecify.annotations.Nullable;

/** One pass, part or sample of draws in a {@link PendingRead}: its name, and the words in which its results will be found. */
final class Row {
    int name;
    PassKind kind = PassKind.RENDER;
    Step.Type type = Step.Type.PASS;

    /** A sample of draws has these in place of a name: its node in the tree of callers, and how it was taken. */
    int node;

    long turn;
    long counts;
    long sizes;

    int commands;
    private int width;
    private int height;

    /** The first word of its recording's timestamps, which tells one run of a command buffer from another. */
    private int bufferWord;

    private int beginWord;
    private int endWord;
    private long workgroups;
    private QueryType statisticsType = QueryType.ALL_STATISTICS;
    private int statisticsWord;

    /** How many consecutive statistics queries add up to the pass. Zero unless all of the pass was counted. */
    private int statisticsQueries;

    /** Makes the row end where the step ends, as when a suspended pass is finished in another buffer. */
    void endAt(PendingRead.Slice slice, Step step) {
        endWord = slice.firstStampWord + step.end;
    }

    /** Merges the next pass of the same recording into this one, which takes the name that they share. */
    void extend(PendingRead.Slice slice, Step pass, int sharedName) {
        name = sharedName;
        endAt(slice, pass);
        workgroups += pass.workgroups;
        commands += pass.commands;
        statisticsQueries = slice.hasStatistics(pass) && statisticsQueries > 0 ? statisticsQueries + 1 : 0;
    }

    void set(PendingRead.Slice slice, Step step, int newName, PassKind newKind) {
        name = newName;
        kind = newKind;
        type = step.type;
        bufferWord = slice.firstStampWord;
        beginWord = slice.firstStampWord + step.begin;
        endAt(slice, step);
        workgroups = step.workgroups;
        commands = step.commands;
        width = step.width;
        height = step.height;
        statisticsType = slice.recording.statisticsType;
        statisticsWord = slice.firstStatisticsWord + step.statistic * statisticsType.words;
        statisticsQueries = slice.hasStatistics(step) ? 1 : 0;
    }

    void readInto(RawPasses raw, @Nullable Row before, QueryResults words, int queue, int validBits) {
        boolean isSample = type == Step.Type.SAMPLE;
        int entry = isSample
                ? raw.addDraw(node, turn, counts, sizes)
                : raw.add(name, kind, queue, validBits, type == Step.Type.PART);
        raw.setTicks(entry, words.word(beginWord), words.word(endWord));
        if (isSample) {
            return;
        }
        if (before != null && before.bufferWord == bufferWord) {
            raw.markSameBuffer(entry);
        }
        raw.setWorkgroups(entry, workgroups);
        raw.setCommands(entry, commands, width, height);
        int counters = statisticsType.words;
        for (int word = 0; word < statisticsQueries * counters; word++) {
            // Compute invocations are the last counter of either type.
            int counter = RawPasses.STATISTICS - counters + word % counters;
            raw.setStatistic(entry, counter, raw.statistic(entry, counter) + words.word(statisticsWord + word));
        }
    }
}
