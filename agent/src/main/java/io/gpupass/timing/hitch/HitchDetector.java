package io.gpupass.timing.hitch;

import io.gpupass.model.EndedBy;
import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.HostTimes;
import io.gpupass.model.NameDirectory;
import io.gpupass.timing.hitch.UsualPasses.Culprit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the frames that take far longer than usual. A cause is named only if it explains at least half of the excess.
 * docs/reference.md states the rules.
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

    private final Pauses pauses;
    private final FrameKinds kinds;
    private final StackSamples stacks = new StackSamples();
    private final Deque<SlowFrame> slowFrames = new ArrayDeque<>();
    private long seen;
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
        Usual usual = kinds.of(frame, isStep(frame));
        boolean judged = seen >= FIRST_JUDGED_FRAME && usual.isKnown() && Usual.timeOf(frame) >= MIN_GROWTH_NS;
        Hitch hitch = judged ? examine(frame, usual) : null;
        if (seen > START_UP_FRAMES) {
            usual.add(frame);
        }
        if (seen % FRAMES_PER_DEADLINE == 0) {
            lateAfterNs = kinds.lateAfterNs();
        }
        stacks.forgetUntil(frame.host().endNanos());
        return hitch;
    }

    private static boolean isStep(Frame frame) {
        return frame.endedBy() == EndedBy.SUBMIT;
    }

    private @Nullable Hitch examine(Frame frame, Usual usual) {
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
        long wallNs = host.wallNs() - waited.reportedNs - (isStep(frame) ? otherWaitNs : 0);
        // The host can make a frame long while a pass grows too. The larger of the two is the cause.
        if (own != null && grownNs >= wallNs - waited.unreportedNs - usualNs && usual.isHitch(frame.activeNs())) {
            return blameGpu(own, Usual.timeOf(frame), usualNs, Math.max(wallNs, frame.activeNs()) - usualNs, grownNs);
        }
        return usual.isHitch(wallNs) ? attribute(frame, usual, wallNs - usualNs, otherWaitNs, waited) : null;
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

    private Hitch attribute(Frame frame, Usual usual, long excessNs, long otherWaitNs, Waited waited) {
        HostTimes host = frame.host();
        long halfNs = excessNs / 2;
        // A pause lengthens whatever the host was doing, waits included, so it is checked first.
        long gcNs = pauses.pausedNs(host.endNanos() - host.wallNs(), host.endNanos());
        long extraWorkNs = host.wallNs() - host.blockedNs() - usual.workNs();
        long cpuNs = extraWorkNs - host.pipelineNs() - gcNs;
        if (gcNs >= halfNs) {
            return hitch(frame, usual, HitchCause.GC, gcNs, 0);
        } else if (waited.longest != null && waited.unreportedNs >= halfNs) {
            return blameGpu(waited.longest, host.wallNs(), usual.timeNs(), excessNs, waited.unreportedNs);
        } else if (host.pipelineNs() >= halfNs) {
            return hitch(frame, usual, HitchCause.PIPELINE, host.pipelineNs(), extraWorkNs);
        } else if (host.presentNs() > 0 && otherWaitNs >= halfNs) {
            return hitch(frame, usual, HitchCause.PRESENT, Math.max(host.presentNs(), otherWaitNs), 0);
        } else if (host.otherPipelineNs() >= halfNs && host.otherPipelineNs() <= 2 * host.wallNs()) {
            // The host stood still about as long as another thread compiled, so it was waiting for that.
            return hitch(frame, usual, HitchCause.PIPELINE, host.otherPipelineNs(), extraWorkNs);
        } else if (cpuNs >= halfNs) {
            return hitch(frame, usual, HitchCause.CPU, cpuNs + usual.workNs(), extraWorkNs);
        }
        return hitch(frame, usual, HitchCause.UNKNOWN, excessNs, 0);
    }

    /** Names a pass, or else the GPU as a whole. {@code gpuNs} is the part of the excess that the GPU explains. */
    private static Hitch blameGpu(SlowFrame slow, long frameNs, long usualNs, long excessNs, long gpuNs) {
        slow.reported = true;
        long number = slow.frame.number();
        long endNanos = slow.frame.host().endNanos();
        Culprit pass = slow.culprit;
        if (Math.min(pass.grownNs(), gpuNs) >= excessNs / 2) {
            return new Hitch(
                    number, endNanos, frameNs, usualNs, HitchCause.PASS, pass.label(), pass.timeNs(), List.of());
        }
        return new Hitch(number, endNanos, frameNs, usualNs, HitchCause.GPU, "", slow.frame.activeNs(), List.of());
    }

    /**
     * The slow code ran for {@code slowNs}, and had begun by the time the frame was late. So a sample from the frame's
     * first {@code slowNs} shows that code, while a later one may show the ordinary work after it.
     */
    private Hitch hitch(Frame frame, Usual usual, HitchCause cause, long causeNs, long slowNs) {
        HostTimes host = frame.host();
        long startNanos = host.endNanos() - host.wallNs();
        List<String> stack = slowNs > 0 ? stacks.between(startNanos, startNanos + slowNs) : List.of();
        long cappedNs = Math.min(causeNs, host.wallNs());
        return new Hitch(frame.number(), host.endNanos(), host.wallNs(), usual.timeNs(), cause, "", cappedNs, stack);
    }
}
