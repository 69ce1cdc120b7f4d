package io.gpupass.analysis.compare;

import io.gpupass.analysis.Printed;
import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * A run after its warm-up, cut into equal stretches of successive frames. Neighbouring frames are not independent,
 * because they share a clock speed and a load. The statistics therefore take the mean of a stretch as one sample.
 */
public final class Batches {
    static final int COUNT = 10;
    static final int MIN_FRAMES = 120;
    static final int MIN_WARM_UP_FRAMES = 60;

    final RecordedRun run;
    final RecordedDevice device;
    final long warmUpFrames;

    /** By label, the mean milliseconds a frame of each stretch. */
    final Map<String, double[]> labels = new HashMap<>();

    final double[] busy = new double[COUNT];
    long judgedFrames;
    long droppedPasses;
    long droppedFrames;

    private final long[] frames = new long[COUNT];
    private long seen;

    private Batches(RecordedRun run, RecordedDevice device) {
        this.run = run;
        this.device = device;
        warmUpFrames = Math.max(MIN_WARM_UP_FRAMES, device.frames() / 10);
    }

    public static Batches of(RecordedRun run, RecordedDevice device) throws IOException {
        Batches batches = new Batches(run, device);
        batches.require(device.frames());
        Map<RecordedDevice, Long> missing = run.play((source, frame) -> {
            if (source.number() == device.number()) {
                batches.add(frame);
            }
        });
        batches.require(batches.seen);
        batches.droppedFrames = device.droppedFrames() + missing.getOrDefault(device, 0L);
        for (int batch = 0; batch < COUNT; batch++) {
            double divisor = 1e6 * Math.max(1, batches.frames[batch]);
            batches.busy[batch] /= divisor;
            for (double[] sums : batches.labels.values()) {
                sums[batch] /= divisor;
            }
        }
        return batches;
    }

    private void require(long count) throws BadRecording {
        if (count < MIN_FRAMES) {
            throw new BadRecording(
                    run.path(),
                    "only " + Printed.count(count, "frame", "frames") + " in it; compare needs " + MIN_FRAMES
                            + ", and 300 or more are better");
        }
    }

    private void add(Frame frame) {
        if (seen++ < warmUpFrames) {
            return;
        }
        int batch = (int) Math.min(COUNT - 1, judgedFrames++ * COUNT / (device.frames() - warmUpFrames));
        frames[batch]++;
        busy[batch] += (double) frame.busyNs();
        droppedPasses += frame.droppedPasses();
        for (Pass pass : frame.passes()) {
            labels.computeIfAbsent(device.text(pass.label()), label -> new double[COUNT])[batch] +=
                    (double) pass.durationNs();
        }
    }
}
