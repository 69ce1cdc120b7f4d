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
        events.lastFrame = frame.number();
        if (sink.hasRoom()) {
            GpuClock.Placement placement = gpuClock.place(frame);
            events.calibrated = placement.calibrated();
            int weight = FRAME_WEIGHT + frame.passes().size();
            long number = frame.number();
            sink.add(events, weight, 1, clock -> new FrameEvents(clock, events, number).commit(frame, placement));
        } else if (sink.isOn()) {
            sink.leaveOutFrame(events);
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
        if (sink.hasRoom()) {
            sink.add(events, 1 + shares.size(), 0, clock -> {
                new FrameEvents(clock, events, hitch.frame()).commit(hitch);
                events.cpu.commit(shares, hitch.frame(), hitch.frame());
            });
        }
    }

    public void pause(Pause pause) {
        if (sink.hasRoom()) {
            sink.add(events, 1, 0, clock -> events.cpu.commit(pause));
        }
    }

    public void setAside(List<AsideShare> shares) {
        if (sink.hasRoom()) {
            sink.add(events, 1 + shares.size(), 0, clock -> shares.forEach(events::commitAside));
        } else if (sink.isOn()) {
            shares.forEach(share -> events.overflowedAside.addAndGet(share.passes()));
        }
    }

    public void drawShares(List<DrawShare> shares) {
        if (sink.isOn()) {
            draws.addAll(shares);
        }
    }

    /** The samples of two stretches of frames stay apart for the reader, unless the queue is full. */
    public void cpuShares(long frame, List<CpuShare> shares) {
        if (sink.isOn()) {
            if (Frame.stretchOf(frame) != Frame.stretchOf(cpuFrame) && sink.hasRoom()) {
                addCpuSums();
            }
            cpuFrame = frame;
            shares.forEach(cpu::add);
        }
    }

    /** While the queue is full, the sums go on growing. */
    public void tick() {
        if (System.nanoTime() - sumsNanos >= JfrSink.SUMS_EVERY_NS && sink.hasRoom()) {
            sumsNanos = System.nanoTime();
            addSums();
        }
    }

    public void end() {
        addSums();
        sink.end(events);
    }

    private void addSums() {
        List<DrawShare> drawShares = draws.take();
        if (!drawShares.isEmpty()) {
            sink.add(events, drawShares.size(), 0, clock -> drawShares.forEach(events.draws::commit));
        }
        addCpuSums();
    }

    private void addCpuSums() {
        List<CpuShare> shares = cpu.take();
        long frame = cpuFrame;
        if (!shares.isEmpty()) {
            sink.add(events, shares.size(), 0, clock -> events.cpu.commit(shares, frame, 0));
        }
    }
}
