package io.gpupass.vulkan;

import io.gpupass.model.RawFrame;
import io.gpupass.options.Options;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One copy of queries to the host: what it reads, and what the words will mean. */
final class Copy {
    /** The first stamps and statistics of one recording, and where they land. */
    static final class Source {
        @Nullable
        Recording recording;

        int stampWord;
        int stamps;
        int statisticsWord;
        int statistics;
    }

    final Readback readback;

    private final int stampWords;
    private final int words;
    private final List<Source> sources = new ArrayList<>();
    private final List<Row> rows = new ArrayList<>();
    private int sourceCount;
    private int rowCount;
    private int nextStampWord;
    private int nextStatisticsWord;

    /** Null once the frame has had its answer. */
    @Nullable
    PendingFrame frame;

    long serial;

    /** Another queue may have written the same queries. */
    boolean tainted;

    Copy(Readback readback, Options options, boolean statistics) {
        this.readback = readback;
        stampWords = words(options, false);
        words = words(options, statistics);
    }

    /** A full frame's stamps, and room for those of regions that turn out to be no parts. */
    static int words(Options options, boolean statistics) {
        return options.queries() * (3 + (statistics ? RawFrame.STATISTICS : 0));
    }

    void clear() {
        sourceCount = 0;
        rowCount = 0;
        nextStampWord = 0;
        nextStatisticsWord = stampWords;
        frame = null;
        tainted = false;
    }

    int rowCount() {
        return rowCount;
    }

    Source include(Recording recording) {
        if (sourceCount == sources.size()) {
            sources.add(new Source());
        }
        Source source = sources.get(sourceCount++);
        int width = recording.statisticsType.words();
        source.recording = recording;
        source.stampWord = nextStampWord;
        source.stamps = Math.min(recording.stamps, stampWords - nextStampWord);
        source.statisticsWord = nextStatisticsWord;
        source.statistics = Math.min(recording.statistics, (words - nextStatisticsWord) / width);
        nextStampWord += source.stamps;
        nextStatisticsWord += source.statistics * width;
        return source;
    }

    Row addRow() {
        if (rowCount == rows.size()) {
            rows.add(new Row());
        }
        return rows.get(rowCount++);
    }

    void removeLastRow() {
        rowCount--;
    }

    void record() {
        readback.begin();
        for (int i = 0; i < sourceCount; i++) {
            Source source = sources.get(i);
            if (source.recording != null) {
                record(source, source.recording);
            }
        }
        readback.end();
    }

    private void record(Source source, Recording recording) {
        QueryType counted = recording.statisticsType;
        for (int i = 0, stamps = 0, statistics = 0; i < recording.runs.size(); i++) {
            QueryRun run = recording.runs.get(i);
            int count = Math.min(run.stamps, source.stamps - stamps);
            if (count > 0) {
                readback.copy(QueryType.TIMESTAMP, run.pool.timestamps, run.first, count, source.stampWord + stamps);
                stamps += count;
            }
            count = Math.min(run.statistics, source.statistics - statistics);
            if (count > 0) {
                int word = source.statisticsWord + statistics * counted.words();
                readback.copy(counted, run.pool.handle(counted), run.first, count, word);
                statistics += count;
            }
        }
    }

    /** One when it is to be submitted, minus one when it reads no more. */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Under the lock of Queues.
    void addReaders(int change) {
        for (int i = 0; i < sourceCount; i++) {
            Recording recording = sources.get(i).recording;
            if (recording != null) {
                recording.readers += change;
            }
        }
    }

    boolean reads(Recording recording) {
        for (int i = 0; i < sourceCount; i++) {
            if (sources.get(i).recording == recording) {
                return true;
            }
        }
        return false;
    }

    void readInto(RawFrame raw, int queue, int validBits) {
        for (int i = 0; i < rowCount; i++) {
            Row row = rows.get(i);
            int entry = raw.add(row.label, row.kind, queue, validBits, row.part);
            raw.setTicks(entry, readback.word(row.beginWord), readback.word(row.endWord));
            raw.setWorkgroups(entry, row.workgroups);
            int width = row.statisticsType.words();
            for (int word = 0; word < row.statisticsQueries * width; word++) {
                // Compute invocations are the last counter of either type.
                int counter = RawFrame.STATISTICS - width + word % width;
                raw.setStatistic(
                        entry, counter, raw.statistic(entry, counter) + readback.word(row.statisticsWord + word));
            }
        }
    }
}
