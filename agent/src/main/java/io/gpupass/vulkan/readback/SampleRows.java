package io.gpupass.vulkan.readback;

import io.gpupass.model.RawFrame;
import io.gpupass.vulkan.driver.QueryResults;
import io.gpupass.vulkan.record.Step;
import java.util.ArrayList;
import java.util.List;

/** The samples of draws in a {@link PendingRead}. Each follows one of its rows. */
final class SampleRows {
    private static final class Sample {
        int afterRow;
        int beginWord;
        int endWord;
        int node;
        long turn;
    }

    private final List<Sample> samples = new ArrayList<>(0);
    private int count;

    void add(int afterRow, PendingRead.Slice slice, Step step, long turn) {
        if (count == samples.size()) {
            samples.add(new Sample());
        }
        Sample sample = samples.get(count++);
        sample.afterRow = afterRow;
        sample.beginWord = slice.stampWord(step.begin());
        sample.endWord = slice.stampWord(step.end());
        sample.node = step.node();
        sample.turn = turn;
    }

    /** Forgets the samples that follow this row or a later one. */
    void removeFrom(int row) {
        while (count > 0 && samples.get(count - 1).afterRow >= row) {
            count--;
        }
    }

    /** Adds the samples from index {@code from} on that follow this row. Returns the index of the next sample. */
    int readInto(RawFrame raw, QueryResults words, int row, int from) {
        int at = from;
        for (; at < count && samples.get(at).afterRow == row; at++) {
            Sample sample = samples.get(at);
            raw.setTicks(
                    raw.addDraw(sample.node, sample.turn), words.word(sample.beginWord), words.word(sample.endWord));
        }
        return at;
    }
}
