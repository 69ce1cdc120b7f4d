package io.gpupass.publish.jmx;

import io.gpupass.frames.Flush;
import io.gpupass.frames.FrameSource;
import io.gpupass.model.CpuReport;
import io.gpupass.model.DrawReport;
import io.gpupass.model.FrameReport;
import io.gpupass.model.HitchReport;
import io.gpupass.model.Measurement;
import io.gpupass.model.MemoryReport;
import io.gpupass.model.Report;
import io.gpupass.model.Smoothed;
import io.gpupass.publish.state.Measurements;
import io.gpupass.publish.state.PublishedDevice;
import io.gpupass.publish.state.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
        return state.stop().isStopped();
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
        return read(device -> device.ledger().report(), NO_REPORT);
    }

    @Override
    public Report getCurrentReport() {
        return read(device -> device.ledger().currentReport(), NO_REPORT);
    }

    @Override
    public Report getTotals() {
        return read(device -> device.ledger().totals(), NO_REPORT);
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
        return read(device -> device.profiles().lastDraws(), DrawReport.EMPTY);
    }

    @Override
    public DrawReport getTotalDraws() {
        return read(device -> device.profiles().totalDraws().report(), DrawReport.EMPTY);
    }

    @Override
    public MemoryReport getMemory() {
        return state.memory();
    }

    @Override
    public String getFlame() {
        return read(device -> device.profiles().totalDraws().collapsed(), "");
    }

    @Override
    public CpuReport getCpu() {
        return read(device -> device.profiles().totalCpu(), CpuReport.EMPTY);
    }

    @Override
    public CpuReport getLastCpu() {
        return read(device -> device.profiles().lastCpu(), CpuReport.EMPTY);
    }

    @Override
    public Smoothed getSmoothed() {
        return read(device -> device.ledger().smoothed(), Smoothed.EMPTY);
    }

    @Override
    public FrameReport getLastFrame() {
        return read(device -> device.ledger().lastFrame(), FrameReport.EMPTY);
    }

    @Override
    public HitchReport getLastHitch() {
        return read(device -> device.ledger().lastHitch(), HitchReport.EMPTY);
    }

    @Override
    public List<FrameReport> framesSince(long frame) {
        return read(device -> device.ledger().framesSince(frame), List.of());
    }

    @Override
    public void reset() {
        state.devices().edges().noteReset();
        PublishedDevice device = shown.get();
        if (device != null) {
            long nanos = System.nanoTime();
            device.ledger().reset(nanos);
            device.profiles().reset(nanos);
            cut();
        }
    }

    @Override
    public boolean flush(long timeoutMs) {
        return Flusher.flush(state, Flush.ofFrames(System.nanoTime()), timeoutMs);
    }

    @Override
    public void endFrame() {
        try {
            state.devices().edges().noteEndFrameCall();
            state.devices().endFrame();
        } catch (RuntimeException | LinkageError fault) {
            state.stop().fail(fault);
        }
    }

    @Override
    public long beginMeasurement() {
        long id = state.devices().measurements().begin();
        cut();
        return id;
    }

    @Override
    public Measurement endMeasurement(long id, long timeoutMs) {
        Measurements measurements = state.devices().measurements();
        Flush flush = measurements.cut(id);
        cut();
        return measurements.take(id, Flusher.flush(state, flush, timeoutMs));
    }

    private void cut() {
        try {
            for (PublishedDevice device : state.devices().live()) {
                FrameSource source = device.source();
                if (source != null) {
                    source.cut();
                }
            }
        } catch (RuntimeException | LinkageError fault) {
            state.stop().fail(fault);
        }
    }
}
