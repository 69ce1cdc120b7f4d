package io.gpupass.publish.jfr;

import io.gpupass.model.DrawShare;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.Pause;
import io.gpupass.model.TimedDevice;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.cpu.CpuSums;
import io.gpupass.timing.draws.DrawSums;
import io.gpupass.timing.stats.AsideShare;
import java.util.List;
import java.util.function.Consumer;

/** Hands one device's results to the {@link JfrSink}, on the timing thread. While nobody records, it keeps nothing. */
public final class DeviceRecorder {
    /** A frame's own objects are about as large as this many passes. */
    private static final int FRAME_WEIGHT = 3;

    private final JfrSink sink;
    private final DeviceEvents events;
    private final GpuClock gpuClock;
    private final DrawSums draws = new DrawSums();
    private final CpuSums cpu = new CpuSums();
    private long cpuFrame;
    private long sumsNanos = System.nanoTime();

    public DeviceRecorder(JfrSink sink, TimedDevice source) {
        this.sink = sink;
        events = new DeviceEvents(sink.nextDeviceNumber(), source.device(), source.labels(), source.draws());
        gpuClock = new GpuClock(source.device().periodNs(), source::readClock);
        events.calibrated = sink.isOn() && gpuClock.calibrate();
    }

    public void frame(Frame frame) {
        if (sink.isOn()) {
            GpuClock.Placement placement = gpuClock.place(frame);
            events.calibrated = placement.calibrated();
            events.lastFrame = frame.number();
            int weight = FRAME_WEIGHT + frame.passes().size();
            sink.offer(
                    events,
                    weight,
                    1,
                    clock -> new FrameEvents(clock, events, frame.number()).commit(frame, placement));
        }
    }

    /** Counts dropped frames. {@code frame} is the number of the last, or the latest known if that was lost. */
    public void framesDropped(long frame, long count) {
        if (sink.isOn()) {
            events.lastFrame = frame;
            events.dropped.addAndGet(count);
        }
    }

    /** Records a hitch, with the render thread's samples in it. */
    public void hitch(Hitch hitch, List<CpuShare> shares) {
        offer(1 + shares.size(), clock -> {
            new FrameEvents(clock, events, hitch.frame()).commit(hitch);
            events.cpu.commit(shares, hitch.frame(), hitch.frame());
        });
    }

    public void pause(Pause pause) {
        offer(1, clock -> events.cpu.commit(pause));
    }

    public void setAside(List<AsideShare> shares) {
        if (sink.isOn() && !offer(1 + shares.size(), clock -> shares.forEach(events::commitAside))) {
            shares.forEach(share -> events.overflowedAside.addAndGet(share.passes()));
        }
    }

    public void drawShares(List<DrawShare> shares) {
        if (sink.isOn()) {
            draws.addAll(shares);
        }
    }

    /** The samples of two stretches of frames are never added up, so that a reader can tell them apart. */
    public void cpuShares(long frame, List<CpuShare> shares) {
        if (sink.isOn()) {
            if (Frame.stretchOf(frame) != Frame.stretchOf(cpuFrame)) {
                offerCpu();
            }
            cpuFrame = frame;
            shares.forEach(cpu::add);
        }
    }

    public void tick() {
        if (System.nanoTime() - sumsNanos >= JfrSink.SUMS_EVERY_NS) {
            sumsNanos = System.nanoTime();
            offerSums();
        }
    }

    public void end() {
        offerSums();
        sink.end(events);
    }

    /** Shares that find no room wait for the next time. */
    private void offerSums() {
        List<DrawShare> shares = draws.take();
        if (!shares.isEmpty() && !offer(shares.size(), clock -> events.commitDraws(shares))) {
            draws.addAll(shares);
        }
        offerCpu();
    }

    private void offerCpu() {
        List<CpuShare> shares = cpu.take();
        long frame = cpuFrame;
        if (!shares.isEmpty() && !offer(shares.size(), clock -> events.cpu.commit(shares, frame, 0))) {
            shares.forEach(cpu::add);
        }
    }

    private boolean offer(int weight, Consumer<EventClock> commit) {
        return sink.offer(events, weight, 0, commit);
    }
}
