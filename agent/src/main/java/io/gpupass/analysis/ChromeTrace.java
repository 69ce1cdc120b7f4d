package io.gpupass.analysis;

import io.gpupass.analysis.read.Fields;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/**
 * {@code trace} writes Chrome's trace-event JSON. Each device is a process, and the JVM with its pauses is another.
 * Viewers drop a slice that overlaps another on its track, so such a slice is put on an extra row, called a lane.
 */
public final class ChromeTrace {
    /** No GPU runs this many passes at once. Further overlapping slices share the last lane. */
    private static final int MAX_LANES = 64;

    /**
     * Thread ids start above every process id, because viewers take a thread with its process's id for the main thread.
     */
    private static final int FIRST_THREAD = 100_000;

    private static final int JVM = 1;
    private static final Track PAUSES = new Track(JVM, 0, "GC pauses");

    /** @param rank its place among the tracks of its process */
    private record Track(int process, int rank, String name) {}

    private static final class Lane {
        int thread;
        long endNanos;
    }

    private final JsonGenerator json;
    private final long zeroNanos;
    private final Map<Track, List<Lane>> tracks = new HashMap<>();
    private int nextThread = FIRST_THREAD;

    private ChromeTrace(JsonGenerator json, long zeroNanos) {
        this.json = json;
        this.zeroNanos = zeroNanos;
    }

    public static void write(RecordedRun run, Writer out) throws IOException {
        run.requireFrames();
        // Closing the generator ends whatever is still open.
        try (JsonGenerator json = JsonWriters.compact(out)) {
            json.writeStartObject().writeStringProperty("displayTimeUnit", "ms").writeArrayPropertyStart("traceEvents");
            ChromeTrace trace = new ChromeTrace(json, run.startNanos());
            trace.metadata("process_name", JVM, 0).writeStringProperty("name", "JVM");
            for (RecordedDevice device : run.devices()) {
                String name = "GPU " + device.number() + ": " + device.info().name() + ", " + device.clock() + " clock";
                trace.metadata("process_name", JVM + device.number(), 0).writeStringProperty("name", name);
            }
            run.play(trace::frame, trace::pause);
        }
    }

    private void pause(Fields pause) {
        long durationNs = pause.event().getDuration().toNanos();
        slice(PAUSES, "gc", pause.text("name"), pause.startNanos(), durationNs);
    }

    private void frame(RecordedDevice device, Frame frame) {
        hostFrame(device, frame);
        long startNanos = frame.host().submitNanos();
        slice(track(device, 1, "Frames"), "frame", "frame " + frame.number(), startNanos, frame.spanNs())
                .writeNumberProperty("busyMs", frame.busyNs() / 1e6)
                .writeNumberProperty("droppedPasses", frame.droppedPasses());
        frame.passes().forEach(pass -> pass(device, frame, pass));
    }

    private void hostFrame(RecordedDevice device, Frame frame) {
        Track track = track(device, 0, "Host");
        long endNanos = frame.host().endNanos();
        // A host frame begins where the previous one ended. Rounding between the clocks must not make them overlap.
        long lastEnd = tracks.containsKey(track) ? tracks.get(track).get(0).endNanos : Long.MIN_VALUE;
        long startNanos = Math.max(endNanos - frame.host().wallNs(), lastEnd < endNanos ? lastEnd : Long.MIN_VALUE);
        RecordedHitch hitch = device.hitch(frame.number());
        String name = hitch == null ? "host" : "hitch: " + device.causeOf(hitch);
        JsonGenerator args = slice(track, hitch == null ? "host" : "hitch", name, startNanos, endNanos - startNanos);
        args.writeNumberProperty("frame", frame.number());
        args.writeNumberProperty("blockedMs", frame.host().blockedNs() / 1e6);
        if (hitch != null) {
            args.writeNumberProperty("usualMs", hitch.usualMs());
            args.writeNumberProperty("causeMs", hitch.causeMs());
        }
    }

    private void pass(RecordedDevice device, Frame frame, Pass pass) {
        long origin = RecordedRun.originNanos(frame, pass.queue());
        String label = device.text(pass.label());
        Track queue = track(device, 2 + 2 * pass.queue(), "Queue " + pass.queue());
        JsonGenerator args = slice(queue, "pass", label, origin + pass.startNs(), pass.durationNs())
                .writeNumberProperty("frame", frame.number())
                .writeStringProperty("kind", pass.kind().text())
                .writeNumberProperty("exclusiveMs", pass.exclusiveNs() / 1e6);
        if (pass.workgroups() > 0) {
            args.writeNumberProperty("workgroups", pass.workgroups());
        }
        if (pass.statistics() != null) {
            pass.statistics().byName().forEach(args::writeNumberProperty);
        }
        for (Pass.Part part : pass.parts()) {
            Track parts = track(device, queue.rank() + 1, queue.name() + " parts");
            slice(parts, "part", device.text(part.label()), origin + part.startNs(), part.durationNs())
                    .writeNumberProperty("frame", frame.number())
                    .writeStringProperty("pass", label);
        }
    }

    private static Track track(RecordedDevice device, int rank, String name) {
        return new Track(JVM + device.number(), rank, name);
    }

    /** Returns the generator, to which the caller may write the slice's arguments. */
    private JsonGenerator slice(Track track, String category, String name, long startNanos, long durationNs) {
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
}
