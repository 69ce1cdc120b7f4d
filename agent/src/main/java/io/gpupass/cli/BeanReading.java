package io.gpupass.cli;

import io.gpupass.analysis.read.Printed;
import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.HitchReport;
import io.gpupass.model.MemoryReport;
import io.gpupass.model.PassTimingMXBean;
import io.gpupass.model.Report;

/** What one device's MXBean said at one moment. Its texts must go through {@link Printed#line} to be shown. */
record BeanReading(
        String status, Report report, HitchReport hitch, DrawReport draws, CpuReport cpu, MemoryReport memory) {
    static BeanReading of(PassTimingMXBean bean) {
        Report last = bean.getReport();
        Report shown = last.frames() > 0 ? last : bean.getCurrentReport();
        return new BeanReading(
                bean.getStatus(), shown, bean.getLastHitch(), bean.getDraws(), bean.getLastCpu(), bean.getMemory());
    }

    boolean hasFrames() {
        return report.frames() > 0;
    }

    String msPerFrame(double totalMs) {
        return Printed.ms(totalMs / report.frames());
    }
}
