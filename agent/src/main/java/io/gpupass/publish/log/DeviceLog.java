package io.gpupass.publish.log;

import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Notices;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Logs one device's results. People grep and parse the lines, so their form is fixed. From the second device on, every
 * line ends with the device's number.
 */
public final class DeviceLog {
    /** An entry with this many draws in a frame has them described in a {@code [GPU-BATCH]} line. */
    private static final int MANY_DRAWS = 100;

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
        List<Report.Part> sums = report.entries().stream()
                .map(entry -> new Report.Part(entry.label(), entry.totalMs(), entry.passes()))
                .toList();
        line("PASS", frame, Lines.gpuTimes(report) + Lines.counted(sums, report.frames()) + Lines.drops(report));
        int partLines = 0;
        for (Report.Entry entry : report.entries()) {
            if (!entry.parts().isEmpty() && partLines++ < Lines.MAX_ENTRIES) {
                line("PART", frame, "pass=" + entry.label() + Lines.counted(entry.parts(), report.frames()));
            }
        }
        if (detail) {
            line("FRAME", frame, Lines.frameTimes(report));
        }
        draws(frame, draws);
        if (cpu.frames() > 0) {
            StringBuilder text = new StringBuilder(Lines.cpuTimes(cpu));
            for (CpuReport.Entry entry : Lines.first(Lines.MAX_SAMPLED_ENTRIES, cpu.entries())) {
                text.append(Lines.item(entry.label().replace('|', '/'), entry.totalMs(), cpu.frames()));
            }
            line("CPU", frame, text + " | samples: " + cpu.samples());
            if (report.calls().wereCounted()) {
                line("CALLS", frame, report.calls().meansAsText());
            }
        }
    }

    private void draws(long frame, DrawReport report) {
        List<DrawReport.SampledPass> longest = Lines.first(Lines.MAX_SAMPLED_PASSES, report.passes());
        for (DrawReport.SampledPass pass : longest) {
            StringBuilder text = new StringBuilder("pass=" + pass.label());
            for (DrawReport.Entry entry : Lines.first(Lines.MAX_SAMPLED_ENTRIES, pass.entries())) {
                text.append(Lines.item(entry.label(), entry.totalMs(), report.frames()));
            }
            line("DRAW", frame, text + " | samples: " + pass.samples());
        }
        for (DrawReport.SampledPass pass : longest) {
            String batches = pass.entries().stream()
                    .filter(entry -> entry.draws() >= MANY_DRAWS * report.frames())
                    .sorted(Comparator.comparingLong(entry -> -entry.draws()))
                    .limit(Lines.MAX_SAMPLED_ENTRIES)
                    .map(entry -> " | " + entry.label() + " " + report.describe(entry))
                    .collect(Collectors.joining());
            if (!batches.isEmpty()) {
                line("BATCH", frame, "pass=" + pass.label() + batches);
            }
        }
    }

    public void hitch(HitchReport hitch) {
        String times = "frame=" + Lines.ms(hitch.frameMs()) + " usual=" + Lines.ms(hitch.usualMs());
        line("HITCH", hitch.frame(), times + " cause=" + hitch.cause() + " " + Lines.ms(hitch.causeMs()));
        if (!hitch.stack().isEmpty()) {
            line("STACK", hitch.frame(), Lines.stack(hitch.stack()));
        }
    }

    public void pause(Pause pause) {
        if (pause.isLong()) {
            String stack = pause.stack().isEmpty() ? "" : " | " + Lines.stack(pause.stack());
            line("PAUSE", pause.frame(), "waited=" + Lines.ms(Report.ms(pause.ns())) + stack);
        }
    }

    private void line(String kind, long frame, String text) {
        lines.accept(Lines.tag(kind, frame) + text + end);
    }

    public void info(String message) {
        notices.info(message + end);
    }

    public void warn(String message) {
        notices.warn(message + end);
    }
}
