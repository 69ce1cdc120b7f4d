package io.gpupass.timing.draws;

import io.gpupass.model.DrawCounts;
import io.gpupass.model.DrawNode;
import io.gpupass.model.DrawReport;
import io.gpupass.model.DrawShare;
import io.gpupass.model.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * The passes of a report, each divided among the nodes that its samples name. Live reports and recordings share it.
 *
 * <p>The draws get the weighted means of their samples, capped at the pass. The pass's own time comes next, and the
 * samples that are only upper bounds share what is left. A rest that nothing explains is {@code <not sampled>}.
 */
public final class DrawProfile {
    /** A difference of up to this fraction of a pass is taken for noise. */
    private static final double NOISE = 0.05;

    private static final DrawNode NOT_SAMPLED = new DrawNode(-1, DrawNode.ROOT, DrawNode.Kind.TAG, "<not sampled>");

    /** The time and the draws that are charged to one node and to nothing below it. */
    public record Slice(DrawNode node, DrawPath path, double ms, long samples, DrawCounts counts) {
        Slice(DrawNode node, double ms, long samples, DrawCounts counts) {
            this(node, DrawPath.of(node), ms, samples, counts);
        }
    }

    /** The time and the draws that one stack has in a frame, without those of the stacks that go on from it. */
    public record Stack(String pass, DrawPath path, long ns, DrawCounts counts) {}

    private final Report report;
    private final boolean coversShares;
    private final IntFunction<DrawNode> nodes;
    private final Map<String, Map<Integer, DrawShare>> byPass = new HashMap<>();

    /**
     * @param coversShares true if the report has all frames of the shares, as totals do and a window need not
     * @param names gives the text of a share's label, as it stands in the report
     */
    public DrawProfile(
            Report report,
            boolean coversShares,
            List<DrawShare> shares,
            IntFunction<String> names,
            IntFunction<DrawNode> nodes) {
        this.report = report;
        this.coversShares = coversShares;
        this.nodes = nodes;
        for (DrawShare share : shares) {
            byPass.computeIfAbsent(names.apply(share.label()), name -> new TreeMap<>())
                    .merge(share.node(), share, DrawShare::plus);
        }
    }

    /** Returns the number of samples that the profile rests on. It is zero for a run without {@code draws=on}. */
    public long samples() {
        return byPass.values().stream()
                .flatMap(shares -> shares.values().stream())
                .filter(share -> !share.isWholePass())
                .mapToLong(DrawShare::samples)
                .sum();
    }

    /** Returns the stacks that have time or draws. A pass without draws has one stack, which is the pass itself. */
    public List<Stack> stacks() {
        List<Stack> stacks = new ArrayList<>();
        for (Report.Entry pass : report.entries()) {
            for (Slice slice : slices(pass)) {
                long ns = Math.round(slice.ms * 1e6 / report.frames());
                stacks.add(new Stack(pass.label(), slice.path, ns, slice.counts.times(1.0 / report.frames())));
            }
        }
        return stacks.stream()
                .filter(stack -> stack.ns > 0 || stack.counts.draws() > 0)
                .toList();
    }

    /**
     * Returns a sorted line for each stack, as {@code pass;outermost method;...;tag;pipeline NANOSECONDS}. A semicolon
     * in a name becomes a colon, so that the name stays one box.
     */
    public String collapsed() {
        Map<String, Long> lines = new TreeMap<>();
        for (Stack stack : stacks()) {
            StringBuilder line = new StringBuilder(stack.pass().replace(';', ':'));
            stack.path.forEachBox(false, (box, kind) -> line.append(';').append(box.replace(';', ':')));
            lines.merge(line.toString(), stack.ns(), Long::sum);
        }
        lines.values().removeIf(ns -> ns == 0);
        StringBuilder text = new StringBuilder();
        lines.forEach((line, ns) -> text.append(line).append(' ').append(ns).append('\n'));
        return text.toString();
    }

