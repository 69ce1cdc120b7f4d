package io.gpupass.publish.jmx;

import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameSource;
import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.FrameReport;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Measurement;
import io.gpupass.model.MemoryReport;
import io.gpupass.model.PassTimingMXBean;
import io.gpupass.model.Report;
import io.gpupass.model.Smoothed;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the MXBean's readers, on their own threads. */
final class PassTiming implements PassTimingMXBean {
    private static final Report NO_REPORT = Report.empty("", "", 0);

    private final State state;
    private final Supplier<@Nullable PublishedDevice> shown;

    PassTiming(State state, Supplier<@Nullable PublishedDevice> shown) {
        this.state = state;
        this.shown = shown;
    }

    private <T> T read(Function<PublishedDevice, T> item, T withoutDevice) {
        PublishedDevice device = shown.get();
        return device == null ? withoutDevice : item.apply(device);
    }

    @Override
    public String getStatus() {
        return state.status(shown.get());
    }

    @Override
    public boolean isStopped() {
        return state.stopState().isStopped();
    }

    @Override
    public boolean isEnabled() {
        return state.enabled();
    }

    @Override
    public void setEnabled(boolean enabled) {
        state.setEnabled(enabled);
    }

    @Override
    public Report getReport() {
        return read(device -> device.ledger.lastWindow().report(), NO_REPORT);
    }

    @Override
    public Report getCurrentReport() {
        return read(device -> device.ledger.currentReport(), NO_REPORT);
    }

    @Override
    public Report getTotals() {
        return read(device -> device.ledger.totals().report(), NO_REPORT);
    }

    @Override
    public Map<String, Report.Entry> getPasses() {
        Map<String, Report.Entry> passes = new LinkedHashMap<>();
        for (Report.Entry entry : getTotals().entries()) {
            passes.put(entry.label(), entry);
        }
        return passes;
    }

    @Override
    public DrawReport getDraws() {
        return read(device -> device.ledger.lastWindow().draws(), DrawReport.EMPTY);
    }

    @Override
    public DrawReport getTotalDraws() {
        return read(device -> device.ledger.totals().draws().report(), DrawReport.EMPTY);
    }

    @Override
    public MemoryReport getMemory() {
        return state.memory();
    }

    @Override
    public String getFlame() {
        return read(device -> device.ledger.totals().draws().collapsed(), "");
    }

    @Override
    public CpuReport getCpu() {
        return read(device -> device.ledger.totals().cpu(), CpuReport.EMPTY);
    }

    @Override
    public CpuReport getLastCpu() {
        return read(device -> device.ledger.lastWindow().cpu(), CpuReport.EMPTY);
    }

    @Override
    public Smoothed getSmoothed() {
        return read(device -> device.ledger.smoothed(), Smoothed.EMPTY);
    }

    @Override
    public FrameReport getLastFrame() {
        return read(device -> device.ledger.history.last(), FrameReport.EMPTY);
    }

    @Override
    public HitchReport getLastHitch() {
        return read(device -> device.ledger.lastHitch(), HitchReport.EMPTY);
    }

    @Override
    public List<FrameReport> framesSince(long frame) {
        return read(device -> device.ledger.history.since(frame), List.of());
    }

    @Override
    public void reset() {
        state.edges().noteReset();
        PublishedDevice device = shown.get();
        if (device != null) {
            long nanos = System.nanoTime();
            device.ledger.reset(nanos);
            onEverySource(FrameSource::cut);
        }
    }

    @Override
    public boolean flush(long timeoutMs) {
        return new Flusher(state, Flush.ofFrames(System.nanoTime()), timeoutMs).flush();
    }

    @Override
    public void endFrame() {
        state.edges().noteEndFrameCall();
        onEverySource(FrameSource::endFrame);
    }

    @Override
    public long beginMeasurement() {
        long id = state.measurements.begin();
        onEverySource(FrameSource::cut);
        return id;
    }

    @Override
    public Measurement endMeasurement(long id, long timeoutMs) {
        Flush flush = state.measurements.cut(id);
        onEverySource(FrameSource::cut);
        return state.measurements.take(id, new Flusher(state, flush, timeoutMs).flush());
    }

    private void onEverySource(Consumer<FrameSource> action) {
        try {
            for (FrameSource source : state.devices.sources()) {
                action.accept(source);
            }
        } catch (RuntimeException | LinkageError fault) {
            state.fail(fault);
        }
    }
}
