package io.gpupass.vulkan;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.Hitch;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Report;
import io.gpupass.timing.Timeline;
import io.gpupass.timing.hitch.HitchDetector;
import io.gpupass.timing.hitch.SampledHitch;
import io.gpupass.timing.stats.Ledger;
import io.gpupass.vulkan.fake.Host;
import io.gpupass.vulkan.fake.Published;
import java.util.ArrayList;
import java.util.List;

/** Takes what a host's capture has published through the timing. */
final class Reports implements Timeline.Output {
    private final List<Report> windows = new ArrayList<>();

    /** One window of all the frames. */
    static Report windowOf(Host host) {
        Reports output = new Reports();
        List<Published> frames = host.published();
        Ledger ledger = new Ledger(host.capture.device().name(), "vulkan", 1, host.capture.labels(), null);
        HitchDetector hitches = new HitchDetector(host.capture.labels(), (from, to) -> 0);
        Timeline timeline = new Timeline(host.capture.device(), ledger, hitches, frames.size(), 0, output);
        frames.forEach(frame -> timeline.add(frame.raw(), 0));
        timeline.finish();
        assertThat(output.windows).hasSize(1);
        return output.windows.get(0);
    }

    @Override
    public void window(Ledger.Window window) {
        windows.add(window.report());
    }

    @Override
    public void frame(io.gpupass.model.Frame frame) {}

    @Override
    public long sleptNs(HostTimes host) {
        return 0;
    }

    @Override
    public void framesDropped(long frame, long count) {}

    @Override
    public void hitch(SampledHitch found) {}

    @Override
    public void worstHitch(Hitch hitch) {}

    @Override
    public void firstLoss(String message) {
        throw new AssertionError(message);
    }
}
