package io.gpupass.publish.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.DeviceInfo;
import io.gpupass.timing.FakeNames;
import java.io.IOException;
import java.nio.file.Path;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacklogTest {
    private final DeviceEvents device =
            new DeviceEvents(1, new DeviceInfo("fake", "", 1, false), new FakeNames(), null);

    @Test
    void refusesFramesWhenFullButNeverTheEndOfADevice() throws InterruptedException {
        Backlog backlog = new Backlog();
        Backlog.Timed frame =
                new Backlog.Timed(device, GpuClockTest.frame(0, 0, 0), new GpuClock.Placement(new long[1], 0, false));
        int taken = 0;
        while (backlog.offer(frame)) {
            taken++;
        }

        assertThat(taken).isEqualTo(Backlog.MAX_PASSES / 4);
        assertThat(backlog.offer(new Backlog.Ended(device))).isTrue();
        assertThat(backlog.take()).hasSize(taken + 1);
        assertThat(backlog.offer(frame)).isTrue();
    }

    @Test
    void whatDidNotFitIsCountedOnceInTheRecording(@TempDir Path folder) throws IOException {
        try (Recording recording = new Recording()) {
            recording.start();
            device.overflowed.set(17);
            device.commitChanges();
            device.commitAll();
            recording.dump(folder.resolve("run.jfr"));
        }

        assertThat(RecordingFile.readAllEvents(folder.resolve("run.jfr")))
                .filteredOn(event -> event.getEventType().getName().equals("gpupass.Drop"))
                .extracting(event -> event.getLong("frames") + " " + event.getString("cause"))
                .containsExactly("17 recorder");
    }
}
