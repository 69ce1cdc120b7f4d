package io.gpupass.analysis;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.FrameVisitor;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import io.gpupass.timing.stats.Apart;
import io.gpupass.timing.stats.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The totals of one device over a whole recording, by the same arithmetic as the live reports. */
public record Summary(
        RecordedDevice device, Report report, FrameRate rate, Apart apart, boolean skewed, Pacing pacing) {
    /** Returns a summary for each device that has work, starting with the one that has most frames. */
    public static List<Summary> of(RecordedRun run) throws IOException {
        return of(run, (device, frame) -> {});
    }

    /** Returns the summary of one device, and gives each frame to another visitor on the way. */
    public static Summary of(RecordedRun run, RecordedDevice device, FrameVisitor also) throws IOException {
        return of(run, also).stream()
                .filter(one -> one.device.number() == device.number() && one.report.frames() > 0)
                .findFirst()
                .orElseThrow(
                        () -> new BadRecording(run.path(), "no whole frame of device " + device.number() + " in it"));
    }

    private static List<Summary> of(RecordedRun run, FrameVisitor also) throws IOException {
        Map<RecordedDevice, Tally> tallies = new HashMap<>();
        Map<RecordedDevice, FrameRate.Counter> rates = new HashMap<>();
        Map<RecordedDevice, Pacing> pacings = new HashMap<>();
        Map<RecordedDevice, Long> missing = run.play((device, frame) -> {
            tallies.computeIfAbsent(device, Tally::new).add(frame);
            rates.computeIfAbsent(device, key -> new FrameRate.Counter(key.frames()))
                    .add(frame.host().wallNs(), device.cpu().pausedNs(frame.number()));
            pacings.computeIfAbsent(device, Pacing::new).add(frame);
            also.frame(device, frame);
        });
        List<Summary> summaries = new ArrayList<>();
        for (RecordedDevice device : run.devicesWithWork()) {
            Tally tally = tallies.computeIfAbsent(device, Tally::new);
            FrameRate.Counter rate = rates.getOrDefault(device, new FrameRate.Counter(0));
            if (tally.frames() > 0 || device.frames() == 0) {
                tally.addDroppedFrames(device.droppedFrames() + missing.getOrDefault(device, 0L));
                Report report = tally.report(device.name(), device.api(), device.number(), device.lastFrame());
                summaries.add(new Summary(
                        device,
                        report,
                        rate.rate(),
                        device.apart(report, tally.oneOffs()),
                        tally.isSkewed(),
                        pacings.computeIfAbsent(device, Pacing::new).finish()));
            }
        }
        return summaries;
    }

    /** Returns sentences that say what the figures leave out. */
    public List<String> notes(RecordedRun run) {
        List<String> notes = new ArrayList<>();
        if (report.droppedFrames() > 0 || report.droppedPasses() > 0) {
            notes.add("Dropped, and in no figure: " + Printed.count(report.droppedFrames(), "frame", "frames")
                    + ", and " + Printed.count(report.droppedPasses(), "pass", "passes") + " of other frames.");
        }
        List<Pause> pauses = device.cpu().pauses();
        if (!pauses.isEmpty()) {
            Pause longest = Collections.max(pauses, Comparator.comparingLong(Pause::ns));
            notes.add("The lows leave out waits for input, in " + Printed.count(pauses.size(), "frame", "frames")
                    + ". The longest pause took " + Printed.ms(Report.ms(longest.ns())) + " ms"
                    + (longest.stack().isEmpty()
                            ? ""
                            : ", in " + longest.stack().get(0)) + ".");
        }
        if (skewed) {
            notes.add(Tally.SKEWED);
        }
        if (device.lostStart() != null) {
            notes.add("This recording " + device.lostStart() + ".");
        }
        if (run.recovered()) {
            notes.add("This recording was never finished. Up to its last two seconds are missing.");
        }
        return notes;
    }

    /** Returns the notes for an output that shows this device and no other. */
    public List<String> notesAlone(RecordedRun run) {
        List<String> notes = notes(run);
        if (run.devices().size() > 1) {
            notes.add("This is device " + device.number() + " of " + run.deviceNumbers()
                    + ". Choose another with --device.");
        }
        return notes;
    }
}
