package io.gpupass.draws;

import static java.util.stream.Collectors.toMap;

import io.gpupass.frames.DeviceHealth;
import io.gpupass.model.Calls;
import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawReport;
import io.gpupass.model.DrawSample;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Report;
import io.gpupass.options.Options;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.draws.DrawSums;
import io.gpupass.timing.draws.Sweeps;
import io.gpupass.vulkan.fake.FakeReporter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/**
 * Runs one pass a frame on a GPU whose timestamps behave as an NVIDIA H200's were measured to. A timestamp is
 * written no sooner than 0.6 to 2 us after the one before, and now and then 4 us. Work goes on meanwhile, unless several are waiting.
 */
final class SimulatedPass implements DrawCursor.Wing {
    /** Half of this is the load, and half the store. */
    static final long OWN_NS = 4_000;

    private static final long LEAST_FLOOR_NS = 600;
    private static final long MOST_FLOOR_NS = 2_000;
    private static final long STALL_NS = 4_000;
    private static final long MAX_BACKLOG_NS = 4_000;
    private static final long JITTER_NS = 1_000;
    private static final long OTHER_NS = 1_000_000;

    record Draw(String pipeline, long ns) {}

    private final FakeReporter reporter = new FakeReporter();
    private final DrawSampler sampler;
    private final DrawCursor cursor;
    private final DrawSums sums = new DrawSums();
    private final Sweeps sweeps;
    private final List<DrawSample> samples = new ArrayList<>();
    private final SplittableRandom random;
    private String pipeline = "";
    private long nowNs;
    private long stampedNs;
    private long frames;
    private long runs;
    private long totalNs;
    private int walks;
    private long sampledStallNs;
    private long ownNs = OWN_NS;

    SimulatedPass(long seed) {
        random = new SplittableRandom(seed);
        sampler = new DrawSampler(new DeviceHealth(Options.parse("", Map.of()), reporter), random.split());
        cursor = new DrawCursor(sampler, this, new SampleCounter());
        sweeps = new Sweeps(sampler, (shares, nanos) -> sums.addAll(shares));
    }

    void run(int count, List<Draw> draws) {
        run(count, frame -> draws);
    }

    void run(int count, IntFunction<List<Draw>> drawsOfFrame) {
        for (int i = 0; i < count; i++) {
            record(false, drawsOfFrame.apply(i));
            endFrame();
        }
    }

    /** Records the draws once, and runs that recording in each frame. */
    void runKept(int count, List<Draw> draws) {
        record(true, draws);
        for (int i = 0; i < count; i++) {
            endFrame();
        }
    }

    /** Runs frames whose results never arrive. */
    void drop(int count, List<Draw> draws) {
        for (int i = 0; i < count; i++) {
            record(false, draws);
            sampler.frameEnded();
        }
    }

    /** Runs frames that record a draw, but in which this pass has no part. */
    void sitOut(int count) {
        sitOut(count, 1);
    }

    void sitOut(int count, int draws) {
        for (int i = 0; i < count; i++) {
            record(false, Collections.nCopies(draws, new Draw("elsewhere", 0)));
            sampler.frameEnded();
            Pass other = new Pass(
                    2, PassKind.RENDER, 0, 0, OTHER_NS, OTHER_NS, 0, null, List.of(), List.copyOf(samples), 0, 0, 0);
            sweeps.add(new Frame(++frames, OTHER_NS, 0, 0, List.of(other), List.of(), HostTimes.NONE, Calls.NONE));
        }
    }

    private void record(boolean kept, List<Draw> draws) {
        samples.clear();
        stampedNs = 0;
        nowNs = ownNs / 2 + random.nextLong(-JITTER_NS / 2, JITTER_NS / 2);
        cursor.begin(kept);
        for (Draw draw : draws) {
            pipeline = draw.pipeline();
            cursor.draw();
            nowNs += draw.ns() + (sampledStallNs > 0 && stampedNs > 0 ? takeStall() : 0);
        }
        cursor.pause();
    }

    private long takeStall() {
        long ns = sampledStallNs;
        sampledStallNs = 0;
        return ns;
    }

    private void endFrame() {
        sampler.frameEnded();
        addFrame(Math.max(nowNs + ownNs / 2, stampedNs + LEAST_FLOOR_NS));
    }

    /**
     * Adds frames that a real GPU has timed. A line holds the nanoseconds of the pass. If it was sampled, the sweep's
     * number, position and length follow, then the first sample's offset, and the name and nanoseconds of each sample.
     */
    void replay(List<String> lines) {
        Map<String, Integer> nodes = new HashMap<>();
        for (String line : lines) {
            Scanner words = new Scanner(line);
            long passNs = words.nextLong();
            samples.clear();
            if (words.hasNext()) {
                long turn = DrawSample.turn(words.nextInt(), words.nextInt(), words.nextInt());
                int beginNs = words.nextInt();
                while (words.hasNext()) {
                    pipeline = words.next();
                    int node = nodes.computeIfAbsent(
                            pipeline, name -> sampler.nodeOf(true, null, this).id());
                    int endNs = beginNs + words.nextInt();
                    sample(beginNs, endNs, node, turn, 0, 0);
                    beginNs = endNs;
                }
            }
            addFrame(passNs);
        }
    }

    private void addFrame(long ns) {
        totalNs += ns;
        runs++;
        Pass pass = new Pass(1, PassKind.RENDER, 0, 0, ns, ns, 0, null, List.of(), List.copyOf(samples), 0, 0, 0);
        sweeps.add(new Frame(++frames, ns, 0, 0, List.of(pass), List.of(), HostTimes.NONE, Calls.NONE));
    }

    void loadAndStoreTake(long ns) {
        ownNs = ns;
    }

    /** The GPU will stand still for this long, once, in the next draw that is sampled. */
    void stallInNextSample(long ns) {
        sampledStallNs = ns;
    }

    void exit() {
        sweeps.finish();
    }

    /** Leaves the frames so far out of all results. */
    void forget() {
        sums.take();
        frames = 0;
        runs = 0;
        totalNs = 0;
        walks = 0;
    }

    Map<String, Double> percent() {
        return profile().report().passes().get(0).entries().stream()
                .collect(toMap(DrawReport.Entry::label, entry -> 100 * entry.totalMs() / Report.ms(totalNs)));
    }

    DrawProfile profile() {
        var pass = new Report.Entry(
                "main",
                "render",
                "",
                "",
                Report.ms(totalNs),
                runs,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                Map.of(),
                0,
                0,
                List.of(),
                0,
                0,
                0,
                0);
        var report = new Report("", "vulkan", 1, frames, frames, 0, 0, 0, 0, 0, 0, "", 0, 0, List.of(pass), Calls.NONE);
        return new DrawProfile(report, true, sums.shares(), label -> label == 1 ? "main" : "other", sampler::node);
    }

    double meanNs() {
        return (double) totalNs / runs;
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
        boolean stalls = random.nextInt(100) == 0;
        long floorNs = stalls ? STALL_NS : random.nextLong(LEAST_FLOOR_NS, MOST_FLOOR_NS);
        stampedNs = Math.max(nowNs, stampedNs + floorNs);
        nowNs = Math.max(nowNs, stampedNs - MAX_BACKLOG_NS);
        return Math.toIntExact(stampedNs);
    }

    @Override
    public String pipeline() {
        walks++;
        return pipeline;
    }

    @Override
    public void sample(int beginStamp, int endStamp, int node, long turn, long counts, long sizes) {
        samples.add(new DrawSample(node, beginStamp, endStamp - beginStamp, turn, DrawCounts.unpack(counts, sizes)));
    }
}
