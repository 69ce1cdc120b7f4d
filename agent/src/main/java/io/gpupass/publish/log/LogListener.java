package io.gpupass.publish.log;

import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Pause;
import io.gpupass.model.Report;
import io.gpupass.publish.state.TimingListener;
import io.gpupass.timing.stats.Apart;

/** Turns results into log lines. */
public final class LogListener implements TimingListener {
    private final Log log;
    private final boolean detail;

    public LogListener(Log log, boolean detail) {
        this.log = log;
        this.detail = detail;
    }

    @Override
    public void window(Report report, DrawReport draws, CpuReport cpu) {
        Lines.window(report, detail).forEach(log::line);
        DrawLines.window(draws).forEach(log::line);
        if (cpu.frames() > 0) {
            log.line(CpuLines.window(cpu));
            if (report.calls().wereCounted()) {
                log.line(Lines.calls(report));
            }
        }
    }

    @Override
    public void wholeRunProfiles(DrawReport draws, CpuReport cpu) {
        DrawLines.table(draws).forEach(log::info);
        CpuLines.table(cpu).forEach(log::info);
    }

    @Override
    public void pause(int device, Pause pause) {
        if (pause.isLong()) {
            log.line(Lines.pause(pause, device));
        }
    }

    @Override
    public void worstHitch(int device, Hitch hitch) {
        HitchReport report = HitchReport.of(hitch);
        log.line(Lines.hitch(report, device));
        if (!report.stack().isEmpty()) {
            log.line(Lines.stack(report, device));
        }
    }

    @Override
    public void firstLoss(int device, String message) {
        log.warn(Lines.end(message, device));
    }

    @Override
    public void advice(int device, String message) {
        log.info(Lines.end(message, device));
    }

    @Override
    public void wholeRun(Report report, Apart apart) {
        RunTable.rows(report, apart).forEach(log::info);
    }
}
