package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Calls;
import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The frames of one device that a comparison judges, added up by the name of the pass. */
final class RunSamples {
    /**
     * A change of kind is a frame whose passes neither contain nor are contained in those of the frame before. A splash
     * screen and an end screen give two in all, while a job gives two each time it runs.
     */
    private static final int MIN_CHANGES_OF_KIND = 4;

    private final RecordedRun run;
    private final RecordedDevice device;
    private final long warmUpFrames;
    private final long maxFrames;
    private final Map<String, PassSamples> passes = new TreeMap<>();
    private final FrameSeries busy = new FrameSeries();
    private final Pace pace;
    private Set<PassSamples> lastPasses = Set.of();
    private Calls calls = Calls.NONE;
    private long changesOfKind;
    private long framesEndedBySubmit;
    private boolean knowsFrameEnds;
    private long lastNumber;
    private long wholeFrames;
    private long frames;
    private long droppedPasses;
    private long droppedFrames;

    private RunSamples(RecordedRun run, RecordedDevice device, long warmUpFrames, long maxFrames) {
        this.run = run;
        this.device = device;
        this.warmUpFrames = warmUpFrames;
        this.maxFrames = maxFrames;
        pace = new Pace(Math.min(maxFrames, device.frames() - warmUpFrames));
    }

    /** Skips the warm-up, and then takes {@code maxFrames} at most. */
    static RunSamples read(RecordedRun run, RecordedDevice device, long warmUpFrames, long maxFrames)
            throws IOException {
        RunSamples samples = new RunSamples(run, device, warmUpFrames, maxFrames);
        Map<RecordedDevice, Long> missing = run.play((source, frame) -> {
            if (source.number() == device.number()) {
                samples.add(frame);
            }
        });
        if (samples.wholeFrames == 0) {
            throw samples.refusal("no whole frame of device " + device.number() + " in it");
        }
        samples.droppedFrames = device.droppedFrames() + missing.getOrDefault(device, 0L);
        return samples;
    }

    private void add(Frame frame) {
        if (wholeFrames++ < warmUpFrames || frames == maxFrames) {
            return;
        }
        Set<PassSamples> ran = new HashSet<>();
        for (Pass pass : frame.passes()) {
            PassSamples samples = passes.computeIfAbsent(device.text(pass.label()), name -> new PassSamples());
            samples.add(pass);
            ran.add(samples);
        }
        ran.forEach(samples -> samples.endFrame(frames));
        changesOfKind += ran.containsAll(lastPasses) || lastPasses.containsAll(ran) ? 0 : 1;
        lastPasses = ran;
        framesEndedBySubmit += endedBySubmit(frame) ? 1 : 0;
        knowsFrameEnds |= frame.endedBy() != EndedBy.UNKNOWN;
        lastNumber = Math.max(lastNumber, frame.number());
        droppedPasses += frame.droppedPasses();
        calls = calls.plus(frame.calls());
        pace.add(frame.host().wallNs(), device.cpu().pausedNs(frame.number()), device.hitch(frame.number()) != null);
        busy.add(frames++, frame.busyNs());
    }

    /** The first release did not record what ended a frame. There, one that spent no time presenting was a submit. */
    private static boolean endedBySubmit(Frame frame) {
        return frame.endedBy() == EndedBy.SUBMIT
                || (frame.endedBy() == EndedBy.UNKNOWN && frame.host().presentNs() == 0);
    }

    /** Returns true if each submit is a frame and submits with different passes alternate, as a job's steps do. */
    boolean framesArePiecesOfAJob() {
        return submitsAreFrames() && changesOfKind >= MIN_CHANGES_OF_KIND;
    }

    boolean submitsAreFrames() {
        return 2 * framesEndedBySubmit > frames;
    }

    /** Returns true if the recording says that each submit is a frame, which one of the first release cannot. */
    boolean saysThatSubmitsAreFrames() {
        return knowsFrameEnds && submitsAreFrames();
    }

    RecordedDevice device() {
        return device;
    }

    Map<String, PassSamples> passes() {
        return passes;
    }

    Calls calls() {
        return calls;
    }

    Pace pace() {
        return pace;
    }

    FrameSeries busy() {
        return busy;
    }

    /** Returns the number of frames that are judged. */
    long frames() {
        return frames;
    }

    /** Returns the number of frames in the recording, judged or not. */
    long wholeFrames() {
        return wholeFrames;
    }

    long droppedPasses() {
        return droppedPasses;
    }

    /** Returns the number of dropped frames, or 0 if the judged frames are the run's first and have no gap. */
    long droppedAmongJudged() {
        return lastNumber > frames ? droppedFrames : 0;
    }

    Path path() {
        return run.path();
    }

    String file() {
        return Printed.line(run.path().toString());
    }

    BadRecording refusal(String cause) {
        return new BadRecording(run.path(), cause);
    }

    String describe() {
        return file() + ", " + Printed.count(frames, "frame", "frames")
                + (warmUpFrames > 0 ? " after " + Printed.count(warmUpFrames) + " of warm-up" : "") + ", on "
                + device.name();
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (device.lostStart() != null) {
            warnings.add(file() + " " + device.lostStart() + ", so the two runs may not line up");
        }
        if (droppedPasses > 0) {
            warnings.add(file() + " has " + Printed.count(droppedPasses, "dropped pass", "dropped passes")
                    + " after its warm-up, so some of its times are too low");
        }
        if (droppedFrames > 0) {
            warnings.add(file() + " has " + Printed.count(droppedFrames, "dropped frame", "dropped frames"));
        }
        for (RecordedDevice other : run.devicesWithWork()) {
            if (other.frames() == 0) {
                warnings.add(file() + " has work on device " + other.number()
                        + " that is in no frame, and so is not compared; the [GPU-PASS] messages of that run say why");
            }
        }
        return warnings;
    }
}
