package io.gpupass.timing;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Report;
import io.gpupass.timing.hitch.HitchDetector;
import io.gpupass.timing.hitch.Pauses;
import io.gpupass.timing.hitch.SampledHitch;
import io.gpupass.timing.stats.Ledger;
import java.util.ArrayList;
import java.util.List;

/** A timeline with a clock that the test moves, and all that came out of it. */
public final class Rig implements Timeline.Output {
    public final FakeNames labels = new FakeNames();
    public final Ledger ledger = new Ledger("gpu", "vulkan", 1, labels, null);
    public final List<Frame> frames = new ArrayList<>();
    public final List<Report> windows = new ArrayList<>();
    public final List<Hitch> hitches = new ArrayList<>();
    public final List<Hitch> worstHitches = new ArrayList<>();
    public final List<String> messages = new ArrayList<>();
    public final Timeline timeline;
    public Pauses pauses = (from, to) -> 0;
    public final HitchDetector detector = new HitchDetector(labels, (from, to) -> pauses.pausedNs(from, to));
    long droppedFrames;
    long nowNanos;
    boolean samplerMeetsAFullHeap;

    public Rig(int windowFrames, long windowNs) {
        DeviceInfo device = new DeviceInfo("gpu", "", 1, false);
        timeline = new Timeline(device, ledger, detector, windowFrames, windowNs, this);
    }

    public Rig() {
        this(60, 0);
    }

    public void add(Raw raw) {
        timeline.recover();
        timeline.add(raw.asFrame(), nowNanos);
        waitMs(0);
    }

    public void addPlain(long first, long last) {
        for (long number = first; number <= last; number++) {
            add(Raw.plain(number));
        }
    }

    public void waitMs(long ms) {
        nowNanos += ms * 1_000_000;
        timeline.recover();
        timeline.advance(nowNanos);
        ledger.publish();
    }

    @Override
    public long sleptNs(HostTimes host) {
        if (samplerMeetsAFullHeap) {
            samplerMeetsAFullHeap = false;
            throw new OutOfMemoryError();
        }
        return 0;
    }

    @Override
    public void frame(Frame frame) {
        frames.add(frame);
    }

    @Override
    public void framesDropped(long frame, long count) {
        droppedFrames += count;
    }

    @Override
    public void hitch(SampledHitch found) {
        hitches.add(found.hitch());
    }

    @Override
    public void window(Ledger.Window window) {
        windows.add(window.report());
    }

    @Override
    public void worstHitch(Hitch hitch) {
        worstHitches.add(hitch);
    }

    @Override
    public void firstLoss(String message) {
        messages.add(message);
    }
}
