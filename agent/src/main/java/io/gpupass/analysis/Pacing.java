package io.gpupass.analysis;

import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.model.Calls;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.Report;
import io.gpupass.timing.stats.Bound;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Sorts the {@linkplain Frame#stretchOf stretches} of a run into those that kept the pace of a display or a limiter,
 * and those that ran as fast as they could. So a menu that idles does not hide a level that is slow. Hitches are left
 * out with the short frames that make up for them, and so is the first stretch, in which a program loads.
 */
public final class Pacing {
    /** Frames at one of these rates are paced even if no wait is seen, since a driver or a limiter may spin. */
    private static final List<Integer> DISPLAY_FPS = List.of(30, 60, 72, 75, 90, 120, 144, 165, 240);

    /** Limiters are usually set to a multiple of this. */
    private static final int LIMITER_FPS_STEP = 5;

    private static final double RATE_TOLERANCE = 0.005;

    /** Frames this near to a limiter's pace have no finding to give, since the limiter would take back what it saved. */
    private static final double NEAR_PACE = 0.1;

    /** A thread that waits for a timer or the display for this part of its time is paced, at whatever rate. */
    private static final double SURE_SLACK = 0.25;

    /** A rate is the GPU's own if it works for this part of the time, or if the thread waits for it for the rest. */
    private static final double FULL_GPU = 0.95;

    private static final int CATCH_UP_FRAMES = 3;

    /** A run with fewer frames after its first stretch is judged with that stretch. */
    private static final int MIN_FRAMES = 10;

    /** The running totals of some stretches. Its methods give the times of their mean frame. */
    public final class Sums {
        public final Set<Long> stretches = new HashSet<>();
        private final Map<Integer, Long> exclusiveNs = new HashMap<>();
        private final Map<Integer, Long> runs = new HashMap<>();
        private long frames;
        private long wallNs;
        private long gpuNs;
        private long blockedNs;
        private long presentNs;
        private long otherBlockedNs;
        private long feltNs;
        private long droppedPasses;
        private Calls calls = Calls.NONE;

        void addTimes(Frame frame) {
            HostTimes host = frame.host();
            stretches.add(Frame.stretchOf(frame.number()));
            frames++;
            wallNs += host.wallNs();
            gpuNs += frame.activeNs();
            blockedNs += host.blockedNs();
            presentNs += host.presentNs();
            otherBlockedNs += host.otherBlockedNs();
            feltNs += device.cpu().feltNs(frame);
            droppedPasses += frame.droppedPasses();
        }

        void add(Frame frame) {
            addTimes(frame);
            calls = calls.plus(frame.calls());
            for (Pass pass : frame.passes()) {
                exclusiveNs.merge(pass.label(), pass.exclusiveNs(), Long::sum);
                runs.merge(pass.label(), 1L, Long::sum);
            }
        }

        /** Returns true if the render thread had time to spare, and waited for a timer or the display. */
        boolean haveSlack() {
            // The driver also waits for the GPU, so only the rest of its time is slack.
            long slackNs = sleptNs() + Math.max(0, presentNs + otherBlockedNs - sleptNs() - gpuNs);
            return bound() == Bound.PRESENT || (bound() != Bound.GPU && slackNs >= SURE_SLACK * (double) wallNs);
        }

        /** Returns true if the render thread still slept, and came near the pace that the run has shown so far. */
        boolean areNearPace() {
            return sleptNs() > 0
                    && bound() != Bound.GPU
                    && Math.abs(frameMs() - paced.frameMs()) < NEAR_PACE * frameMs();
        }

        private long sleptNs() {
            return sleepless.containsAll(stretches) ? 0 : otherBlockedNs;
        }

        /** Returns true if the GPU explains the rate. Without a display or a timer, every wait is for the GPU. */
        private boolean gpuSetsRate() {
            boolean waitsForGpu = presentNs + sleptNs() == 0 && blockedNs > (1 - FULL_GPU) * (double) wallNs;
            return waitsForGpu || gpuNs >= FULL_GPU * (double) wallNs;
        }

        /** Returns the rate of a display or a limiter that may have paced these frames, or zero. */
        int usualFps() {
            if (gpuSetsRate()) {
                return 0;
            }
            double fps = 1e3 / frameMs();
            int ofLimiter = sleptNs() > 0 ? LIMITER_FPS_STEP * (int) Math.rint(fps / LIMITER_FPS_STEP) : 0;
            return IntStream.concat(DISPLAY_FPS.stream().mapToInt(rate -> rate), IntStream.of(ofLimiter))
                    .filter(rate -> Math.abs(fps - rate) <= RATE_TOLERANCE * rate)
                    .findFirst()
                    .orElse(0);
        }

        public Bound bound() {
            boolean explicitWaits = device.info().api().equals(DeviceInfo.DEFAULT_API);
            return Bound.of(wallNs, gpuNs, blockedNs, presentNs, otherBlockedNs, droppedPasses == 0, explicitWaits);
        }

        /** Returns the calls of all these frames together. */
        public Calls calls() {
            return calls;
        }

        public double frameMs() {
            return mean(wallNs);
        }

        /** Returns for how long the GPU surely worked. */
        public double gpuMs() {
            return mean(gpuNs);
        }

        public double blockedMs() {
            return mean(blockedNs);
        }

        /** Returns for how long the render thread waited for input. */
        public double pausedMs() {
            return mean(wallNs - feltNs);
        }

        /** Returns each pass's exclusive time, by its name. What may have been a wait is not in it. */
        public Map<String, Double> passMs() {
            Map<String, Double> passMs = new HashMap<>();
            exclusiveNs.forEach((label, ns) -> passMs.merge(device.text(label), mean(ns), Double::sum));
            return passMs;
        }

        /** Returns how often the pass with this name runs in a frame. */
        public double runsOf(String name) {
            return runs.entrySet().stream()
                            .filter(each -> device.text(each.getKey()).equals(name))
                            .mapToDouble(Map.Entry::getValue)
                            .sum()
                    / (double) frames;
        }

        double mean(long ns) {
            return Report.ms(ns) / (double) Math.max(1, frames);
        }
    }

    public final Sums paced = new Sums();

    /** The stretches that kept no pace, so that the GPU or the render thread limited their speed. */
    public final Sums limited = new Sums();

    private final RecordedDevice device;
    private final Set<Long> sleepless;
    private final List<Frame> open = new ArrayList<>();

    /** The stretch before the open one, if nothing but its rate says that it was paced. */
    private final List<Frame> undecided = new ArrayList<>();

    private long openStretch = -1;
    private int lastFps;

    Pacing(RecordedDevice device) {
        this.device = device;
        sleepless = device.cpu().sleeplessStretches();
    }

    void add(Frame frame) {
        long stretch = Frame.stretchOf(frame.number());
        boolean loading = stretch == 0 && Frame.stretchOf(device.lastFrame() - MIN_FRAMES + 1) > 0;
        if (loading || device.hitch(frame.number()) != null || catchesUp(frame)) {
            return;
        }
        // The last few frames are too few to be judged alone, and join the stretch before them.
        if (stretch != openStretch && device.lastFrame() - frame.number() + 1 >= MIN_FRAMES) {
            close();
        }
        openStretch = stretch;
        open.add(frame);
    }

    /** After a hitch, a limiter or a swapchain lets a few frames through early, and those would raise the rate. */
    private boolean catchesUp(Frame frame) {
        for (int back = 1; back <= CATCH_UP_FRAMES; back++) {
            RecordedHitch hitch = device.hitch(frame.number() - back);
            if (hitch != null) {
                return Report.ms(frame.host().wallNs()) < hitch.usualMs() / 2;
            }
        }
        return false;
    }

    /** Judges the stretch in progress. One stretch may have a usual rate by chance, so it takes two in a row. */
    private void close() {
        Sums stretch = new Sums();
        open.forEach(stretch::addTimes);
        if (stretch.wallNs > 0) {
            int fps = stretch.usualFps();
            boolean keptRate = fps > 0 && fps == lastFps;
            undecided.forEach((keptRate ? paced : limited)::add);
            undecided.clear();
            boolean keptPace = keptRate || stretch.haveSlack() || stretch.areNearPace();
            open.forEach(keptPace ? paced::add : fps > 0 ? undecided::add : limited::add);
            lastFps = fps;
        }
        open.clear();
    }

    void finish() {
        close();
        undecided.forEach(limited::add);
    }

    /** Returns the part of the judged time that kept no pace. */
    public double limitedPart() {
        return (double) limited.wallNs / (double) Math.max(1, limited.wallNs + paced.wallNs);
    }
}
