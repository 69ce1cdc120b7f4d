package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Frame;
import io.gpupass.model.Report;
import io.gpupass.timing.stats.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The frames of one device that a comparison judges. Nothing changes once they have been read. */
final class RunSamples {
    static final int MIN_TIMED_FRAMES = 120;
    private static final int MIN_WARM_UP_FRAMES = 60;

    final RecordedRun run;
    final Report report;
    final Pace pace;
    final SubmitFrames submits = new SubmitFrames();
    final FrameSeries busy = new FrameSeries();

    /** The time of the passes with each name. */
    final Map<String, FrameSeries> passes = new TreeMap<>();

    /** The number of frames in the recording, judged or not. */
    long wholeFrames;

    /** The number of the last frame that is judged. */
    long lastNumber;

    private final RecordedDevice device;
    private final long warmUpFrames;

    /** Times are judged after a warm-up. Counts need none, and are judged over the frames that both runs have. */
    RunSamples(RecordedDevice device, boolean timed, long sharedFrames) throws IOException {
        this.device = device;
        run = device.run();
        warmUpFrames = timed ? Math.max(MIN_WARM_UP_FRAMES, device.frames() / 10) : 0;
        long maxFrames = timed ? device.frames() - warmUpFrames : sharedFrames;
        pace = new Pace(maxFrames);
        Tally tally = new Tally(device);
        device.play(frame -> {
            if (wholeFrames++ >= warmUpFrames && busy.frames < maxFrames) {
                tally.add(frame);
                add(frame);
            }
        });
        report = device.report(tally);
        if (timed && wholeFrames < MIN_TIMED_FRAMES) {
            throw run.refusal("only " + Printed.count(wholeFrames, "frame", "frames") + " in it; compare needs "
                    + MIN_TIMED_FRAMES + ", and 300 or more are better");
        }
    }

    private void add(Frame frame) {
        long place = busy.frames;
        Map<String, Long> timesNs = new HashMap<>();
        frame.passes().forEach(pass -> timesNs.merge(device.text(pass.label()), pass.durationNs(), Long::sum));
        timesNs.forEach((name, ns) ->
                passes.computeIfAbsent(name, any -> new FrameSeries()).add(place, ns));
        busy.add(place, frame.busyNs());
        submits.add(frame, timesNs.keySet());
        pace.add(frame.host().wallNs(), device.cpu().feltNs(frame), device.hitch(frame.number()) != null);
        lastNumber = Math.max(lastNumber, frame.number());
    }

    double perFrame(double total) {
        return total / (double) report.frames();
    }

    String droppedPasses() {
        return Printed.count(report.droppedPasses(), "dropped pass", "dropped passes");
    }

    String droppedFrames() {
        return Printed.count(report.droppedFrames(), "dropped frame", "dropped frames");
    }

    String describe() {
        return run.file() + ", " + Printed.count(report.frames(), "frame", "frames")
                + (warmUpFrames > 0 ? " after " + Printed.count(warmUpFrames) + " of warm-up" : "") + ", on "
                + report.device();
    }

    List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (device.lostStart() != null) {
            warnings.add(device.lostStart() + ", so the two runs may not line up");
        }
        if (report.droppedPasses() > 0) {
            warnings.add("has " + droppedPasses() + " after its warm-up, so some of its times are too low");
        }
        if (report.droppedFrames() > 0) {
            warnings.add("has " + droppedFrames());
        }
        for (RecordedDevice other : run.devicesWithWork()) {
            if (other.frames() == 0) {
                warnings.add("has work on device " + other.number()
                        + " that is in no frame, and so is not compared; the [GPU-PASS] messages of that run say why");
            }
        }
        return warnings.stream().map(warning -> run.file() + " " + warning).toList();
    }
}
