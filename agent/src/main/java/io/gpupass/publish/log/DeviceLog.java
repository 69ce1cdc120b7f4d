package io.gpupass.publish.log;

import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Notices;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import io.gpupass.support.Columns;
import io.gpupass.timing.stats.Apart;
import java.util.List;
import java.util.function.Consumer;

/** Logs one device's results. From the second device on, every line ends with the device's number. */
public final class DeviceLog implements Notices {
    private final String end;
    private final boolean detail;
    private final Consumer<String> lines;
    private final Notices notices;

    public DeviceLog(int device, boolean detail, Consumer<String> lines, Notices notices) {
        end = device > 1 ? " | device: " + device : "";
        this.detail = detail;
        this.lines = lines;
        this.notices = notices;
    }

    /** Logs a window in which a frame was read back. A profile that is off has no frames. */
    public void window(Report report, DrawReport draws, CpuReport cpu) {
        long frame = report.frame();
        line("PASS", frame, Lines.passes(report));
        int partLines = 0;
        for (Report.Entry entry : report.entries()) {
            if (!entry.parts().isEmpty() && partLines++ < Lines.MAX_ENTRIES) {
                line("PART", frame, "pass=" + entry.label() + Lines.counted(entry.parts(), report.frames()));
            }
        }
        if (detail) {
            line("FRAME", frame, Lines.frameTimes(report));
        }
        List<DrawReport.SampledPass> longest = Lines.first(Lines.MAX_SAMPLED_PASSES, draws.passes());
        for (DrawReport.SampledPass pass : longest) {
            line("DRAW", frame, Lines.draws(pass, draws.frames()));
        }
        for (DrawReport.SampledPass pass : longest) {
            String batches = Lines.batches(pass, draws);
            if (!batches.isEmpty()) {
                line("BATCH", frame, "pass=" + pass.label() + batches);
            }
        }
        if (cpu.frames() > 0) {
            line("CPU", frame, Lines.cpu(cpu));
            if (report.calls().wereCounted()) {
                line("CALLS", frame, report.calls().meansAsText());
            }
        }
    }

    public void hitch(HitchReport hitch) {
        line("HITCH", hitch.frame(), Lines.hitch(hitch));
        if (!hitch.stack().isEmpty()) {
            line("STACK", hitch.frame(), Lines.stack(hitch.stack()));
        }
    }

    public void pause(Pause pause) {
        if (pause.isLong()) {
            line("PAUSE", pause.frame(), Lines.pause(pause));
        }
    }

    public void wholeRun(Report run, Apart apart) {
        RunTables.passes(run, apart.ranked(run)).forEach(this::info);
        for (Apart.Listing listing : apart.listings(Lines::time, Lines.MAX_ENTRIES)) {
            Columns.titled(listing.heading(), Apart.Listing.COLUMNS, listing.rows())
                    .forEach(this::info);
        }
    }

    public void wholeRun(DrawReport draws) {
        RunTables.draws(draws).forEach(this::info);
    }

    public void wholeRun(CpuReport cpu) {
        RunTables.cpu(cpu).forEach(this::info);
    }

    private void line(String kind, long frame, String text) {
        lines.accept(Lines.tag(kind, frame) + text + end);
    }

    @Override
    public void info(String message) {
        notices.info(message + end);
    }

    @Override
    public void warn(String message) {
        notices.warn(message + end);
    }
}
