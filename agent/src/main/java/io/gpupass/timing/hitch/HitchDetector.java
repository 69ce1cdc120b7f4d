package io.gpupass.timing.hitch;

import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.HostTimes;
import io.gpupass.model.NameDirectory;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.hitch.UsualPasses.Culprit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the frames that take far longer than usual. A cause is named only if it explains at least half of the excess.
 */
public final class HitchDetector {
    static final int START_UP_FRAMES = 10;
    static final int FIRST_JUDGED_FRAME = 30;

    /** With frames in flight, the host waits for a slow pass up to this many frames after it submitted it. */
    private static final int MAX_LAG_FRAMES = 16;

    private static final long MIN_GROWTH_NS = Usual.MIN_EXCESS_NS / 2;

    /** The time after which a frame is late takes some sorting, so it is worked out once in this many frames. */
    private static final int FRAMES_PER_DEADLINE = 20;

    /** A frame that took the GPU longer than usual. The host has yet to wait for {@code leftNs} of the extra time. */
    private static final class SlowFrame {
        final long seenAt;
        final Frame frame;
        final Culprit culprit;
        long leftNs;
        boolean reported;

        /** True if the frame has had a hitch with another cause, so that the wait for it is a later frame's. */
        boolean hasHitch;

        SlowFrame(long seenAt, Frame frame, Culprit culprit, long grownNs) {
            this.seenAt = seenAt;
            this.frame = frame;
            this.culprit = culprit;
            leftNs = grownNs;
        }
    }

    /** How much of a frame's extra waiting was for slow passes: for those already reported, and for others. */
    private record Waited(
            long reportedNs, long unreportedNs, @Nullable SlowFrame longest) {}

    /** A frame, its wall time without any pause, and the frames that it is compared with. */
    private record Judged(Frame frame, long awakeNs, Usual usual) {}

    private final Pauses pauses;
    private final FrameKinds kinds;
    private final StackSamples stacks = new StackSamples();
    private final Deque<SlowFrame> slowFrames = new ArrayDeque<>();
    private long seen;

    /** Until this frame, a wait may be for a pass that was not timed. */
    private long blindUntil;

    private long lateAfterNs = Long.MAX_VALUE;

    public HitchDetector(NameDirectory names, Pauses pauses) {
        this.pauses = pauses;
        kinds = new FrameKinds(names);
    }

    public StackSamples stacks() {
        return stacks;
    }

    /** How long a frame may take before it could become a hitch; {@code Long.MAX_VALUE} until that is known. */
    public long lateAfterNs() {
        return lateAfterNs;
    }

    public @Nullable Hitch judge(Frame frame) {
        seen++;
        while (!slowFrames.isEmpty()
                && (slowFrames.element().leftNs == 0 || seen - slowFrames.element().seenAt > MAX_LAG_FRAMES)) {
            slowFrames.remove();
        }
        blindUntil = frame.droppedPasses() > 0 ? seen + MAX_LAG_FRAMES : blindUntil;
        Usual usual = kinds.of(frame, isStep(frame));
        long awakeNs = frame.host().wallNs() - stacks.pausedNs(frame.host());
        boolean judged = seen >= FIRST_JUDGED_FRAME && usual.isKnown() && Usual.timeOf(frame, awakeNs) >= MIN_GROWTH_NS;
        Hitch hitch = judged ? examine(new Judged(frame, awakeNs, usual)) : null;
        if (seen > START_UP_FRAMES) {
            usual.add(frame, awakeNs);
        }
        if (seen % FRAMES_PER_DEADLINE == 0) {
            lateAfterNs = kinds.lateAfterNs();
        }
        // The outputs have yet to hear of a hitch, and want its samples.
        stacks.forgetUntil(
                hitch == null ? frame.host().endNanos() : frame.host().startNanos());
        return hitch;
    }

    private static boolean isStep(Frame frame) {
        return frame.endedBy() == EndedBy.SUBMIT;
    }

    private @Nullable Hitch examine(Judged judged) {
        Frame frame = judged.frame;
        Usual usual = judged.usual;
        HostTimes host = frame.host();
        long usualNs = usual.timeNs();
        long grownNs = frame.activeNs() - usual.activeNs();
        SlowFrame own = grownNs >= MIN_GROWTH_NS ? new SlowFrame(seen, frame, usual.grownMost(frame), grownNs) : null;
        if (own != null) {
            slowFrames.add(own);
        }
        long extraBlockedNs = Math.max(0, host.blockedNs() - usual.blockedNs());
        Waited waited = explainWait(extraBlockedNs);
        long otherWaitNs = extraBlockedNs - waited.reportedNs - waited.unreportedNs;
        // A job waits now and then for all its steps so far. If none of them grew, that wait is no hitch.
        long wallNs = judged.awakeNs - waited.reportedNs - (isStep(frame) ? otherWaitNs : 0);
        // The host can make a frame long while a pass grows too. The larger of the two is the cause.
        if (own != null && grownNs >= wallNs - waited.unreportedNs - usualNs && usual.isHitch(frame.activeNs())) {
            return blameGpu(
                    judged, own, Math.max(wallNs, frame.activeNs()) - usualNs, grownNs, stall(judged, extraBlockedNs));
        }
        Hitch hitch = usual.isHitch(wallNs) ? attribute(judged, wallNs - usualNs, otherWaitNs, waited) : null;
        if (own != null) {
            own.hasHitch = hitch != null && hitch.frame() == frame.number();
        }
        return hitch;
    }

