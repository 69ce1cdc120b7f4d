package io.gpupass.junit;

import io.gpupass.api.Measurement;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.opentest4j.AssertionFailedError;

/** The frames that a {@link GpuMeter} measured. Each is complete, and there is at least one pass among them. */
public final class GpuFrames {
    private final List<Measurement> frames;

    private GpuFrames(List<Measurement> frames) {
        this.frames = List.copyOf(frames);
    }

    static GpuFrames of(List<Measurement> frames) {
        if (frames.stream().allMatch(frame -> frame.entries().isEmpty())) {
            throw new AssertionFailedError("No GPU pass was measured in " + PassTable.frames(frames.size())
                    + ". Work counts when it is submitted, not when it is recorded.\nThe agent says: "
                    + frames.get(frames.size() - 1).status());
        }
        return new GpuFrames(frames);
    }

    static Measurement requireComplete(Measurement frame, int number, Duration timeout) {
        if (frame.complete()) {
            return frame;
        }
        String cause = frame.droppedPasses() > 0
                ? frame.droppedPasses() + " of its passes or parts were dropped. The agent's [GPU-PASS] messages on"
                        + " standard error give the cause and the cure."
                : "The GPU did not finish it within " + timeout.toMillis()
                        + " ms, or it has work that the agent cannot time. An OpenGL context that is left during"
                        + " the frame must first bind another framebuffer or pop its debug group, and call glFinish.";
        throw new AssertionFailedError("Frame " + number + " was not measured whole. " + cause + "\nThe agent says: "
                + frame.status() + "\n\n" + new GpuFrames(List.of(frame)));
    }

    /**
     * Begins assertions about the passes with exactly this name.
     *
     * @throws AssertionError if no pass has it
     */
    public PassAssert assertPass(String name) {
        Series pass = Series.ofPass(name, frames);
        if (!pass.ran()) {
            throw failure("No pass is named \"" + name + "\". The names are "
                    + passes().stream().map(Series::subject).collect(Collectors.joining(", ")) + ".");
        }
        return new PassAssert(pass, this);
    }

    /** Begins assertions about all passes together. Their time is that for which the GPU was busy. */
    public PassAssert assertAllPasses() {
        return new PassAssert(Series.ofAll(frames), this);
    }

    /** Returns each frame's measurement, for assertions of your own. */
    public List<Measurement> measurements() {
        return frames;
    }

    /** Returns the table of passes that a failure prints. */
    @Override
    public String toString() {
        return PassTable.of(frames, passes());
    }

    AssertionFailedError failure(String message) {
        return new AssertionFailedError(message + "\n\n" + this);
    }

    /** Longest first. */
    private List<Series> passes() {
        return frames.stream()
                .flatMap(frame -> frame.entries().stream())
                .map(Measurement.Entry::label)
                .distinct()
                .map(name -> Series.ofPass(name, frames))
                .sorted(Comparator.comparingDouble(Series::medianMs).reversed())
                .toList();
    }
}
