package io.gpupass.timing.hitch;

import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.HostTimes;
import io.gpupass.model.NameDirectory;
import io.gpupass.timing.cpu.CpuShare;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the frames that take far longer than usual. A cause is named only if it explains at least half of the excess.
 */
public final class HitchDetector {
    /** With frames in flight, the host waits for a slow pass up to this many frames after it submitted it. */
    public static final int MAX_LAG_FRAMES = 16;

    private static final long MIN_GROWTH_NS = Usual.MIN_EXCESS_NS / 2;

    /** The time after which a frame is late takes some sorting, so it is worked out once in this many frames. */
    private static final int FRAMES_PER_DEADLINE = 20;

    /** A frame that took the GPU longer than usual. The host has yet to wait for {@code leftNs} of the extra time. */
    private final class SlowFrame {
        final long seenAt = seen;
        final Frame frame;
        final Usual.Culprit culprit;
        long leftNs;
        boolean reported;

        /** True if the frame has had a hitch with another cause, so that the wait for it is a later frame's. */
        boolean hasHitch;

        SlowFrame(Frame frame, Usual.Culprit culprit, long grownNs) {
            this.frame = frame;
            this.culprit = culprit;
            leftNs = grownNs;
        }
    }

    /** The render thread's samples, for the hitches that their frames may turn out to be. */
    public final StackSamples stacks = new StackSamples();

    private final NameDirectory names;
    private final Pauses pauses;
    private final FrameKinds kinds = new FrameKinds();
    private final StartUp startUp = new StartUp();
    private final Deque<SlowFrame> slowFrames = new ArrayDeque<>();
    private long seen;

    /** Until this frame, a wait may be for a pass that was not timed. */
    private long blindUntil;

    private long lateAfterNs = Long.MAX_VALUE;

    public HitchDetector(NameDirectory names, Pauses pauses) {
        this.names = names;
        this.pauses = pauses;
    }

    /** How long a frame may take before it could become a hitch; {@code Long.MAX_VALUE} until that is known. */
    public long lateAfterNs() {
        return lateAfterNs;
    }

    /** Returns no hitch, or the one that this frame shows, after any from the start of the program that it repeats. */
    public List<SampledHitch> judge(Frame frame) {
        seen++;
        while (!slowFrames.isEmpty() && seen - slowFrames.element().seenAt > MAX_LAG_FRAMES) {
            slowFrames.remove();
        }
        blindUntil = frame.droppedPasses() > 0 ? seen + MAX_LAG_FRAMES : blindUntil;
        Usual usual = kinds.of(frame, isStep(frame));
        HostTimes host = frame.host();
        long awakeNs = host.wallNs() - stacks.pausedNs(host);
        Usual.Times times = Usual.Times.of(frame, awakeNs);
        boolean judged = usual.isKnown() && times.timeNs() >= MIN_GROWTH_NS;
        Hitch hitch = judged ? new Examination(frame, awakeNs, usual.medians()).against(usual) : null;
        usual.add(frame, times);
        if (seen % FRAMES_PER_DEADLINE == 0 || lateAfterNs == Long.MAX_VALUE) {
            lateAfterNs = kinds.lateAfterNs();
        }
        List<SampledHitch> counted = List.of();
        if (hitch != null) {
            List<CpuShare> samples = stacks.awakeBetween(host, host.startNanos(), host.endNanos());
            counted = startUp.admit(new SampledHitch(hitch, samples), seen);
        }
        stacks.forgetUntil(host.endNanos());
        return counted;
    }

    private static boolean isStep(Frame frame) {
        return frame.endedBy() == EndedBy.SUBMIT;
    }

    /** Compares one frame with the usual. {@code awakeNs} is its wall time without any pause. */
    private final class Examination {
        private final Frame frame;
        private final HostTimes host;
        private final long awakeNs;
        private final Usual.Times usual;

        Examination(Frame frame, long awakeNs, Usual.Times usual) {
            this.frame = frame;
            this.awakeNs = awakeNs;
            this.usual = usual;
            host = frame.host();
        }

        @Nullable
        Hitch against(Usual recent) {
            long usualNs = usual.timeNs();
            long grownNs = frame.activeNs() - usual.activeNs();
            SlowFrame own =
                    grownNs >= MIN_GROWTH_NS ? new SlowFrame(frame, recent.grownMost(frame, names), grownNs) : null;
            if (own != null) {
                slowFrames.add(own);
            }
            // The extra waiting is for slow frames, oldest first. That for one which has been reported is no new hitch.
            long extraBlockedNs = Math.max(0, host.blockedNs() - usual.blockedNs());
            long otherWaitNs = extraBlockedNs;
            long gpuWaitNs = 0;
            long longestNs = 0;
            SlowFrame longest = null;
            for (SlowFrame slow : slowFrames) {
                long waitedNs = Math.min(slow.leftNs, otherWaitNs);
                slow.leftNs -= waitedNs;
                otherWaitNs -= waitedNs;
                gpuWaitNs += slow.reported ? 0 : waitedNs;
                if (!slow.reported && waitedNs > longestNs) {
                    longest = slow;
                    longestNs = waitedNs;
                }
            }
            // A job waits now and then for all its steps so far. If none of them grew, that wait is no hitch.
            long wallNs = awakeNs - extraBlockedNs + gpuWaitNs + (isStep(frame) ? 0 : otherWaitNs);

            // The host can make a frame long while a pass grows too. The larger of the two is the cause.
            if (own != null && grownNs >= wallNs - gpuWaitNs - usualNs && recent.isHitch(frame.activeNs(), usualNs)) {
                return blameGpu(own, Math.max(wallNs, frame.activeNs()) - usualNs, grownNs, extraBlockedNs);
            } else if (!recent.isHitch(wallNs, usualNs)) {
                return null;
            }
            Hitch hitch = attribute(wallNs - usualNs, otherWaitNs, gpuWaitNs, longest);
            if (own != null) {
                own.hasHitch = hitch.frame() == frame.number();
            }
            return hitch;
        }

