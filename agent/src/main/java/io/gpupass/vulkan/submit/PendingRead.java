package io.gpupass.vulkan.submit;

import io.gpupass.frames.Cause;
import io.gpupass.frames.PendingSubmit;
import io.gpupass.model.PassKind;
import io.gpupass.options.Options;
import io.gpupass.stream.RawPasses;
import io.gpupass.vulkan.driver.DeviceContext;
import io.gpupass.vulkan.driver.DeviceDraws;
import io.gpupass.vulkan.driver.Gpu;
import io.gpupass.vulkan.driver.QueryResults;
import io.gpupass.vulkan.driver.Readback;
import io.gpupass.vulkan.driver.Submission;
import io.gpupass.vulkan.record.Recording;
import io.gpupass.vulkan.record.Step;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The results that one group of batches will bring: which queries to fetch, and which passes they stand for. It is
 * filled while the submit is planned, read once the GPU is done, and then used again.
 */
final class PendingRead {
    /** The queries of one recording that are fetched, and the words in which they land. */
    static final class Slice {
        Recording recording;
        int firstStampWord;
        private int stamps;
        int firstStatisticsWord;
        private int statistics;

        private Slice(Recording recording) {
            this.recording = recording;
        }

        /** False if the step's timestamps lie beyond those that the read has room for. */
        boolean covers(Step step) {
            return Math.max(step.begin, step.end) < stamps;
        }

        boolean hasStatistics(Step step) {
            return step.statistic != Step.NONE && step.statistic < statistics;
        }
    }

    private final QueryResults results;
    private final int stampWords;
    private final int words;
    private final List<Slice> slices = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();

    /** The words of draws come after those of passes. */
    private final int firstSampleWord;

    private int nextSampleWord;
    private int sliceCount;
    private int rowCount;

    /** How many of the rows are passes or parts. The others are samples of draws. */
    int passRows;

    private int nextStampWord;
    private int nextStatisticsWord;

    /** The submit that waits for the results. It is null once it has them, or has been dropped. */
    @Nullable
    PendingSubmit submit;

    long serial;

    /** Why the results cannot be used, if another run may have written the same queries meanwhile. */
    @Nullable
    Cause spoiled;

    PendingRead(QueryResults results, DeviceContext device) {
        this.results = results;
        stampWords = passWords(device.options, false);
        firstSampleWord = passWords(device.options, device.traits.statistics());
        words = words(device);
    }

    static int words(DeviceContext device) {
        return passWords(device.options, device.traits.statistics())
                + (device.options.draws() ? DeviceDraws.MAX_STAMPS : 0);
    }

    /** Room for a full frame's timestamps, and for those of regions that turn out not to be parts. */
    private static int passWords(Options options, boolean statistics) {
        return options.queries() * (3 + (statistics ? RawPasses.STATISTICS : 0));
    }

    /** Adds as many of the recording's queries as there is room for. */
    Slice include(Recording recording) {
        Slice slice = addSlice(recording);
        int width = recording.statisticsType.words;
        slice.firstStampWord = nextStampWord;
        slice.stamps = Math.min(recording.stamps, stampWords - nextStampWord);
        slice.firstStatisticsWord = nextStatisticsWord;
        slice.statistics = Math.min(recording.statistics, (firstSampleWord - nextStatisticsWord) / width);
        nextStampWord += slice.stamps;
        nextStatisticsWord += slice.statistics * width;
        return slice;
    }

    /** Adds the timestamps of a recording's draws, which have room of their own. */
    Slice includeSamples(Recording holder) {
        Slice slice = addSlice(holder);
        slice.firstStampWord = nextSampleWord;
        slice.stamps = Math.min(holder.stamps, words - nextSampleWord);
        slice.statistics = 0;
        nextSampleWord += slice.stamps;
        return slice;
    }

    private Slice addSlice(Recording recording) {
        if (sliceCount == slices.size()) {
            slices.add(new Slice(recording));
        }
        Slice slice = slices.get(sliceCount++);
        slice.recording = recording;
        return slice;
    }

    /** Adds a pass, or else a part or a sample of the last pass that was added. */
    Row addRow(Slice slice, Step step, int name, PassKind kind) {
        if (rowCount == rows.size()) {
            rows.add(new Row());
        }
        Row row = rows.get(rowCount++);
        row.set(slice, step, name, kind);
        passRows += step.type == Step.Type.SAMPLE ? 0 : 1;
        return row;
    }

    /** Removes the last pass, which has no parts, together with its samples. */
    void removeLastPass() {
        do {
            rowCount--;
        } while (rows.get(rowCount).type == Step.Type.SAMPLE);
        passRows--;
    }

    /** Counts this read in (1) or out (-1) as a reader of its recordings, whose queries stay leased for it. */
    void holdQueries(int change) {
        for (int i = 0; i < sliceCount; i++) {
            slices.get(i).recording.addReaders(change);
        }
    }

    /**
     * Call before the host's submit. A copy is recorded and appended to the batch; a direct read leaves it as it is.
     */
    void prepare(Gpu gpu, Submission submission, int batch) {
        if (results instanceof Readback copy) {
            copy.begin();
            fetchSlices();
            copy.end();
            submission.append(batch, copy.commandBuffer());
        } else if (results instanceof DirectResults direct) {
            direct.clear();
            fetchSlices();
            for (int i = 0; i < sliceCount; i++) {
                slices.get(i).recording.clearOldResults(gpu);
            }
        }
    }

    /**
     * Another run is about to write the recording's queries. That spoils a direct read of them. A copy is safe if the
     * run follows it on the same queue.
     */
    void spoilIfReading(Recording recording, boolean sameQueue, Cause cause) {
        for (int i = 0; i < sliceCount && (isDirect() || !sameQueue); i++) {
            if (slices.get(i).recording == recording) {
                spoiled = cause;
            }
        }
    }

    void clear() {
        sliceCount = 0;
        rowCount = 0;
        passRows = 0;
        nextSampleWord = firstSampleWord;
        nextStampWord = 0;
        nextStatisticsWord = stampWords;
        submit = null;
        spoiled = null;
    }

    void submitted(PendingSubmit waiting, long newSerial) {
        waiting.hold();
        submit = waiting;
        serial = newSerial;
    }

    boolean isDirect() {
        return results instanceof DirectResults;
    }

    boolean isDone() {
        // Nothing needs the queries of a spoiled direct read, and the later run may never let all of them be seen.
        return (isDirect() && spoiled != null) || results.isDone();
    }

    /** Returns the submit that waits for the results, and forgets it. The caller must release it. */
    @Nullable
    PendingSubmit takeSubmit() {
        PendingSubmit waiting = submit;
        submit = null;
        return waiting;
    }

    void readInto(PendingSubmit waiting, int queue, int validBits, long nowNanos) {
        RawPasses raw = waiting.resultsAt(nowNanos);
        if (spoiled != null) {
            waiting.dropPasses(passRows, spoiled);
            return;
        }
        Row before = null;
        for (int i = 0; i < rowCount; i++) {
            Row row = rows.get(i);
            row.readInto(raw, before, results, queue, validBits);
            before = row.type == Step.Type.SAMPLE ? before : row;
        }
    }

    private void fetchSlices() {
        for (int i = 0; i < sliceCount; i++) {
            Slice slice = slices.get(i);
            slice.recording.fetch(
                    results, slice.stamps, slice.firstStampWord, slice.statistics, slice.firstStatisticsWord);
        }
    }
}