    public DrawReport report() {
        List<DrawReport.SampledPass> passes = new ArrayList<>();
        for (Report.Entry pass : report.entries()) {
            List<Slice> slices = slices(pass);
            long samples = slices.stream().mapToLong(Slice::samples).sum();
            if (samples > 0) {
                passes.add(new DrawReport.SampledPass(pass.label(), pass.totalMs(), samples, DrawEntries.of(slices)));
            }
        }
        return new DrawReport(
                report.deviceNumber(), report.frame(), report.frames(), List.copyOf(passes), report.api());
    }

    /** Returns what makes up each of a pass's entries in {@link #report}, by the entry's label. */
    public Map<String, List<Slice>> slicesByEntry(Report.Entry pass) {
        return DrawEntries.slicesByName(slices(pass));
    }

    private List<Slice> slices(Report.Entry pass) {
        Map<Integer, DrawShare> shares = byPass.getOrDefault(pass.label(), Map.of());
        DrawShare whole = shares.get(DrawNode.ROOT.id());
        if (whole == null || whole.samples() == 0 || whole.ns() <= 0) {
            // Without any shares, draws are off. Otherwise this pass is newer than the last sweep.
            return List.of(
                    new Slice(byPass.isEmpty() ? DrawNode.ROOT : NOT_SAMPLED, pass.totalMs(), 0, DrawCounts.NONE));
        }
        List<DrawShare> draws =
                shares.values().stream().filter(share -> !share.isWholePass()).toList();
        double sureNs = draws.stream().mapToDouble(DrawShare::sureNs).sum();
        double stallNs = draws.stream().mapToDouble(DrawShare::stallNs).sum();
        double floorNs = draws.stream().mapToDouble(DrawShare::floorNs).sum();
        double leftNs = (double) (whole.ns() - whole.floorNs()) - sureNs;
        double sure = fitting(sureNs, (double) whole.ns());
        double stall = fitting(stallNs, leftNs);
        double floor = fitting(floorNs, leftNs - Math.max(stallNs, (double) whole.stallNs()));
        double unexplainedNs = leftNs - stall * stallNs - floor * floorNs;

        double sampledMs = sampledMs(pass, whole);
        double msPerNs = sampledMs / (double) whole.ns();
        double unexplainedMs = unexplainedNs > NOISE * (double) whole.ns() ? unexplainedNs * msPerNs : 0;
        double ownMs = sampledMs - unexplainedMs;
        double runsPerSampledRun = (double) pass.passes() / (double) whole.samples();
        List<Slice> slices = new ArrayList<>();
        for (DrawShare share : draws) {
            double ms = msPerNs * (sure * share.sureNs() + stall * share.stallNs() + floor * share.floorNs());
            slices.add(new Slice(
                    nodes.apply(share.node()),
                    ms,
                    share.samples(),
                    share.counts().times(runsPerSampledRun)));
            ownMs -= ms;
        }
        slices.add(
                new Slice(DrawNode.ROOT, Math.max(0, ownMs), 0, whole.counts().times(runsPerSampledRun)));
        slices.add(new Slice(NOT_SAMPLED, pass.totalMs() - sampledMs + unexplainedMs, 0, DrawCounts.NONE));
        return slices;
    }

    /** Returns the fraction of the time that fits into the room. */
    private static double fitting(double ns, double roomNs) {
        return ns <= 0 ? 0 : Math.min(1, Math.max(0, roomNs) / ns);
    }

    /**
     * Returns the part of the pass's time that its shares can stand for. A report also covers frames whose sweep is not
     * over. If the pass has meanwhile become slower or faster, any draw may be off by that difference, so none gets it.
     */
    private double sampledMs(Report.Entry pass, DrawShare whole) {
        double sweptMs = Report.ms(whole.ns());
        double changeMs = Math.abs(pass.totalMs() - sweptMs / (double) whole.samples() * (double) pass.passes());
        if (changeMs <= NOISE * pass.totalMs()) {
            return pass.totalMs();
        }
        return Math.max(pass.totalMs() - changeMs, coversShares ? Math.min(sweptMs, pass.totalMs()) : 0);
    }
}
