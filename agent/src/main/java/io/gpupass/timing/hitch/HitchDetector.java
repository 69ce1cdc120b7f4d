package io.gpupass.timing.hitch;

import io.gpupass.model.Frame;
import io.gpupass.model.Hitch;
import io.gpupass.model.HitchCause;
import io.gpupass.model.HostTimes;
import io.gpupass.model.NameDirectory;
import io.gpupass.timing.hitch.UsualPasses.Culprit;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Finds the frames that take far longer than recent ones usually did, and their cause. docs/reference.md states the rule. */
public final class HitchDetector {
    static final int START_UP_FRAMES = 10;
    static final int FIRST_JUDGED_FRAME = 30;
    static final long MIN_EXCESS_NS = 10_000_000;

    /** With frames in flight, the host waits for a slow pass up to so many frames after it submitted it. */
    private static final int MAX_LAG_FRAMES = 16;

    private static final long MIN_GROWTH_NS = MIN_EXCESS_NS / 2;

    /** Extra GPU time that the host has not been seen to wait for yet. */
    private static final class Debt {
        final long seenAt;
        final Frame frame;
        final Culprit culprit;
        long leftNs;
        boolean reported;

        Debt(long seenAt, Frame frame, Culprit culprit, long leftNs) {
            this.seenAt = seenAt;
            this.frame = frame;
            this.culprit = culprit;
            this.leftNs = leftNs;
        }
    }

    /** How much of a frame's extra waiting was for slow passes: those already reported, and others. */
    private record Paid(
            long reportedNs, long unreportedNs, @Nullable Debt mostOwed) {}

    private final Pauses pauses;
    private final UsualPasses passes;
    private final Recent times = new Recent();
    private final Recent active = new Recent();
    private final Recent blocked = new Recent();
    private final Recent work = new Recent();
    private final Deque<Debt> debts = new ArrayDeque<>();
    private long seen;

    public HitchDetector(NameDirectory names, Pauses pauses) {
        this.pauses = pauses;
        passes = new UsualPasses(names);
    }

    @Nullable
    public Hitch judge(Frame frame) {
        seen++;
        HostTimes host = frame.host();
        long timeNs = Math.max(host.wallNs(), frame.activeNs());
        while (!debts.isEmpty() && (debts.element().leftNs == 0 || seen - debts.element().seenAt > MAX_LAG_FRAMES)) {
            debts.remove();
        }
        Hitch hitch = seen >= FIRST_JUDGED_FRAME && timeNs >= MIN_GROWTH_NS ? examine(frame, timeNs) : null;
        if (seen > START_UP_FRAMES) {
            times.add(timeNs);
            active.add(frame.activeNs());
            blocked.add(host.blockedNs());
            work.add(host.wallNs() - host.blockedNs());
            passes.add(frame);
        }
        return hitch;
    }

    private @Nullable Hitch examine(Frame frame, long timeNs) {
        long usualNs = times.median();
        long grownNs = frame.activeNs() - active.median();
        Debt own = grownNs >= MIN_GROWTH_NS ? new Debt(seen, frame, passes.grownMost(frame), grownNs) : null;
        if (own != null) {
            debts.add(own);
        }
        long extraBlockedNs = Math.max(0, frame.host().blockedNs() - blocked.median());
        Paid paid = pay(extraBlockedNs);
        // A frame can be long for the host's sake while a pass grows too: the larger of the two is the cause.
        long hostsOwnNs = frame.host().wallNs() - paid.reportedNs - paid.unreportedNs - usualNs;
        if (own != null && grownNs >= hostsOwnNs && isHitch(frame.activeNs(), usualNs)) {
            return report(own, timeNs, usualNs);
        }
        long unreportedNs = frame.host().wallNs() - paid.reportedNs;
        return isHitch(unreportedNs, usualNs)
                ? attribute(frame, usualNs, unreportedNs - usualNs, extraBlockedNs, paid)
                : null;
    }

    private boolean isHitch(long timeNs, long usualNs) {
        // If one recent frame in twenty came close to this time, it is steady noise or has become the usual time.
        return timeNs >= 2 * usualNs
                && timeNs >= usualNs + MIN_EXCESS_NS
                && times.countAtLeast(timeNs * 2 / 3) <= Math.max(2, times.size() / 20);
    }

    private Paid pay(long extraBlockedNs) {
        long reportedNs = 0;
        long unreportedNs = 0;
        long mostNs = 0;
        Debt mostOwed = null;
        for (Debt debt : debts) {
            long paidNs = Math.min(debt.leftNs, extraBlockedNs - reportedNs - unreportedNs);
            debt.leftNs -= paidNs;
            if (debt.reported) {
                reportedNs += paidNs;
            } else {
                unreportedNs += paidNs;
                mostOwed = paidNs > mostNs ? debt : mostOwed;
                mostNs = Math.max(mostNs, paidNs);
            }
        }
        return new Paid(reportedNs, unreportedNs, mostOwed);
    }

    private Hitch attribute(Frame frame, long usualNs, long excessNs, long extraBlockedNs, Paid paid) {
        HostTimes host = frame.host();
        // A pause lengthens whatever the host was doing, waits included, so it is asked first.
        long gcNs = pauses.pausedNs(host.endNanos() - host.wallNs(), host.endNanos());
        if (gcNs >= excessNs / 2) {
            return hitch(frame, usualNs, HitchCause.GC, gcNs);
        }
        long workNs = host.wallNs() - host.blockedNs();
        long unexplainedWaitNs = extraBlockedNs - paid.reportedNs - paid.unreportedNs;
        boolean presents = host.presentNs() > 0;
        long presentNs = presents ? unexplainedWaitNs : 0;
        long otherNs = workNs - work.median() - host.pipelineNs() - gcNs + (presents ? 0 : unexplainedWaitNs);
        long mostNs = Math.max(Math.max(paid.unreportedNs, host.pipelineNs()), Math.max(presentNs, otherNs));
        if (gcNs > mostNs) {
            return hitch(frame, usualNs, HitchCause.GC, gcNs);
        } else if (paid.mostOwed != null && paid.unreportedNs == mostNs) {
            return report(paid.mostOwed, host.wallNs(), usualNs);
        } else if (host.pipelineNs() > 0 && host.pipelineNs() == mostNs) {
            return hitch(frame, usualNs, HitchCause.PIPELINE, host.pipelineNs());
        } else if (presentNs > 0 && presentNs == mostNs) {
            return hitch(frame, usualNs, HitchCause.PRESENT, Math.max(host.presentNs(), presentNs));
        } else if (host.otherPipelineNs() >= excessNs / 2 && host.otherPipelineNs() <= 2 * host.wallNs()) {
            // The host stood still about as long as another thread compiled: it was waiting for that.
            return hitch(frame, usualNs, HitchCause.PIPELINE, host.otherPipelineNs());
        }
        return hitch(frame, usualNs, HitchCause.CPU, otherNs + work.median());
    }

    private static Hitch report(Debt debt, long frameNs, long usualNs) {
        debt.reported = true;
        Frame frame = debt.frame;
        return new Hitch(
                frame.number(),
                frame.host().endNanos(),
                frameNs,
                usualNs,
                HitchCause.PASS,
                debt.culprit.label(),
                debt.culprit.timeNs());
    }

    private static Hitch hitch(Frame frame, long usualNs, HitchCause cause, long causeNs) {
        long wallNs = frame.host().wallNs();
        return new Hitch(
                frame.number(), frame.host().endNanos(), wallNs, usualNs, cause, "", Math.min(causeNs, wallNs));
    }
}