    private Waited explainWait(long extraBlockedNs) {
        long reportedNs = 0;
        long unreportedNs = 0;
        long mostNs = 0;
        SlowFrame longest = null;
        for (SlowFrame slow : slowFrames) {
            long waitedNs = Math.min(slow.leftNs, extraBlockedNs - reportedNs - unreportedNs);
            slow.leftNs -= waitedNs;
            if (slow.reported) {
                reportedNs += waitedNs;
            } else {
                unreportedNs += waitedNs;
                longest = waitedNs > mostNs ? slow : longest;
                mostNs = Math.max(mostNs, waitedNs);
            }
        }
        return new Waited(reportedNs, unreportedNs, longest);
    }

    private Hitch attribute(Judged judged, long excessNs, long otherWaitNs, Waited waited) {
        HostTimes host = judged.frame.host();
        long usualWorkNs = judged.usual.workNs();
        long halfNs = excessNs / 2;
        // The collector lengthens whatever the host was doing, waits included, so it is checked first.
        long gcNs = pauses.pausedNs(host.startNanos(), host.endNanos());
        long extraWorkNs = judged.awakeNs - host.blockedNs() - usualWorkNs;
        long cpuNs = extraWorkNs - host.pipelineNs() - gcNs;
        if (gcNs >= halfNs) {
            return hitch(judged, HitchCause.GC, gcNs, List.of());
        } else if (waited.longest != null && waited.unreportedNs >= halfNs) {
            return blameGpu(judged, waited.longest, excessNs, waited.unreportedNs, stall(judged, waited.unreportedNs));
        } else if (host.pipelineNs() >= halfNs) {
            return hitch(judged, HitchCause.PIPELINE, host.pipelineNs(), slowSamples(judged, extraWorkNs));
        } else if (otherWaitNs >= halfNs) {
            boolean forDisplay = host.presentNs() > 0
                    && seen > blindUntil
                    && stall(judged, otherWaitNs).isEmpty();
            return forDisplay
                    ? hitch(judged, HitchCause.PRESENT, Math.max(host.presentNs(), otherWaitNs), List.of())
                    : hitch(judged, HitchCause.UNKNOWN, excessNs, slowSamples(judged, otherWaitNs));
        } else if (host.otherPipelineNs() >= halfNs && host.otherPipelineNs() <= 2 * judged.awakeNs) {
            // The host stood still about as long as another thread compiled, so it was waiting for that.
            return hitch(judged, HitchCause.PIPELINE, host.otherPipelineNs(), slowSamples(judged, extraWorkNs));
        } else if (cpuNs >= halfNs) {
            return hitch(judged, HitchCause.CPU, cpuNs + usualWorkNs, slowSamples(judged, extraWorkNs));
        }
        return hitch(judged, HitchCause.UNKNOWN, excessNs, List.of());
    }

    /** Names a pass, or else the GPU as a whole. {@code gpuNs} is the part of the excess that the GPU explains. */
    private static Hitch blameGpu(Judged judged, SlowFrame slow, long excessNs, long gpuNs, List<CpuShare> stall) {
        slow.reported = true;
        Culprit pass = slow.culprit;
        boolean onePass = Math.min(pass.grownNs(), gpuNs) >= excessNs / 2;
        Frame late = slow.hasHitch ? judged.frame : slow.frame;
        return new Hitch(
                late.number(),
                late.host().endNanos(),
                Usual.timeOf(judged.frame, judged.awakeNs),
                judged.usual.timeNs(),
                onePass ? HitchCause.PASS : HitchCause.GPU,
                onePass ? pass.label() : "",
                onePass ? pass.timeNs() : slow.frame.activeNs(),
                StackSamples.commonStack(stall));
    }

    private static Hitch hitch(Judged judged, HitchCause cause, long causeNs, List<CpuShare> samples) {
        return new Hitch(
                judged.frame.number(),
                judged.frame.host().endNanos(),
                judged.awakeNs,
                judged.usual.timeNs(),
                cause,
                "",
                Math.min(causeNs, judged.awakeNs),
                StackSamples.commonStack(samples));
    }

    /**
     * The slow code ran for {@code slowNs}, and had begun once the frame had taken its usual time. So a sample from
     * between those two shows that code, while others may show the ordinary work around it.
     */
    private List<CpuShare> slowSamples(Judged judged, long slowNs) {
        HostTimes host = judged.frame.host();
        long fromNanos = host.startNanos() + Math.min(judged.usual.timeNs(), slowNs / 2);
        return stacks.awakeBetween(host, fromNanos, host.endNanos() - judged.awakeNs + slowNs);
    }

    /** Returns the samples of a long wait if it was in a read-back or an idle wait, and otherwise none. */
    private List<CpuShare> stall(Judged judged, long waitNs) {
        List<CpuShare> all = slowSamples(judged, waitNs);
        List<CpuShare> stalled =
                all.stream().filter(share -> share.activity().isStall()).toList();
        return StackSamples.weight(stalled) > StackSamples.weight(all) / 2 ? stalled : List.of();
    }
}
