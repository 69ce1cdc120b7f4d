package io.gpupass.analysis;

import io.gpupass.analysis.read.FrameVisitor;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JsonGenerator;

/** {@code trace}: each device is a process, and the JVM with its pauses is another. */
public final class ChromeTrace implements FrameVisitor {
    private static final int JVM = 1;
    private static final TraceEvents.Track PAUSES = new TraceEvents.Track(JVM, 0, "GC pauses");

    private final TraceEvents events;
    private final Map<RecordedDevice, Long> hostEnds = new HashMap<>();

    private ChromeTrace(TraceEvents events) {
        this.events = events;
    }

    public static void write(RecordedRun run, Writer out) throws IOException {
        run.requireFrames();
        try (TraceEvents events = new TraceEvents(out, run.startNanos())) {
            events.nameProcess(JVM, "JVM");
            for (RecordedDevice device : run.devices()) {
                events.nameProcess(
                        JVM + device.number(),
                        "GPU " + device.number() + ": " + device.info().name() + ", " + device.clock() + " clock");
            }
            run.play(new ChromeTrace(events));
        }
    }

    @Override
    public void pause(String name, long startNanos, long durationNs) {
        events.slice(PAUSES, "gc", name, startNanos, durationNs);
    }

    @Override
    public void frame(RecordedDevice device, Frame frame) {
        hostFrame(device, frame);
        long startNanos = frame.host().submitNanos();
        events.slice(track(device, 1, "Frames"), "frame", "frame " + frame.number(), startNanos, frame.spanNs())
                .writeNumberProperty("busyMs", frame.busyNs() / 1e6)
                .writeNumberProperty("droppedPasses", frame.droppedPasses());
        frame.passes().forEach(pass -> pass(device, frame, pass));
    }

    private void hostFrame(RecordedDevice device, Frame frame) {
        TraceEvents.Track track = track(device, 0, "Host");
        long endNanos = frame.host().endNanos();
        // A host frame begins where the previous one ended. Rounding between the clocks must not make them overlap.
        long lastEnd = hostEnds.getOrDefault(device, Long.MIN_VALUE);
        long startNanos = Math.max(endNanos - frame.host().wallNs(), lastEnd < endNanos ? lastEnd : Long.MIN_VALUE);
        hostEnds.put(device, Math.max(lastEnd, endNanos));
        RecordedHitch hitch = device.hitch(frame.number());
        String name = hitch == null ? "host" : "hitch: " + device.causeOf(hitch);
        JsonGenerator args =
                events.slice(track, hitch == null ? "host" : "hitch", name, startNanos, endNanos - startNanos);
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
        TraceEvents.Track queue = track(device, 2 + 2 * pass.queue(), "Queue " + pass.queue());
        JsonGenerator args = events.slice(queue, "pass", label, origin + pass.startNs(), pass.durationNs())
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
            TraceEvents.Track parts = track(device, queue.rank() + 1, queue.name() + " parts");
            events.slice(parts, "part", device.text(part.label()), origin + part.startNs(), part.durationNs())
                    .writeNumberProperty("frame", frame.number())
                    .writeStringProperty("pass", label);
        }
    }

    private static TraceEvents.Track track(RecordedDevice device, int rank, String name) {
        return new TraceEvents.Track(JVM + device.number(), rank, name);
    }
}
