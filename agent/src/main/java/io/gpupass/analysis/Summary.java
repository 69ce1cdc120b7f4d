package io.gpupass.analysis;

import io.gpupass.model.Report;
import io.gpupass.timing.stats.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The totals of one device over a whole recording, by the same arithmetic as the live reports. */
public record Summary(RecordedDevice device, Report report) {
    /** One for each device that has frames, the one with most first. */
    public static List<Summary> of(Run run) throws IOException {
        return of(run, (device, frame) -> {});
    }

    static List<Summary> of(Run run, Run.Listener also) throws IOException {
        Map<RecordedDevice, Tally> tallies = new HashMap<>();
        Map<RecordedDevice, Long> missing = run.play((device, frame) -> {
            tallies.computeIfAbsent(device, Tally::new).add(frame);
            also.frame(device, frame);
        });
        List<Summary> summaries = new ArrayList<>();
        for (RecordedDevice device : run.devices()) {
            Tally tally = tallies.get(device);
            if (tally != null) {
                tally.addDroppedFrames(device.droppedFrames + missing.getOrDefault(device, 0L));
                summaries.add(new Summary(device, tally.report(device.name, device.number, device.lastFrame)));
            }
        }
        return summaries;
    }

    /** What a reader must know before trusting the figures. */
    List<String> notes(Run run) {
        List<String> notes = new ArrayList<>();
        if (report.droppedFrames() > 0 || report.droppedPasses() > 0) {
            notes.add("Dropped, and in no figure: " + Text.count(report.droppedFrames(), "frame", "frames") + ", and "
                    + Text.count(report.droppedPasses(), "pass", "passes") + " of other frames.");
        }
        if (device.lostStart() != null) {
            notes.add("This recording " + device.lostStart() + ".");
        }
        if (run.recovered()) {
            notes.add("This recording was never finished. Up to its last two seconds are missing.");
        }
        return notes;
    }
}
