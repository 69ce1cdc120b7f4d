package io.gpupass.bench.recording;

import io.gpupass.model.Calls;
import io.gpupass.model.ClockReading;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.HostTimes;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.model.Notices;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.TimedDevice;
import io.gpupass.publish.jfr.DeviceRecorder;
import io.gpupass.publish.jfr.JfrSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;

/** Made-up frames at 60 a second, written by the agent's own recorder, only faster. */
final class LongRun implements TimedDevice, NameDirectory, Notices {
    static final int PASSES_PER_FRAME = 30;

    private static final long FRAME_NS = 16_666_667;
    private static final int HITCH_EVERY = 2_500;
    private static final long HITCH_NS = 40_000_000;

    /** A small part of what the recorder's backlog holds. */
    private static final int FRAMES_AHEAD = 1_000;

    /** The writer asks for the labels' version with each frame, which tells how many it has taken. */
    private final AtomicLong written = new AtomicLong();

    private final Random random = new Random(1);
    private long nanos = System.nanoTime();

    static void write(Path file, long frames) throws IOException {
        LongRun run = new LongRun();
        try (Recording recording = new Recording()) {
            recording.start();
            JfrSink sink = new JfrSink(run, null);
            DeviceRecorder recorder = new DeviceRecorder(sink, run);
            for (long number = 1; number <= frames; number++) {
                boolean hitch = number % HITCH_EVERY == 0;
                recorder.frame(run.frame(number, hitch));
                if (hitch) {
                    recorder.hitch(
                            new Hitch(
                                    number,
                                    run.nanos,
                                    FRAME_NS + HITCH_NS,
                                    FRAME_NS,
                                    HitchCause.PASS,
                                    run.label(0).text(),
                                    HITCH_NS,
                                    List.of()),
                            List.of());
                }
                while (number - run.written.get() > FRAMES_AHEAD) {
                    LockSupport.parkNanos(1_000_000);
                }
            }
            recorder.end();
            sink.close();
            recording.dump(file);
        }
    }

    private Frame frame(long number, boolean hitch) {
        List<Pass> passes = new ArrayList<>();
        long spanNs = 0;
        for (int label = 0; label < PASSES_PER_FRAME; label++) {
            double scene = 1 + 0.3 * Math.sin(number / 900.0 + label);
            long ns = Math.round(2.5e6 / (1 + label) * scene * (0.95 + 0.1 * random.nextDouble()));
            ns += hitch && label == 0 ? HITCH_NS : 0;
            passes.add(new Pass(label, PassKind.RENDER, 0, spanNs, ns, ns, 0, null, List.of(), List.of(), 0, 0, 0));
            spanNs += ns;
        }
        long wallNs = FRAME_NS + (hitch ? HITCH_NS : 0);
        long start = nanos;
        nanos += wallNs;
        HostTimes host = new HostTimes(start, nanos, nanos, wallNs, 0, wallNs * 3 / 4, 0, 0, 0, EndedBy.PRESENT);
        return new Frame(
                number, spanNs, 0, 0, passes, List.of(new Frame.Origin(0, start, Long.SIZE)), host, Calls.NONE);
    }

    @Override
    public NameInfo label(int id) {
        return new NameInfo("scene/pass " + id, "label", "");
    }

    @Override
    public int version() {
        written.incrementAndGet();
        return 0;
    }

    @Override
    public DeviceInfo device() {
        return new DeviceInfo("made-up GPU", "", 1, true);
    }

    @Override
    public NameDirectory labels() {
        return this;
    }

    @Override
    public ClockReading readClock() {
        long now = System.nanoTime();
        return new ClockReading(now, now, 0);
    }

    @Override
    public void info(String message) {}

    @Override
    public void warn(String message) {
        System.err.println(message);
        System.exit(1);
    }
}
