package io.gpupass.publish.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.memory.LiveObjects;
import io.gpupass.memory.ObjectKind;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Notices;
import io.gpupass.model.TimedDevice;
import io.gpupass.stacks.JavaStack;
import io.gpupass.timing.FakeNames;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuShare;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JfrSinkTest implements Notices {
    private static final DeviceInfo INFO = new DeviceInfo("fake", "", 1, false);

    private record FakeDevice(DeviceInfo device, NameDirectory labels) implements TimedDevice {}

    private final DeviceEvents device = new DeviceEvents(1, INFO, new FakeNames(), null);
    private final List<String> messages = new ArrayList<>();

    @Override
    public void info(String message) {
        messages.add(message);
    }

    @Override
    public void warn(String message) {
        messages.add(message);
    }

    @Test
    void aFullQueueRefusesFramesButNotTheEndOfADeviceWhichCountsThemOnce(@TempDir Path folder) throws IOException {
        try (Recording recording = new Recording()) {
            recording.start();
            JfrSink writer = new JfrSink(this, null);
            DeviceRecorder recorder = new DeviceRecorder(writer, new FakeDevice(INFO, new FakeNames()));
            CompletableFuture<Void> released = new CompletableFuture<>();
            writer.add(JfrSink.MAX_QUEUED_PASSES, released::join);
            for (int frame = 0; frame < 17; frame++) {
                recorder.frame(GpuClockTest.frame(0, 0, 0));
                recorder.cpuShares(frame, List.of(new CpuShare(new Activity(new JavaStack(List.of()), ""), 5, 1)));
            }
            recorder.end();
            released.complete(null);
            writer.close();
            recording.dump(folder.resolve("run.jfr"));
        }

        assertThat(RecordingFile.readAllEvents(folder.resolve("run.jfr")))
                .filteredOn(event -> event.getEventType().getName().equals("gpupass.Drop"))
                .extracting(event -> event.getLong("frames") + " " + event.getString("cause"))
                .containsExactly("17 recorder");
        assertThat(RecordingFile.readAllEvents(folder.resolve("run.jfr")))
                .filteredOn(event -> event.getEventType().getName().equals("gpupass.CpuShare"))
                .extracting(event -> event.getLong("samples"))
                .as("the last sums")
                .containsExactly(17L);
        assertThat(messages).singleElement().asString().contains("passes behind");
    }

    @Test
    void memoryThatChangesWhileTheQueueIsFullIsStillRecorded(@TempDir Path folder) throws IOException {
        AtomicLong frames = new AtomicLong();
        LiveObjects objects = new LiveObjects(this, frames::get);
        try (Recording recording = new Recording()) {
            recording.start();
            JfrSink sink = new JfrSink(this, objects);
            CompletableFuture<Void> released = new CompletableFuture<>();
            sink.add(JfrSink.MAX_QUEUED_PASSES, released::join);
            objects.newHandles().made(ObjectKind.BUFFER, 1, 4_000, false);
            frames.set(5);
            sink.tick();
            released.complete(null);
            sink.close();
            recording.dump(folder.resolve("run.jfr"));
        }

        assertThat(RecordingFile.readAllEvents(folder.resolve("run.jfr")))
                .filteredOn(event -> event.getEventType().getName().equals("gpupass.Memory"))
                .extracting(event -> event.getLong("liveBytes"))
                .containsOnly(4_000L);
    }

    @Test
    void eventsThatMeetAFullHeapAreNotWrittenTwiceAndLaterOnesFollow() {
        AtomicInteger tries = new AtomicInteger();
        AtomicInteger later = new AtomicInteger();
        try (Recording recording = new Recording()) {
            recording.start();
            JfrSink writer = new JfrSink(this, null);
            writer.add(device, 1, 0, clock -> {
                tries.incrementAndGet();
                throw new OutOfMemoryError();
            });
            writer.add(device, 1, 0, clock -> later.incrementAndGet());
            writer.end(device);
            writer.close();
        }

        assertThat(List.of(tries.get(), later.get())).containsExactly(1, 1);
        assertThat(messages).isEmpty();
    }
}
