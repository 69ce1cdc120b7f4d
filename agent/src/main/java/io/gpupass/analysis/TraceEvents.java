package io.gpupass.analysis;

import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/**
 * Writes Chrome's trace-event JSON. Viewers drop a slice that overlaps another on its track, so such a slice is put on
 * an extra row, called a lane.
 */
final class TraceEvents implements AutoCloseable {
    /** No GPU runs this many passes at once. Further overlapping slices share the last lane. */
    private static final int MAX_LANES = 64;

    /**
     * Thread ids start above every process id, because viewers take a thread with its process's id for the main thread.
     */
    private static final int FIRST_THREAD = 100_000;

    /** @param rank its place among the tracks of its process */
    record Track(int process, int rank, String name) {}

    private static final class Lane {
        int thread;
        long endNanos;
    }

    private final JsonGenerator json;
    private final long zeroNanos;
    private final Map<Track, List<Lane>> tracks = new HashMap<>();
    private int nextThread = FIRST_THREAD;

    TraceEvents(Writer out, long zeroNanos) {
        this.zeroNanos = zeroNanos;
        json = JsonWriters.compact(out);
        json.writeStartObject().writeStringProperty("displayTimeUnit", "ms").writeArrayPropertyStart("traceEvents");
    }

    void nameProcess(int process, String name) {
        metadata("process_name", process, 0).writeStringProperty("name", name);
    }

    /** Returns the generator, to which the caller may write the slice's arguments. */
    JsonGenerator slice(Track track, String category, String name, long startNanos, long durationNs) {
        Lane lane = freeLane(track, startNanos);
        // Viewers add in floating point, and may find that two slices which touch overlap.
        long gapNs = lane.endNanos == startNanos && durationNs > 0 ? 1 : 0;
        lane.endNanos = startNanos + durationNs;
        return begin(name, category, "X", track.process(), lane.thread)
                .writeNumberProperty("ts", micros(Math.max(0, startNanos + gapNs - zeroNanos)))
                .writeNumberProperty("dur", micros(durationNs - gapNs))
                .writeObjectPropertyStart("args");
    }

    private Lane freeLane(Track track, long startNanos) {
        List<Lane> lanes = tracks.computeIfAbsent(track, key -> new ArrayList<>());
        for (int i = 0; i < lanes.size(); i++) {
            if (lanes.get(i).endNanos <= startNanos || i == MAX_LANES - 1) {
                return lanes.get(i);
            }
        }
        Lane lane = new Lane();
        lane.thread = nextThread++;
        String name = lanes.isEmpty() ? track.name() : track.name() + ", overlap " + lanes.size();
        int order = track.rank() * MAX_LANES + lanes.size();
        metadata("thread_name", track.process(), lane.thread).writeStringProperty("name", name);
        metadata("thread_sort_index", track.process(), lane.thread).writeNumberProperty("sort_index", order);
        lanes.add(lane);
        return lane;
    }

    private JsonGenerator metadata(String name, int process, int thread) {
        return begin(name, "__metadata", "M", process, thread)
                .writeNumberProperty("ts", 0)
                .writeObjectPropertyStart("args");
    }

    /** Ends the event before, whose arguments are still open, and begins the next. */
    private JsonGenerator begin(String name, String category, String phase, int process, int thread) {
        if (json.streamWriteContext().inObject()) {
            json.writeEndObject().writeEndObject().writeRaw('\n');
        }
        return json.writeStartObject()
                .writeStringProperty("name", name)
                .writeStringProperty("cat", category)
                .writeStringProperty("ph", phase)
                .writeNumberProperty("pid", process)
                .writeNumberProperty("tid", thread);
    }

    private static BigDecimal micros(long ns) {
        return BigDecimal.valueOf(ns, 3);
    }

    /** Closing the generator ends whatever is still open. */
    @Override
    public void close() {
        json.close();
    }
}
