package io.gpupass.publish.jfr;

import io.gpupass.model.Notices;
import io.gpupass.recording.Destination;
import io.gpupass.recording.RecordPath;
import io.gpupass.recording.RunMember;
import io.gpupass.recording.Scrubber;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * The recording of {@code record=}. We never stop it: Flight Recorder's shutdown hook does, and then deletes its
 * chunks, so the one safe place to save them is on its thread, in between.
 */
final class RecordingFile {
    static final long MAX_BYTES = 500_000_000;

    /** Flight Recorder ends the JVM when its folder is full, so a recording takes only a part of the free space. */
    private static final int FREE_SPACE_DIVISOR = 4;

    private static final long MIN_BYTES = 25_000_000;

    /** This is counted down once the user has been told that the file was written, or why not. */
    final CountDownLatch settled = new CountDownLatch(1);

    volatile boolean hasFrames;

    private final Instant startTime;
    private final Notices notices;
    private final @Nullable RunMember run;
    private volatile Path path;
    private volatile boolean started;

    RecordingFile(Path path, Instant startTime, Notices notices, @Nullable RunMember run) {
        this.run = run;
        this.startTime = startTime;
        this.path = path;
        this.notices = notices;
    }

    /** Starts the recording, or tells the user why not. {@code register} runs just before, and starts Flight Recorder. */
    void start(Runnable register) {
        try {
            path = RecordPath.expand(path, ProcessHandle.current().pid(), startTime);
            ContestedFile target = new ContestedFile(path, startTime);
            File temporary = new File(System.getProperty("java.io.tmpdir"));
            long maxBytes = Math.min(MAX_BYTES, temporary.getUsableSpace() / FREE_SPACE_DIVISOR);
            if (maxBytes < MIN_BYTES) {
                abandon("Flight Recorder needs " + MIN_BYTES * FREE_SPACE_DIVISOR / 1_000_000 + " MB free in "
                        + temporary);
            } else if (!FlightRecorder.isAvailable()) {
                abandon("Flight Recorder is switched off in this JVM");
            } else {
                register.run();
                record(target, maxBytes);
            }
        } catch (IOException e) {
            abandon(Destination.reason(e));
        }
    }

    private void record(ContestedFile target, long maxBytes) {
        Recording recording = new Recording();
        recording.setName("gpupass");
        recording.setToDisk(true);
        recording.setMaxSize(maxBytes);
        Scrubber.JVM_EVENTS.forEach(recording::enable);
        FlightRecorder.addListener(new FlightRecorderListener() {
            @Override
            public void recordingStateChanged(@Nullable Recording changed) {
                // Java 17 announces the copy that a dump makes as null.
                if (changed != null
                        && changed.getId() == recording.getId()
                        && changed.getState() == RecordingState.STOPPED) {
                    save(recording, target);
                }
            }
        });
        recording.start();
        started = true;
        String chunks = System.getProperty("jdk.jfr.repository");
        if (run != null) {
            run.recordingStarted(path, chunks);
        }
        notices.info("Recording to " + path + ", the last " + maxBytes / 1_000_000
                + " MB at most. It is written when the JVM exits; after a crash, the data is in "
                + chunks + ".");
    }

    /** Returns false if the recording already runs, and will be saved after all. */
    boolean abandon(String cause) {
        if (started || settled.getCount() == 0) {
            return false;
        }
        notices.warn(JfrSink.refusal(path, cause));
        settled.countDown();
        return true;
    }

    private void save(Recording recording, ContestedFile target) {
        try {
            if (!hasFrames && Files.exists(path)) {
                notices.warn("No frame was recorded, so " + path + " is left as it was.");
                return;
            }
            ContestedFile.Diversion diversion = target.write(draft -> {
                recording.dump(draft);
                Scrubber.scrub(draft, FlightRecorder.getFlightRecorder().getEventTypes());
            });
            if (diversion == null) {
                notices.info("Wrote " + path + (hasFrames ? "." : ", without a frame."));
            } else {
                notices.warn("Kept the recording as " + diversion.file() + " instead of " + path + ": "
                        + diversion.cause() + ".");
            }
        } catch (IOException | RuntimeException e) {
            notices.warn("Could not write " + path + ": " + Destination.reason(e) + ".");
        } finally {
            settled.countDown();
        }
    }
}
