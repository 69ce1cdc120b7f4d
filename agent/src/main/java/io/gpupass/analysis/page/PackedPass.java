package io.gpupass.analysis.page;

import io.gpupass.model.Pass;
import io.gpupass.model.Statistics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes passes and their parts for the page. An instance sums the passes with one name over several frames. */
final class PackedPass {
    private static final int PART = 1;
    private static final int WORKGROUPS = 2;
    private static final int STATISTICS = 4;
    private static final int COMMANDS = 8;
    private static final int FLAG_BITS = 4;

    private final int name;
    private final Map<Integer, PackedPass> parts = new LinkedHashMap<>();
    private long passes;
    private long totalNs;
    private long exclusiveNs;
    private long workgroups;
    private long draws;
    private long dispatches;
    private @Nullable Statistics statistics;
    private long frame = -1;
    private long inFrameNs;
    private long maxInFrameNs;

    PackedPass(int name) {
        this.name = name;
    }

    /** Writes a pass and its parts. {@code names} gives the page's number for a label's id. */
    static void write(Pass pass, long shiftNs, IntUnaryOperator names, PackedNumbers out) {
        long queue = (long) pass.queue() << FLAG_BITS;
        out.add(
                names.applyAsInt(pass.label()),
                queue | flags(pass.workgroups(), pass.commands(), pass.statistics()),
                shiftNs + pass.startNs(),
                pass.durationNs(),
                pass.durationNs() - pass.exclusiveNs());
        writeCounts(pass.workgroups(), pass.drawCount(), pass.dispatchCount(), pass.statistics(), out);
        for (Pass.Part part : pass.parts()) {
            out.add(names.applyAsInt(part.label()), queue | PART, shiftNs + part.startNs(), part.durationNs(), 0);
        }
    }

    void add(long frameNumber, Pass pass, IntUnaryOperator names) {
        passes++;
        totalNs += pass.durationNs();
        exclusiveNs += pass.exclusiveNs();
        workgroups += pass.workgroups();
        draws += pass.drawCount();
        dispatches += pass.dispatchCount();
        if (pass.statistics() != null) {
            statistics = statistics == null ? pass.statistics() : statistics.plus(pass.statistics());
        }
        inFrameNs = (frame == frameNumber ? inFrameNs : 0) + pass.durationNs();
        frame = frameNumber;
        maxInFrameNs = Math.max(maxInFrameNs, inFrameNs);
        for (Pass.Part part : pass.parts()) {
            PackedPass sum = parts.computeIfAbsent(names.applyAsInt(part.label()), PackedPass::new);
            sum.passes++;
            sum.totalNs += part.durationNs();
        }
    }

    /** A sum has its number of passes in place of a queue, and its longest time in a frame in place of a start. */
    void writeSum(PackedNumbers out) {
        out.add(
                name,
                passes << FLAG_BITS | flags(workgroups, draws + dispatches, statistics),
                maxInFrameNs,
                totalNs,
                totalNs - exclusiveNs);
        writeCounts(workgroups, draws, dispatches, statistics, out);
        for (PackedPass part : parts.values()) {
            out.add(part.name, part.passes << FLAG_BITS | PART, 0, part.totalNs, 0);
        }
    }

    private static int flags(long workgroups, long commands, @Nullable Statistics statistics) {
        return (workgroups > 0 ? WORKGROUPS : 0)
                | (commands > 0 ? COMMANDS : 0)
                | (statistics != null ? STATISTICS : 0);
    }

    private static void writeCounts(
            long workgroups, long draws, long dispatches, @Nullable Statistics statistics, PackedNumbers out) {
        if (workgroups > 0) {
            out.add(workgroups);
        }
        if (draws + dispatches > 0) {
            out.add(draws, dispatches);
        }
        if (statistics != null) {
            statistics.byName().values().forEach(out::add);
        }
    }
}
