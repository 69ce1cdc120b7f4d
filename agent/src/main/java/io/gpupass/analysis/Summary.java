package io.gpupass.analysis;

import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedCpu;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Frame;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Report;
import io.gpupass.model.Statistics;
import io.gpupass.timing.stats.Apart;
import io.gpupass.timing.stats.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The totals of one device over a whole recording, by the same arithmetic as the live reports. */
public record Summary(
        RecordedDevice device, Report report, FrameRate rate, Apart apart, boolean skewed, Pacing pacing) {
    /** The names of the pipeline statistics, in the order in which all outputs list them. */
    public static final List<String> COUNTERS =
            List.copyOf(new Statistics(0, 0, 0, 0, 0).byName().keySet());

    private static final int WORST_HITCHES = 5;

    /** The running totals of one device. */
    private record Sums(RecordedDevice device, Tally tally, FrameRate.Counter rate, Pacing pacing) {
        Sums(RecordedDevice device) {
            this(device, new Tally(device), new FrameRate.Counter(device.frames()), new Pacing(device));
        }

        void add(Frame frame) {
            tally.add(frame);
            rate.add(frame.host().wallNs(), device.cpu().feltNs(frame));
            pacing.add(frame);
        }

        Summary finish() {
            Report report = device.report(tally);
            Apart apart = device.apart(report, tally.oneOffs());
            pacing.finish();
            return new Summary(device, report, rate.rate(), apart, tally.isSkewed(), pacing);
        }
    }

    /** Returns a summary for each device that has work, starting with the one that has most frames. */
    public static List<Summary> of(RecordedRun run) throws IOException {
        Map<RecordedDevice, Sums> sums = new LinkedHashMap<>();
        run.devicesWithWork().forEach(device -> sums.put(device, new Sums(device)));
        run.play((device, frame) -> sums.computeIfAbsent(device, Sums::new).add(frame), pause -> {});
        return sums.values().stream()
                .map(Sums::finish)
                .filter(one -> one.report.frames() > 0 || one.device.frames() == 0)
                .toList();
    }

    /** Returns the summary of one device, and gives each of its frames to another visitor on the way. */
    public static Summary of(RecordedDevice device, Consumer<Frame> also) throws IOException {
        Sums sums = new Sums(device);
        device.play(also.andThen(sums::add));
        return sums.finish();
    }

    /** Returns the longest hitches, longest first, with their stacks written as sites. */
    public List<HitchReport> worstHitches() {
        return device.hitches().stream()
                .sorted(Comparator.comparingDouble(hitch -> -hitch.frameMs()))
                .limit(WORST_HITCHES)
                .map(hitch -> new HitchReport(
                        hitch.frame(),
                        hitch.frameMs(),
                        hitch.usualMs(),
                        device.causeOf(hitch),
                        hitch.causeMs(),
                        hitch.stack().stream().map(RecordedCpu::site).toList()))
                .toList();
    }

    /** Returns sentences that say what the figures leave out. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (report.droppedFrames() > 0 || report.droppedPasses() > 0) {
            notes.add("Dropped, and in no figure: " + Printed.count(report.droppedFrames(), "frame", "frames")
                    + ", and " + Printed.count(report.droppedPasses(), "pass", "passes") + " of other frames.");
        }
        if (skewed) {
            notes.add(Tally.SKEWED);
        }
        if (device.lostStart() != null) {
            notes.add("This recording " + device.lostStart() + ".");
        }
        if (device.run().recovered()) {
            notes.add("This recording was never finished. Up to its last two seconds are missing.");
        }
        return notes;
    }

    /** Returns the notes for an output that shows this device and no other. */
    public List<String> notesAlone() {
        RecordedRun run = device.run();
        List<String> notes = notes();
        if (run.devices().size() > 1) {
            notes.add("This is device " + device.number() + " of " + run.deviceNumbers()
                    + ". Choose another with --device.");
        }
        return notes;
    }
}
