package io.gpupass.timing.draws;

import io.gpupass.model.Report;
import io.gpupass.model.draws.DrawNode;
import io.gpupass.model.draws.DrawReport;
import io.gpupass.model.draws.DrawShare;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * The passes of a report, each divided among the nodes that its samples name. Live reports and recordings share it.
 *
 * <p>The shares also stand for frames whose sweep is not over. If a pass has meanwhile become slower or faster, any of
 * its draws may be off by that difference. That amount of the pass is therefore given to none of them.
 */
public final class DrawProfile {
    /** A pass counts as unchanged while it is within this share of the time that it took when it was sampled. */
    private static final double STEADY = 0.05;

    private static final DrawNode NOT_SAMPLED = new DrawNode(-1, DrawNode.ROOT, DrawNode.Kind.TAG, "<not sampled>");

    /** The time that is charged to one node and to nothing below it. {@code atFloor} says that its samples were mostly the timestamps' floor. */
    record Slice(DrawNode node, double ms, long samples, boolean atFloor) {}

    /**
     * The time that one stack has in a frame, without that of the stacks that go on from it.
     *
     * @param nodes the methods from the outermost inwards, the tag and the pipeline; empty for the pass itself
     */
    public record Stack(String pass, List<DrawNode> nodes, long ns, long samples) {}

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

    /** Returns the stacks of every pass. A pass without draws has one stack, which is the pass itself. */
    public List<Stack> stacks() {
        List<Stack> stacks = new ArrayList<>();
        for (Report.Entry pass : report.entries()) {
            for (Slice slice : slices(pass)) {
                Deque<DrawNode> path = new ArrayDeque<>();
                for (DrawNode node = slice.node(); !node.isRoot(); node = node.parent()) {
                    path.push(node);
                }
                long ns = Math.round(slice.ms() * 1e6 / report.frames());
                if (ns > 0) {
                    stacks.add(new Stack(pass.label(), List.copyOf(path), ns, slice.samples()));
                }
            }
        }
        return stacks;
    }

    /**
     * Returns a sorted line for each stack, as {@code pass;outermost method;...;tag;pipeline NANOSECONDS}. A semicolon
     * in a name becomes a colon, so that the name stays one box.
     */
    public String collapsed() {
        Map<String, Long> lines = new TreeMap<>();
        for (Stack stack : stacks()) {
            StringBuilder line = new StringBuilder(stack.pass().replace(';', ':'));
            stack.nodes().forEach(node -> line.append(';').append(node.text().replace(';', ':')));
            lines.merge(line.toString(), stack.ns(), Long::sum);
        }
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
        return new DrawReport(report.deviceNumber(), report.frame(), report.frames(), List.copyOf(passes));
    }

    private List<Slice> slices(Report.Entry pass) {
        Map<Integer, DrawShare> shares = byPass.getOrDefault(pass.label(), Map.of());
        DrawShare whole = shares.get(DrawNode.ROOT.id());
        if (whole == null || whole.samples() == 0) {
            // Without any shares, draws are off. Otherwise this pass is newer than the last sweep.
            return List.of(new Slice(byPass.isEmpty() ? DrawNode.ROOT : NOT_SAMPLED, pass.totalMs(), 0, false));
        }
        List<DrawShare> draws =
                shares.values().stream().filter(share -> !share.isWholePass()).toList();
        if (whole.ns() <= 0) {
            return List.of(new Slice(DrawNode.ROOT, pass.totalMs(), 0, false));
        }
        Division division = new Division(whole, draws);
        double dividedMs = dividedMs(pass, whole);
        double missedMs = division.missedPart() > STEADY ? division.missedPart() * dividedMs : 0;
        double restMs = dividedMs - missedMs;
        List<Slice> slices = new ArrayList<>();
        for (DrawShare share : draws) {
            double ms = division.partOf(share) * dividedMs;
            slices.add(new Slice(nodes.apply(share.node()), ms, share.samples(), 2 * share.floorNs() > share.ns()));
            restMs -= ms;
        }
        slices.add(new Slice(DrawNode.ROOT, Math.max(0, restMs), 0, false));
        slices.add(new Slice(NOT_SAMPLED, pass.totalMs() - dividedMs + missedMs, 0, false));
        return slices;
    }

    /** Returns the part of the pass's time for which its shares can stand. */
    private double dividedMs(Report.Entry pass, DrawShare whole) {
        double sampledMs = Report.ms(whole.ns());
        double changeMs = Math.abs(pass.totalMs() - sampledMs / (double) whole.samples() * (double) pass.passes());
        if (changeMs <= STEADY * pass.totalMs()) {
            return pass.totalMs();
        }
        return Math.max(pass.totalMs() - changeMs, coversShares ? Math.min(sampledMs, pass.totalMs()) : 0);
    }
}