        private Hitch attribute(long excessNs, long otherWaitNs, long gpuWaitNs, @Nullable SlowFrame awaited) {
            long halfNs = excessNs / 2;
            // The collector lengthens whatever the host was doing, waits included, so it is checked first.
            long gcNs = pauses.pausedNs(host.startNanos(), host.endNanos());
            long extraWorkNs = awakeNs - host.blockedNs() - usual.workNs();
            long cpuNs = extraWorkNs - host.pipelineNs() - gcNs;
            if (gcNs >= halfNs) {
                return hitch(HitchCause.GC, gcNs, List.of());
            } else if (awaited != null && gpuWaitNs >= halfNs) {
                return blameGpu(awaited, excessNs, gpuWaitNs, gpuWaitNs);
            } else if (host.pipelineNs() >= halfNs) {
                return hitch(HitchCause.PIPELINE, host.pipelineNs(), slowWork(extraWorkNs));
            } else if (otherWaitNs >= halfNs) {
                return host.presentNs() > 0
                                && seen > blindUntil
                                && stall(otherWaitNs).isEmpty()
                        ? hitch(HitchCause.PRESENT, Math.max(host.presentNs(), otherWaitNs), List.of())
                        : hitch(HitchCause.UNKNOWN, excessNs, slowSamples(otherWaitNs));
            } else if (host.otherPipelineNs() >= halfNs && host.otherPipelineNs() <= 2 * awakeNs) {
                // The host stood still about as long as another thread compiled, so it was waiting for that.
                return hitch(HitchCause.PIPELINE, host.otherPipelineNs(), slowWork(extraWorkNs));
            } else if (cpuNs >= halfNs) {
                return hitch(HitchCause.CPU, cpuNs + usual.workNs(), slowWork(extraWorkNs));
            }
            return hitch(HitchCause.UNKNOWN, excessNs, List.of());
        }

        /** Names a pass, or else the GPU as a whole. {@code gpuNs} is the part of the excess that the GPU explains. */
        private Hitch blameGpu(SlowFrame slow, long excessNs, long gpuNs, long waitNs) {
            slow.reported = true;
            Usual.Culprit pass = slow.culprit;
            boolean onePass = Math.min(pass.grownNs(), gpuNs) >= excessNs / 2;
            Frame late = slow.hasHitch ? frame : slow.frame;
            return new Hitch(
                    late.number(),
                    late.host().endNanos(),
                    Math.max(awakeNs, frame.activeNs()),
                    usual.timeNs(),
                    onePass ? HitchCause.PASS : HitchCause.GPU,
                    onePass ? pass.label() : "",
                    onePass ? pass.timeNs() : slow.frame.activeNs(),
                    StackSamples.commonStack(stall(waitNs)));
        }

        private Hitch hitch(HitchCause cause, long causeNs, List<CpuShare> samples) {
            long ns = Math.min(causeNs, awakeNs);
            List<String> stack = StackSamples.commonStack(samples);
            return new Hitch(frame.number(), host.endNanos(), awakeNs, usual.timeNs(), cause, "", ns, stack);
        }

        /**
         * The slow code ran for {@code slowNs}, and had begun once the frame had taken its usual time. So a sample from
         * between those two shows that code, while others may show the ordinary work around it.
         */
        private List<CpuShare> slowSamples(long slowNs) {
            long fromNanos = host.startNanos() + Math.min(usual.timeNs(), slowNs / 2);
            return stacks.awakeBetween(host, fromNanos, host.endNanos() - awakeNs + slowNs);
        }

        /** Does the same for slow code on the CPU, which may have come after the frame's usual wait for the GPU. */
        private List<CpuShare> slowWork(long workNs) {
            return slowSamples(workNs).stream()
                    .filter(share -> !share.activity().isGpuWait())
                    .toList();
        }

        /** Returns the samples of a long wait if it was in a read-back or an idle wait, and otherwise none. */
        private List<CpuShare> stall(long waitNs) {
            List<CpuShare> all = slowSamples(waitNs);
            List<CpuShare> stalled =
                    all.stream().filter(share -> share.activity().isStall()).toList();
            return StackSamples.weight(stalled) > StackSamples.weight(all) / 2 ? stalled : List.of();
        }
    }
}
