package io.gpupass.vulkan.readback;

import io.gpupass.frames.PendingFrame;
import io.gpupass.model.PassKind;
import io.gpupass.model.RawFrame;
import io.gpupass.options.Options;
import io.gpupass.vulkan.driver.QueryType;
import io.gpupass.vulkan.driver.Readback;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.driver.VulkanCause;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The results that one group of batches will bring: which queries to fetch, and which passes they stand for. It is
 * filled while the submit is planned, read once the GPU is done, and then used again.
 */
public final class PendingRead {
    /** The queries of one recording that are fetched, and the words in which they land. */
    public static final class Slice {
        private Recording recording;
        private int firstStampWord;
        private int stamps;
        private int firstStatisticsWord;
        private int statistics;

        private Slice(Recording recording) {
            this.recording = recording;
        }

        /** False if the step's timestamps lie beyond those that the read has room for. */
        public boolean covers(Step step) {
            return Math.max(step.begin(), step.end()) < stamps;
        }

        int stampWord(int stamp) {
            return firstStampWord + stamp;
        }

        boolean hasStatistics(Step step) {
            return step.statistic() != Step.NONE && step.statistic() < statistics;
        }

        QueryType statisticsType() {
            return recording.statisticsType();
        }

        int statisticsWord(int query) {
            return firstStatisticsWord + query * statisticsType().words();
        }
    }

    private final Readback readback;
    private final int stampWords;
    private final int words;
    private final List<Slice> slices = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private int sliceCount;
    private int rowCount;
    private int nextStampWord;
    private int nextStatisticsWord;

    /** The frame that waits for the results. It is null once the frame has them, or has been dropped. */
    private @Nullable PendingFrame frame;

    private long serial;

    /** True if another queue may have written the same queries meanwhile. */
    private boolean spoiled;

    PendingRead(Readback readback, Options options, boolean statistics) {
        this.readback = readback;
        stampWords = words(options, false);
        words = words(options, statistics);
    }

    /** Room for a full frame's timestamps, and for those of regions that turn out not to be parts. */
    static int words(Options options, boolean statistics) {
        return options.queries() * (3 + (statistics ? RawFrame.STATISTICS : 0));
    }

    public int rowCount() {
        return rowCount;
    }

    /** Adds as many of the recording's queries as there is room for. */
    public Slice include(Recording recording) {
        if (sliceCount == slices.size()) {
            slices.add(new Slice(recording));
        }
        Slice slice = slices.get(sliceCount++);
        int width = recording.statisticsType().words();
        slice.recording = recording;
        slice.firstStampWord = nextStampWord;
        slice.stamps = Math.min(recording.stamps(), stampWords - nextStampWord);
        slice.firstStatisticsWord = nextStatisticsWord;
        slice.statistics = Math.min(recording.statistics(), (words - nextStatisticsWord) / width);
        nextStampWord += slice.stamps;
        nextStatisticsWord += slice.statistics * width;
        return slice;
    }

    /** Adds a pass, or a part of the last pass that was added. */
    public Row addRow(Slice slice, Step step, int name, PassKind kind) {
        if (rowCount == rows.size()) {
            rows.add(new Row());
        }
        Row row = rows.get(rowCount++);
        row.set(slice, step, name, kind);
        return row;
    }

    public void removeLastRow() {
        rowCount--;
    }

    /** Records the copy of the included queries, and appends it to the host's batch. */
    public void appendTo(Submission submission, int batch) {
        readback.begin();
        for (int i = 0; i < sliceCount; i++) {
            Slice slice = slices.get(i);
            slice.recording.fetch(
                    readback, slice.stamps, slice.firstStampWord, slice.statistics, slice.firstStatisticsWord);
        }
        readback.end();
        submission.append(batch, readback.commandBuffer());
    }

    /** Another queue is about to write the recording's queries, so any results from them must not be used. */
    public void spoilIfReading(Recording recording) {
        for (int i = 0; i < sliceCount; i++) {
            spoiled |= slices.get(i).recording == recording;
        }
    }

    /** Keeps the recordings' queries leased until {@link #releaseQueries}. */
    public void retainQueries() {
        for (int i = 0; i < sliceCount; i++) {
            slices.get(i).recording.addReader();
        }
    }

    public void releaseQueries() {
        for (int i = 0; i < sliceCount; i++) {
            slices.get(i).recording.removeReader();
        }
    }

    void clear() {
        sliceCount = 0;
        rowCount = 0;
        nextStampWord = 0;
        nextStatisticsWord = stampWords;
        frame = null;
        spoiled = false;
    }

    void submitted(PendingFrame waiting, long newSerial) {
        waiting.hold();
        frame = waiting;
        serial = newSerial;
    }

    long serial() {
        return serial;
    }

    boolean isDone() {
        return readback.isDone();
    }

    /** Returns the frame that waits for the results, and forgets it. The caller must release the frame. */
    @Nullable
    PendingFrame takeFrame() {
        PendingFrame waiting = frame;
        frame = null;
        return waiting;
    }

    void readInto(PendingFrame waiting, int queue, int validBits, long nowNanos) {
        RawFrame raw = waiting.resultsAt(nowNanos);
        if (spoiled) {
            waiting.dropPasses(rowCount, VulkanCause.TWO_QUEUES);
            return;
        }
        for (int i = 0; i < rowCount; i++) {
            rows.get(i).readInto(raw, readback, queue, validBits);
        }
    }
}
