package io.gpupass.cli;

import io.gpupass.analysis.read.Chunks;
import io.gpupass.recording.Destination;
import io.gpupass.recording.Scrubber;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import jdk.jfr.consumer.RecordingFile;

/**
 * Makes a recording of the chunks that Flight Recorder keeps for a JVM. That JVM takes no part, so it may be dead, and
 * a live one is not held up.
 */
final class Rescue {
    /** The name of a recording that the user has not named, with the placeholders of {@code record=}. */
    static final String DEFAULT_NAME = "gpupass-%t-%p.jfr";

    private static final Set<String> WORK = Set.of("gpupass.Frame", "gpupass.SetAside");

    private Rescue() {}

    /** Returns true if the chunks also held the events of another recording, which the file does not get. */
    static boolean save(Path chunks, Path file) throws IOException {
        boolean[] shared = {false};
        try (Chunks whole = Chunks.open(chunks);
                RecordingFile parser = new RecordingFile(whole.file())) {
            try {
                Destination.of(file).replace(draft -> {
                    try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.WRITE)) {
                        Files.copy(whole.file(), out);
                    }
                    shared[0] = Scrubber.scrub(draft, parser.readEventTypes());
                });
            } catch (IOException e) {
                throw new Refusal(file + ": cannot be written: " + Destination.reason(e));
            }
        }
        return shared[0];
    }

    /** Returns true if the recording has a frame, or work that was set aside. */
    static boolean holdsWork(Path recording) throws IOException {
        try (RecordingFile events = new RecordingFile(recording)) {
            while (events.hasMoreEvents()) {
                if (WORK.contains(events.readEvent().getEventType().getName())) {
                    return true;
                }
            }
            return false;
        }
    }
}
