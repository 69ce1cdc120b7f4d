package io.gpupass.analysis.findings;

import static io.gpupass.analysis.findings.SlowFrames.ms;

import io.gpupass.analysis.Pacing;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedCpu;
import io.gpupass.analysis.read.RecordedMemory;
import io.gpupass.model.CpuReport;
import io.gpupass.timing.cpu.Activity;
import io.gpupass.timing.cpu.CpuProfile;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.hitch.StackSamples;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What is wrong with one device's run.
 *
 * @param found the costliest first; empty if nothing is wrong
 * @param notes sentences that follow them: how much room is left, and what was not measured
 */
public record Findings(List<Finding> found, List<String> notes) {
    static final int MOST = 5;
    private static final int MAX_CALLERS = 3;

    private static final Comparator<Finding> COSTLIEST_FIRST = Comparator.comparingDouble(finding -> -finding.cost());

    /** Costs are looked for if the frames that keep no pace take this part of the run. */
    private static final double MIN_SLOW_PART = 0.2;

    /** A program that waits for input for this part of its time has no pace to speak of. */
    private static final double MIN_PAUSED_PART = 0.1;

    /** A render thread that waits for less of its time is not seen to be paced by anything. */
    private static final double MIN_WAITING_PART = 0.05;

    /** It needs nothing but the summary, so the recording is not read again. */
    public static Findings of(Summary summary) {
        SlowFrames slow = SlowFrames.of(summary);
        List<Finding> found = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        if (slow.partOfRun() >= MIN_SLOW_PART) {
            addCosts(slow, found, notes);
        } else if (!summary.pacing().paced.stretches.isEmpty()) {
            notes.add(room(slow));
        }
        found.addAll(new Stutters(summary).find());
        found.addAll(Leaks.of(summary.device().run().memory().stacks()));
        if (found.isEmpty()) {
            notes.add(0, "No findings.");
        }
        notes.addAll(notMeasured(slow));
        return new Findings(found.stream().sorted(COSTLIEST_FIRST).limit(MOST).toList(), notes);
    }

    /** A line that is costly on both sides is one finding. The first one says which side limits the frame. */
    private static void addCosts(SlowFrames slow, List<Finding> found, List<String> notes) {
        ThreadCosts thread = new ThreadCosts(slow);
        List<Finding> costs = new ArrayList<>(thread.find());
        if (slow.gpuLimits()) {
            costs.addAll(new GpuCosts(slow).find());
        }
        DriverCosts.find(slow).ifPresent(costs::add);
        costs.sort(COSTLIEST_FIRST);
        for (Finding cost : costs) {
            if (found.stream().noneMatch(cost::repeats)) {
                found.add(found.isEmpty() ? cost.after(slow.limit()) : cost);
            }
        }
        if (slow.threadLimits() && !thread.hasSamples()) {
            boolean wasOn =
                    !slow.summary().device().cpu().inStretches(any -> true).isEmpty();
            notes.add((found.isEmpty() ? slow.limit() + " " : "") + "The render thread's code was not measured: "
                    + (wasOn ? "the run is too short." : "record with cpu=on."));
        } else if (found.isEmpty()) {
            notes.add(slow.limit() + " No pass and no method takes a tenth of it.");
        }
    }

    private static String room(SlowFrames slow) {
        Pacing.Sums paced = slow.summary().pacing().paced;
        if (paced.pausedMs() >= MIN_PAUSED_PART * paced.frameMs()) {
            return "The program waits for input for " + Math.round(100 * paced.pausedMs() / paced.frameMs())
                    + "% of the time. Apart from that a frame takes "
                    + ms(paced.frameMs() - paced.pausedMs())
                    + ", and the GPU works " + ms(paced.gpuMs()) + ".";
        }
        List<CpuShare> shares = slow.summary().device().cpu().inStretches(paced.stretches::contains);
        String thread = "";
        if (ThreadCosts.areEnough(shares)) {
            List<CpuShare> waiting = shares.stream()
                    .filter(share -> share.activity().part() == Activity.Part.WAITING)
                    .toList();
            double sampledMs =
                    paced.frameMs() * (double) StackSamples.weight(waiting) / (double) StackSamples.weight(shares);
            // OpenGL may wait for the display in a call whose samples look like work.
            double waitMs = Math.max(sampledMs, paced.blockedMs());
            thread = waitMs < MIN_WAITING_PART * paced.frameMs()
                    ? withoutWait(shares, paced.frameMs())
                    : ", and the render thread waits for " + ms(waitMs);
        }
        return "The program keeps a pace of " + Printed.decimal(1e3 / paced.frameMs(), 0) + " frames a second"
                + SlowFrames.inPart(1 - slow.partOfRun()) + ". Of each "
                + ms(paced.frameMs())
                + " the GPU has room for " + ms(Math.max(0, paced.frameMs() - paced.gpuMs())) + " more"
                + thread + ".";
    }

    /** Slow code may happen to run at a display's rate, and looks just like a limiter that spins. So it is named. */
    private static String withoutWait(List<CpuShare> shares, double frameMs) {
        double msPerNs = frameMs / (double) StackSamples.weight(shares);
        CpuReport.Entry most = CpuProfile.entries(shares, msPerNs).get(0);
        return ". The render thread hardly waits, so unless a limiter spins, that rate is chance: "
                + most.stack().stream().findFirst().map(RecordedCpu::site).orElse(most.label()) + " takes "
                + ms(most.totalMs());
    }

    private static List<String> notMeasured(SlowFrames slow) {
        Summary summary = slow.summary();
        RecordedMemory memory = summary.device().run().memory();
        List<String> missing = new ArrayList<>();
        if (slow.partOfRun() >= MIN_SLOW_PART
                && slow.gpuLimits()
                && slow.draws().samples() == 0) {
            missing.add("the draws inside passes, which need draws=on and a longer run");
        }
        if (!memory.wasTracked()) {
            missing.add("leaks, which need memory=on");
        } else if (memory.lastFrame() < Leaks.MIN_FRAMES) {
            missing.add("leaks, which need " + Leaks.MIN_FRAMES + " frames");
        }
        if (summary.report().droppedFrames() + summary.report().droppedPasses() > 0) {
            missing.add("the frames and passes that were dropped");
        }
        return missing.isEmpty() ? List.of() : List.of("Not measured: " + String.join("; ", missing) + ".");
    }

    /** Returns the numbered findings, each with the callers of its site, and then the notes, as plain text. */
    public List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < found.size(); i++) {
            lines.add((i + 1) + ". " + found.get(i).text());
            List<String> callers =
                    found.get(i).stack().stream().skip(1).limit(MAX_CALLERS).toList();
            if (!callers.isEmpty()) {
                lines.add("   Called from " + String.join(" < ", callers));
            }
        }
        lines.addAll(notes);
        return lines;
    }
}
