package io.gpupass.analysis.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.gpupass.model.Frame;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import jdk.jfr.EventType;
import jdk.jfr.ValueDescriptor;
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
    private final Map<EventType, Set<String>> fieldNames = new HashMap<>();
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
            events.onEvent("gpupass.Memory", event -> memory.addTotals(fields(event)));
            events.onEvent("gpupass.MemoryStack", event -> memory.addStack(fields(event)));
            events.onEvent("jdk.GCPhasePause", event -> noteStart(fields(event).startNanos()));
            on(events, "Device", RecordedDevice::describe);
            on(events, "Label", RecordedDevice::addLabel);
            on(events, "DrawNode", (device, event) -> device.draws.addNode(event));
            on(events, "DrawShare", (device, event) -> device.draws.addShare(event));
            on(events, "CpuStack", (device, event) -> device.cpu().addStack(event));
            on(events, "CpuShare", (device, event) -> device.cpu().addShare(event));
            on(events, "Pause", (device, event) -> device.cpu().addPause(event));
            on(events, "Drop", RecordedDevice::addDrop);
            on(events, "SetAside", RecordedDevice::addAside);
            on(events, "Hitch", RecordedDevice::addHitch);
            on(events, "Frame", this::countFrame);
            events.start();
        } catch (IOException | RuntimeException | InternalError | OutOfMemoryError e) {
            failure = e;
        }
        if (format > NEWEST_FORMAT) {
            throw refusal("recorded in the newer format " + format + ", and this gpupass reads up to " + NEWEST_FORMAT);
        }
        if (failure != null) {
            throw BadRecording.damaged(path, failure);
        }
        if (frames == 0) {
            // The stream above stops at a damaged event without an error. Playing the file reports the damage.
            play((device, frame) -> {}, pause -> {});
            if (devicesWithWork().isEmpty()) {
                throw refusal(
                        devices.isEmpty()
                                ? "no GPU events in it; was it recorded with the agent, and GPU_PASS_TIMING=1?"
                                : "no GPU frame in it; the [GPU-PASS] messages of that run say why none was timed");
            }
        }
    }

    private void on(EventStream events, String type, BiConsumer<RecordedDevice, Fields> action) {
        events.onEvent("gpupass." + type, event -> {
            RecordedDevice device = devices.computeIfAbsent(event.getInt("device"), id -> new RecordedDevice(this, id));
            action.accept(device, fields(event));
        });
    }

    private Fields fields(RecordedEvent event) {
        return new Fields(event, fieldNames.computeIfAbsent(event.getEventType(), RecordedRun::fieldNames));
    }

    private static Set<String> fieldNames(EventType type) {
        return type.getFields().stream().map(ValueDescriptor::getName).collect(toSet());
    }

    private void countFrame(RecordedDevice device, Fields frame) {
        device.addFrame(frame);
        // The host may have begun the frame before its first pass.
        noteStart(frame.startNanos() - Math.max(0, frame.number("wallNs") - frame.number("hostEndNs")));
        progress.read(++frames, 0);
    }

    private void noteStart(long nanos) {
        startNanos = Math.min(startNanos, nanos);
    }

    /**
     * Gives each device's frames to the visitor in the order in which they were recorded. Every point in time is in
     * nanoseconds since 1970, including the ticks of a frame's origins.
     */
    public void play(BiConsumer<RecordedDevice, Frame> visitor, Consumer<Fields> gcPauses) throws IOException {
        Map<Integer, FrameAssembler> assemblers = new HashMap<>();
        devices.forEach((number, device) -> assemblers.put(number, new FrameAssembler(device)));
        long seen = 0;
        try (RecordingFile events = parsing(() -> new RecordingFile(chunks.file()))) {
            while (events.hasMoreEvents()) {
                Fields event = fields(parsing(events::readEvent));
                String type = event.event().getEventType().getName();
                if (FrameParts.TYPES.contains(type)) {
                    FrameAssembler assembler =
                            parsing(() -> requireNonNull(assemblers.get(event.integer("device")), "an unknown device"));
                    if (parsing(() -> assembler.add(type, event))) {
                        assembler.release(visitor, false);
                    }
                } else if (type.equals("jdk.GCPhasePause")) {
                    gcPauses.accept(event);
                }
                if (type.equals("gpupass.Frame")) {
                    progress.read(++seen, frames);
                }
            }
        }
        assemblers.values().forEach(assembler -> assembler.release(visitor, true));
        if (frames > 0 && devices.values().stream().allMatch(device -> device.played.getCount() == 0)) {
            throw refusal("no whole GPU frame in it; its settings must leave gpupass.Pass on, with no threshold");
        }
    }

    /** A damaged length or offset makes the JDK's parser throw anything. */
    private <T> T parsing(Callable<T> step) throws BadRecording {
        try {
            return step.call();
        } catch (Exception | InternalError | OutOfMemoryError e) {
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
                .filter(RecordedDevice::hasWork)
                .sorted(Comparator.comparingLong(device -> -device.frames()))
                .toList();
    }

    /** Returns the device with this number or, if the number is null, the device that has most frames. */
    public RecordedDevice device(@Nullable Integer number) throws BadRecording {
        requireFrames();
        RecordedDevice device = number == null ? devices().get(0) : devices.get(number);
        if (device == null || device.frames() == 0) {
            throw refusal("no frames of device " + number + " in it, only of " + deviceNumbers());
        }
        return device;
    }

    public void requireFrames() throws BadRecording {
        if (frames == 0) {
            throw refusal("no GPU frame in it, only work that was set aside, which summary lists");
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

    /** Returns the path as the user gave it, fit for a terminal. */
    public String file() {
        return Printed.line(path.toString());
    }

    /** Returns the same without its folders. */
    public String fileName() {
        return Printed.line(String.valueOf(path.getFileName()));
    }

    public BadRecording refusal(String cause) {
        return new BadRecording(path, cause);
    }

    /** Returns the time from which the passes of this frame on this queue are counted. */
    public static long originNanos(Frame frame, int queue) {
        return frame.origins().get(frame.originIndex(queue)).tick();
    }

    /** Returns true if the recording was never finished, because its JVM died. */
    public boolean recovered() {
        return chunks.recovered();
    }

    @Override
    public void close() throws IOException {
        chunks.close();
    }
}
