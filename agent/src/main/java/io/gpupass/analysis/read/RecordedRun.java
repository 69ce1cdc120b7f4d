package io.gpupass.analysis.read;

import static java.util.stream.Collectors.joining;

import io.gpupass.model.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.jspecify.annotations.Nullable;

/**
 * An open recording. It is read twice: opening skips the passes and learns the devices and each label's final text,
 * and {@link #play} then streams the frames.
 */
public final class RecordedRun implements Closeable {
    static final int NEWEST_FORMAT = 1;

    private final Path path;
    private final Chunks chunks;
    private final ReadProgress progress;
    private final Map<Integer, RecordedDevice> devices = new TreeMap<>();
    private final RecordedMemory memory = new RecordedMemory();
    private int format;
    private long frames;
    private long startNanos = Long.MAX_VALUE;
    private @Nullable Throwable failure;

    private RecordedRun(Path path, Chunks chunks, ReadProgress progress) {
        this.path = path;
        this.chunks = chunks;
        this.progress = progress;
    }

    public static RecordedRun open(Path path, ReadProgress progress) throws IOException {
        RecordedRun run = new RecordedRun(path, Chunks.open(path), progress);
        try {
            run.readDevices();
            return run;
        } catch (IOException e) {
            run.close();
            throw e;
        }
    }

    private void readDevices() throws IOException {
        try (EventStream events = EventStream.openFile(chunks.file())) {
            events.setOrdered(false);
            events.onError(thrown -> failure = failure != null ? failure : thrown);
            events.onEvent("gpupass.Device", event -> format = Math.max(format, event.getInt("format")));
            events.onEvent("gpupass.Device", onDevice(RecordedDevice::describe));
            events.onEvent("gpupass.Label", onDevice(RecordedDevice::addLabel));
            events.onEvent(
                    "gpupass.DrawNode",
                    onDevice((device, event) -> device.draws().addNode(event)));
            events.onEvent(
                    "gpupass.DrawShare",
                    onDevice((device, event) -> device.draws().addShare(event)));
            events.onEvent("gpupass.Memory", memory::addTotals);
            events.onEvent("gpupass.MemoryStack", memory::addStack);
            events.onEvent(
                    "gpupass.CpuStack", onDevice((device, event) -> device.cpu().addStack(event)));
            events.onEvent(
                    "gpupass.CpuShare", onDevice((device, event) -> device.cpu().addShare(event)));
            events.onEvent(
                    "gpupass.Pause", onDevice((device, event) -> device.cpu().addPause(event)));
            events.onEvent("gpupass.Drop", onDevice(RecordedDevice::addDrop));
            events.onEvent("gpupass.SetAside", onDevice(RecordedDevice::addAside));
            events.onEvent("gpupass.Hitch", onDevice(RecordedDevice::addHitch));
            events.onEvent("gpupass.Frame", onDevice(RecordedDevice::addFrame));
            events.onEvent("gpupass.Frame", event -> {
                startNanos = Math.min(startNanos, nanos(event.getStartTime()) - lead(event));
                progress.read(++frames, 0);
            });
            events.onEvent("jdk.GCPhasePause", event -> startNanos = Math.min(startNanos, nanos(event.getStartTime())));
            events.start();
        } catch (IOException | RuntimeException | InternalError | OutOfMemoryError e) {
            failure = e;
        }
        if (format > NEWEST_FORMAT) {
            throw new BadRecording(
                    path, "recorded in the newer format " + format + ", and this gpupass reads up to " + NEWEST_FORMAT);
        }
        if (failure != null) {
            throw BadRecording.damaged(path, failure);
        }
        if (frames == 0) {
            // The stream above stops at a damaged event without an error. Playing the file reports the damage.
            play((device, frame) -> {});
            if (devicesWithWork().isEmpty()) {
                throw new BadRecording(
                        path,
                        devices.isEmpty()
                                ? "no GPU events in it; was it recorded with the agent, and GPU_PASS_TIMING=1?"
                                : "no GPU frame in it; the [GPU-PASS] messages of that run say why none was timed");
            }
        }
    }

    /** Returns how long before the frame's first pass the host began that frame. */
    private static long lead(RecordedEvent frame) {
        return Math.max(0, frame.getLong("wallNs") - frame.getLong("hostEndNs"));
    }

