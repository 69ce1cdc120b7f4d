package io.gpupass.draws;

import static java.util.stream.Collectors.toMap;

import io.gpupass.frames.DeviceHealth;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Report;
import io.gpupass.model.draws.DrawReport;
import io.gpupass.model.draws.DrawSample;
import io.gpupass.options.Options;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.draws.DrawSums;
import io.gpupass.timing.draws.Sweeps;
import io.gpupass.vulkan.fake.FakeReporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs one pass a frame on a GPU whose timestamps follow each other no faster than an NVIDIA card's. */
final class SimulatedPass implements DrawCursor.Wing {
    /** Half of this is the load, and half the store. */
    static final long OWN_NS = 4_000;

    private static final long FLOOR_NS = 600;

    record Draw(String pipeline, long ns) {}

    private final FakeReporter reporter = new FakeReporter();
    private final DrawSampler sampler =
            new DrawSampler(List.of(), new DeviceHealth(Options.parse("", Map.of()), reporter));
    private final DrawCursor cursor = new DrawCursor(sampler, this);
    private final DrawSums sums = new DrawSums();
    private final Sweeps sweeps = new Sweeps(sampler, sums::addAll);
    private final List<DrawSample> samples = new ArrayList<>();
    private String pipeline = "";
    private long nowNs;
    private long stampedNs;
    private long frames;
    private long totalNs;
    private int walks;

    void run(int count, List<Draw> draws) {
        for (int i = 0; i < count; i++) {
            samples.clear();
            stampedNs = 0;
            nowNs = OWN_NS / 2;
            cursor.begin(false);
            for (Draw draw : draws) {
                pipeline = draw.pipeline();
                cursor.draw();
                nowNs += draw.ns();
            }
            cursor.pause();
            sampler.frameEnded();
            long ns = nowNs + OWN_NS / 2;
            totalNs += ns;
            Pass pass = new Pass(1, PassKind.RENDER, 0, 0, ns, ns, 0, null, List.of(), List.copyOf(samples));
            sweeps.add(new Frame(++frames, ns, 0, 0, List.of(pass), List.of(), HostTimes.NONE));
        }
    }

    /** Leaves the frames so far out of all results. */
    void forget() {
        sums.take();
        frames = 0;
        totalNs = 0;
        walks = 0;
    }

    Map<String, Double> percent() {
        var pass = new Report.Entry("main", "render", "", "", 100, frames, 0, 0, 0, 0, 0, 0, 0, Map.of(), 0, List.of());
        var report = new Report("", "vulkan", 1, frames, frames, 0, 0, 0, 0, 0, 0, "", 0, 0, List.of(pass));
        return new DrawProfile(report, sums.shares(), label -> "main", sampler::node)
                .report().passes().get(0).entries().stream()
                        .collect(toMap(DrawReport.Entry::label, DrawReport.Entry::totalMs));
    }

    double meanNs() {
        return (double) totalNs / frames;
    }

    int walks() {
        return walks;
    }

    List<String> warnings() {
        return reporter.warnings;
    }

    @Override
    public boolean hasTwoStamps() {
        return true;
    }

    @Override
    public int stamp() {
        nowNs = Math.max(nowNs, stampedNs + FLOOR_NS);
        stampedNs = nowNs;
        return Math.toIntExact(nowNs);
    }

    @Override
    public String pipeline() {
        walks++;
        return pipeline;
    }

    @Override
    public void sample(int beginStamp, int endStamp, int node, long turn) {
        samples.add(new DrawSample(node, beginStamp, endStamp - beginStamp, turn));
    }
}
