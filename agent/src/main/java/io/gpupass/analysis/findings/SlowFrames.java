package io.gpupass.analysis.findings;

import io.gpupass.analysis.Pacing;
import io.gpupass.analysis.Summary;
import io.gpupass.analysis.read.Printed;
import io.gpupass.model.Calls;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawReport;
import io.gpupass.timing.cpu.CpuShare;
import io.gpupass.timing.draws.DrawProfile;
import io.gpupass.timing.hitch.StackSamples;
import io.gpupass.timing.stats.Bound;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** The frames that kept no pace, their part of the judged time, and what the rules for both sides ask of them. */
record SlowFrames(Summary summary, Pacing.Sums means, double partOfRun, DrawProfile draws) {
    /** A cost is a finding only if it takes this part of the frame. */
    private static final double TENTH = 0.1;

    /** A part of a cost or of the frames that is this large stands for all. */
    static final double NEARLY_ALL = 0.8;

    /** Where neither side limits alone, the GPU's work counts from this part of the frame. */
    private static final double GPU_TURN = 0.25;

    /** Samples and the clock do not differ by this part of the frame by chance. */
    private static final double SURE_PART = 0.25;

    /** Draws are too many from this number in a frame, if each is shorter than {@link #SHORT_DRAW_MS}. */
    private static final int MANY_DRAWS = 100;

    private static final double SHORT_DRAW_MS = 0.1;
    private static final double MAX_DRAWS_PER_SAMPLED = 1.2;
    private static final double SMOOTH_FRAME_MS = 1e3 / 60;

    static SlowFrames of(Summary summary) {
        Pacing pacing = summary.pacing();
        return new SlowFrames(
                summary, pacing.limited, pacing.limitedPart(), summary.device().profile(summary.report()));
    }

    boolean gpuLimits() {
        return means.bound() == Bound.GPU
                || (means.bound() == Bound.UNKNOWN && means.gpuMs() >= GPU_TURN * means.frameMs());
    }

    boolean threadLimits() {
        return means.bound() != Bound.GPU;
    }

    boolean isCostly(double ms) {
        return ms >= TENTH * means.frameMs();
    }

    List<DrawProfile.Stack> stacksWithLines() {
        return draws.stacks().stream()
                .filter(stack -> stack.path().places().stream().anyMatch(place -> !place.isEmpty()))
                .toList();
    }

    /**
     * Returns how many draws one sampled draw stands for. While the number of draws changes, a few get no stack, and
     * those are shared out.
     */
    double drawsPerSampled() {
        double ratio = drawsPerNamed();
        return ratio > 1 && ratio < MAX_DRAWS_PER_SAMPLED ? ratio : 1;
    }

    private double drawsPerNamed() {
        double named = stacksWithLines().stream()
                .mapToDouble(stack -> stack.counts().draws())
                .sum();
        Calls calls = summary.report().calls();
        return (double) (calls.draws() + calls.dispatches()) / (double) calls.frames() / named;
    }

    /**
     * The count comes from samples, so it keeps two digits. If many draws have no stack, any may belong to it. Draws
     * have stacks only for the run as a whole, so its paced frames count too.
     */
    String counted(double count, DrawReport report, DrawReport.Entry entry) {
        long rounded = BigDecimal.valueOf(count)
                .round(new MathContext(count < 10 ? 1 : 2))
                .longValue();
        boolean mixed = summary.pacing().paced.calls().frames()
                > TENTH * (double) means.calls().frames();
        return " for " + (drawsPerNamed() >= MAX_DRAWS_PER_SAMPLED ? "at least " : "")
                + Printed.count(rounded, "draw", "draws") + report.describeEach(entry)
                + (mixed ? " (a mean of the whole run)" : "");
    }

    /** Ends a sentence with the draws of a mean frame, and adds what to try. */
    String describe(DrawCounts counts) {
        String api = summary.report().api();
        DrawReport.Entry entry = DrawReport.Entry.of("", 0, 0, counts);
        return counted(drawsPerSampled() * counts.draws(), new DrawReport(0, 0, 1, List.of(), api), entry) + ". "
                + Advice.ofDraws(entry, api);
    }

    /**
     * Returns how long the render thread waits for a threaded driver, or zero if that may be chance. Its samples show
     * such a wait as one for the GPU or the display, but it is not among the blocked time.
     */
    double driverThreadMs() {
        List<CpuShare> shares = summary.device().cpu().inStretches(means.stretches::contains);
        if (means.bound() != Bound.CPU
                || summary.report().api().equals(DeviceInfo.DEFAULT_API)
                || !ThreadCosts.areEnough(shares)) {
            return 0;
        }
        List<CpuShare> waiting =
                shares.stream().filter(share -> share.activity().isGpuWait()).toList();
        double ms = means.frameMs() * (double) StackSamples.weight(waiting) / (double) StackSamples.weight(shares)
                - means.blockedMs();
        return ms >= SURE_PART * means.frameMs() ? ms : 0;
    }

    static boolean areTooMany(double draws, double ms) {
        return draws >= MANY_DRAWS && ms < SHORT_DRAW_MS * draws;
    }

    /** Returns a {@link Finding#cost}. Players hardly feel a cost in frames that are fast anyway, so it weighs less. */
    double cost(double ms) {
        double felt = Math.pow(Math.min(1, means.frameMs() / SMOOTH_FRAME_MS), 2);
        return felt * partOfRun() * ms / means.frameMs();
    }

    /** Returns a sentence such as {@code Java limits the frame: the GPU works 0.7 of 9.6 ms.} */
    String limit() {
        String side = switch (means.bound()) {
            case GPU -> "The GPU limits the frame";
            case CPU -> (driverThreadMs() > means.frameMs() / 2 ? "The driver" : "Java") + " limits the frame";
            default -> "Neither side alone limits the frame";
        };
        return side + inPart(partOfRun)
                + (means.bound() == Bound.GPU ? ": it" : ": the GPU") + " works " + Printed.decimal(means.gpuMs(), 1)
                + " of " + ms(means.frameMs()) + ".";
    }

    /** Returns words such as {@code in 40% of the run}, after a space, or nothing for nearly all of the run. */
    static String inPart(double part) {
        long percent = Math.round(100 * part);
        return percent < 95 ? " in " + percent + "% of the run" : "";
    }

    static String ms(double ms) {
        return Printed.decimal(ms, 1) + " ms";
    }
}
