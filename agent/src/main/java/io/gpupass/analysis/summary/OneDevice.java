package io.gpupass.analysis.summary;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.FrameVisitor;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import java.io.IOException;

/** Sums up a recording for the outputs that show a single device. */
public final class OneDevice {
    private OneDevice() {}

    /** Plays the run, and gives each frame to the visitor on the way. */
    public static Summary summary(RecordedRun run, RecordedDevice device, FrameVisitor also) throws IOException {
        return Summary.of(run, also).stream()
                .filter(one -> one.device().number() == device.number())
                .findFirst()
                .orElseThrow(
                        () -> new BadRecording(run.path(), "no whole frame of device " + device.number() + " in it"));
    }
}
