package io.gpupass.cli;

import io.gpupass.memory.LiveObjects;
import io.gpupass.model.Calls;
import io.gpupass.model.ClockReading;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawSource;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Notices;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.TimedDevice;
import io.gpupass.publish.jfr.DeviceRecorder;
import io.gpupass.publish.jfr.JfrSink;
import io.gpupass.timing.FakeNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import jdk.jfr.Event;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;

/** Made-up frames, written by the real recorder. A frame lasts 10 ms, and a tick is a nanosecond. */
final class Made implements TimedDevice, Notices, DrawSource {
    static final long MS = 1_000_000;

    final FakeNames labels = new FakeNames();
    final JfrSink sink;
    final Recording recording;
    final long startNanos = System.nanoTime();
    DeviceRecorder recorder;
    String deviceName = "Made GPU";
    String api = DeviceInfo.DEFAULT_API;
    Calls calls = Calls.NONE;
    EndedBy endedBy = EndedBy.UNKNOWN;
    long number;
    long wallNs = 10 * MS;

    private final List<DrawNode> nodes = new CopyOnWriteArrayList<>(List.of(DrawNode.ROOT));

    private Made(Recording recording, LiveObjects objects) {
        this.recording = recording;
        sink = new JfrSink(this, objects);
        recorder = new DeviceRecorder(sink, this);
    }

    static String write(Path file, Consumer<Made> script) throws IOException {
        return write(file, null, script);
    }

    static String write(Path file, LiveObjects objects, Consumer<Made> script) throws IOException {
        emptyPoolOfTexts();
        try (Recording recording = new Recording()) {
            recording.start();
            Made made = new Made(recording, objects);
            script.accept(made);
            made.recorder.end();
            made.sink.close();
            recording.dump(file);
        }
        return file.toString();
    }

    /**
     * Java 17 keeps the ids of longer texts from chunk to chunk, unless one such text is written in each. A real device's
     * events see to that, but between two made-up runs nothing does, and the second would lose its stacks.
     */
    private static void emptyPoolOfTexts() {
        try (Recording between = new Recording()) {
            between.start();
            new LongText().commit();
        }
    }

    static final class LongText extends Event {
        String text = "a text that is long enough to be pooled";
    }

    static Pass pass(int label, long startNs, long durationNs) {
        return new Pass(
                label, PassKind.RENDER, 0, startNs, durationNs, durationNs, 0, null, List.of(), List.of(), 0, 0, 0);
    }

    /** Passes with the ids 0, 1, ... back to back. */
    void frameOf(long... durationsNs) {
        List<Pass> passes = new ArrayList<>();
        long at = 0;
        for (long ns : durationsNs) {
            passes.add(pass(passes.size(), at, ns));
            at += ns;
        }
        frame(0, passes.toArray(Pass[]::new));
    }

    void frame(int droppedPasses, Pass... passes) {
        long begin = startNanos + 10 * MS * number++;
        List<Pass> list = List.of(passes);
        long spanNs = list.stream()
                .mapToLong(pass -> pass.startNs() + pass.durationNs())
                .max()
                .orElseThrow();
        List<Frame.Origin> origins = list.stream()
                .map(pass -> new Frame.Origin(pass.queue(), begin, 64))
                .distinct()
                .toList();
        HostTimes host = new HostTimes(begin, begin + 10 * MS, begin + spanNs, wallNs, MS, 0, 0, 0, 0, endedBy);
        recorder.frame(new Frame(number, spanNs, 0, droppedPasses, list, origins, host, Calls.NONE));
    }

    /** Waits until the recorder's thread has committed every frame so far. For one device only. */
    void awaitWritten() {
        try {
            Path copy = Files.createTempFile("made", ".jfr");
            do {
                recording.dump(copy);
            } while (RecordingFile.readAllEvents(copy).stream()
                            .filter(event -> event.getEventType().getName().equals("gpupass.Frame"))
                            .count()
                    < number);
            Files.delete(copy);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void nextDevice(String name) {
        recorder.end();
        deviceName = name;
        number = 0;
        recorder = new DeviceRecorder(sink, this);
    }

    @Override
    public DeviceInfo device() {
        return new DeviceInfo(deviceName, "driver 1", 1, true, api);
    }

    @Override
    public NameDirectory labels() {
        return labels;
    }

    @Override
    public DrawSource draws() {
        return this;
    }

    @Override
    public DrawNode node(int id) {
        return id < nodes.size() ? nodes.get(id) : new DrawNode(id, DrawNode.ROOT, DrawNode.Kind.TAG, "mesh " + id);
    }

    DrawNode addNode(DrawNode above, DrawNode.Kind kind, String text) {
        nodes.add(new DrawNode(nodes.size(), above, kind, text));
        return nodes.get(nodes.size() - 1);
    }

    @Override
    public void spreadOver(int frames) {}

    @Override
    public ClockReading readClock() {
        return new ClockReading(startNanos, startNanos, 7);
    }

    @Override
    public void info(String message) {}

    @Override
    public void warn(String message) {
        throw new AssertionError(message);
    }
}