    private Consumer<RecordedEvent> onDevice(BiConsumer<RecordedDevice, RecordedEvent> action) {
        return event -> action.accept(
                devices.computeIfAbsent(event.getInt("device"), number -> new RecordedDevice(number, memory)), event);
    }

    /** Gives every frame to the visitor. Returns, for each device, how many frames are missing in between. */
    public Map<RecordedDevice, Long> play(FrameVisitor visitor) throws IOException {
        Map<Integer, FrameAssembler> assemblers = new HashMap<>();
        devices.forEach((number, device) -> assemblers.put(number, new FrameAssembler(device, visitor)));
        long seen = 0;
        try (RecordingFile events = parsing(() -> new RecordingFile(chunks.file()))) {
            while (events.hasMoreEvents()) {
                RecordedEvent event = parsing(events::readEvent);
                String type = event.getEventType().getName();
                if (type.equals("jdk.GCPhasePause")) {
                    visitor.pause(
                            Printed.line(event.getString("name")),
                            nanos(event.getStartTime()),
                            event.getDuration().toNanos());
                } else if (type.startsWith("gpupass.") && event.hasField("frame")) {
                    FrameAssembler assembler = parsing(
                            () -> Objects.requireNonNull(assemblers.get(event.getInt("device")), "an unknown device"));
                    if (parsing(() -> assembler.add(type, event))) {
                        assembler.release();
                    }
                    if (type.equals("gpupass.Frame")) {
                        progress.read(++seen, frames);
                    }
                }
            }
        }
        Map<RecordedDevice, Long> missing = new HashMap<>();
        for (FrameAssembler assembler : assemblers.values()) {
            missing.put(assembler.device, assembler.finish());
        }
        if (frames > 0 && assemblers.values().stream().noneMatch(FrameAssembler::playedAny)) {
            throw new BadRecording(
                    path, "no whole GPU frame in it; its settings must leave gpupass.Pass on, with no threshold");
        }
        return missing;
    }

    private interface ParserCall<T> {
        T run() throws IOException;
    }

    /** A damaged length or offset makes the JDK's parser throw anything. */
    private <T> T parsing(ParserCall<T> step) throws BadRecording {
        try {
            return step.run();
        } catch (IOException | RuntimeException | InternalError | OutOfMemoryError e) {
            throw BadRecording.damaged(path, e);
        }
    }

    /** Returns the devices that have frames, starting with the one that has most. */
    public List<RecordedDevice> devices() {
        return devicesWithWork().stream().filter(device -> device.frames() > 0).toList();
    }

    /** Returns the same devices, and then those that only have work which was set aside. */
    public List<RecordedDevice> devicesWithWork() {
        return devices.values().stream()
                .filter(device -> device.frames() > 0 || device.hasAside())
                .sorted(Comparator.comparingLong(device -> -device.frames()))
                .toList();
    }

    /** Returns the device with this number or, if the number is null, the device that has most frames. */
    public RecordedDevice device(@Nullable Integer number) throws BadRecording {
        requireFrames();
        RecordedDevice device = number == null ? devices().get(0) : devices.get(number);
        if (device == null || device.frames() == 0) {
            throw new BadRecording(path, "no frames of device " + number + " in it, only of " + deviceNumbers());
        }
        return device;
    }

    public void requireFrames() throws BadRecording {
        if (frames == 0) {
            throw new BadRecording(path, "no GPU frame in it, only work that was set aside, which summary lists");
        }
    }

    public String deviceNumbers() {
        return devices().stream()
                .map(RecordedDevice::number)
                .sorted()
                .map(String::valueOf)
                .collect(joining(", "));
    }

    /** Returns the time at which the earliest frame or pause begins. */
    public long startNanos() {
        return startNanos;
    }

    public RecordedMemory memory() {
        return memory;
    }

    public Path path() {
        return path;
    }

    /** Returns the time from which the passes of this frame on this queue are counted. */
    public static long originNanos(Frame frame, int queue) {
        return frame.origins().get(frame.originIndex(queue)).tick();
    }

    /** Returns true if the recording was never finished, because its JVM died. */
    public boolean recovered() {
        return chunks.recovered();
    }

    static long nanos(Instant time) {
        return time.getEpochSecond() * 1_000_000_000 + time.getNano();
    }

    @Override
    public void close() throws IOException {
        chunks.close();
    }
}
