package io.gpupass.timing.ticks;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.RawFrame;
import io.gpupass.model.Statistics;
import io.gpupass.model.Ticks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns one device's ticks into frames, and leaves out those that cannot be true. */
public final class FrameReader {
    static final long MAX_SPAN_NS = 10_000_000_000L;

    /** A queue, and its share of the frame being read. */
    private static final class Lane {
        final int queue;
        final QueueClock clock;
        boolean inFrame;
        long originTick;
        long frontierNs;
        long busyNs;

        Lane(int queue, QueueClock clock) {
            this.queue = queue;
            this.clock = clock;
        }
    }

    /** A pass with good ticks. Reused from frame to frame. */
    private static final class Candidate {
        int entry;
        long startNs;
    }

    private static final Comparator<Candidate> GPU_ORDER = Comparator.comparingLong(candidate -> candidate.startNs);

    private final DeviceInfo device;
    private final Consumer<Loss> losses;
    private final List<Lane> lanes = new ArrayList<>();
    private Candidate[] candidates = new Candidate[0];
    private int count;
    private int dropped;

    public FrameReader(DeviceInfo device, Consumer<Loss> losses) {
        this.device = device;
        this.losses = losses;
    }

    /** Null when the whole frame is dropped. */
    @Nullable
    public Frame read(RawFrame raw) {
        count = 0;
        dropped = raw.droppedPasses;
        for (int entry = 0; entry < raw.size(); entry++) {
            if (!raw.isPart(entry)) {
                select(raw, entry);
            }
        }
        Frame frame = count == 0 ? null : assemble(raw);
        if (count > 0 && frame == null) {
            losses.accept(Loss.LONG_FRAME);
        }
        for (Lane lane : lanes) {
            lane.clock.endFrame(raw, frame != null);
            lane.inFrame = false;
        }
        return frame;
    }

    private void select(RawFrame raw, int entry) {
        Lane lane = lane(raw, entry);
        long begin = raw.beginTick(entry);
        Loss loss = flaw(raw, entry);
        if (loss == null && !lane.clock.accepts(raw, begin, raw.endTick(entry))) {
            loss = Loss.STALE_TICKS;
        }
        if (loss != null) {
            dropped++;
            losses.accept(loss);
            return;
        }
        if (!lane.inFrame || Ticks.between(lane.originTick, begin, lane.clock.validBits) < 0) {
            lane.inFrame = true;
            lane.originTick = begin;
        }
        if (count == candidates.length) {
            candidates = Arrays.copyOf(candidates, 2 * count + 1);
            Arrays.setAll(candidates, i -> i < count ? candidates[i] : new Candidate());
        }
        candidates[count++].entry = entry;
    }

    private static @Nullable Loss flaw(RawFrame raw, int entry) {
        int bits = raw.validBits(entry);
        if (Ticks.mask(raw.beginTick(entry), bits) == 0 || Ticks.mask(raw.endTick(entry), bits) == 0) {
            return Loss.ZERO_TICK;
        }
        return Ticks.between(raw.beginTick(entry), raw.endTick(entry), bits) < 0 ? Loss.BACKWARD_TICKS : null;
    }

    private @Nullable Frame assemble(RawFrame raw) {
        List<Frame.Origin> origins = origins();
        for (int i = 0; i < count; i++) {
            candidates[i].startNs = offsetNs(raw, candidates[i].entry, raw.beginTick(candidates[i].entry));
        }
        Arrays.sort(candidates, 0, count, GPU_ORDER);
        Pass[] passes = new Pass[count];
        long spanNs = 0;
        long coveredNs = 0;
        long busiestNs = 0;
        for (int i = 0; i < count; i++) {
            int entry = candidates[i].entry;
            long startNs = candidates[i].startNs;
            long endNs = offsetNs(raw, entry, raw.endTick(entry));
            // Ticks so far apart that they wrap come out in the wrong order.
            if (startNs < 0 || endNs < startNs || endNs >= MAX_SPAN_NS) {
                return null;
            }
            Lane lane = lane(raw, entry);
            long exclusiveNs = Math.max(0, endNs - Math.max(startNs, lane.frontierNs));
            lane.frontierNs = Math.max(lane.frontierNs, endNs);
            lane.busyNs += exclusiveNs;
            busiestNs = Math.max(busiestNs, lane.busyNs);
            coveredNs += Math.max(0, endNs - Math.max(startNs, spanNs));
            spanNs = Math.max(spanNs, endNs);
            passes[i] = new Pass(
                    raw.label(entry),
                    raw.kind(entry),
                    lane.queue,
                    startNs,
                    endNs - startNs,
                    exclusiveNs,
                    raw.workgroups(entry),
                    statistics(raw, entry),
                    parts(raw, entry, startNs, endNs));
        }
        long idleNs = spanNs - (device.calibrated() ? coveredNs : busiestNs);
        return new Frame(raw.number, spanNs, idleNs, dropped, List.of(passes), origins, HostTimes.of(raw));
    }

    /** Each queue counts from its own first begin; where clocks compare, all count from the earliest of those. */
    private List<Frame.Origin> origins() {
        List<Lane> used = new ArrayList<>(lanes);
        used.removeIf(lane -> !lane.inFrame);
        int commonBits = Long.SIZE;
        for (Lane lane : used) {
            commonBits = Math.min(commonBits, lane.clock.validBits);
        }
        long earliest = used.get(0).originTick;
        for (Lane lane : used) {
            earliest = Ticks.between(earliest, lane.originTick, commonBits) < 0 ? lane.originTick : earliest;
        }
        List<Frame.Origin> origins = new ArrayList<>(used.size());
        for (Lane lane : used) {
            if (device.calibrated()) {
                lane.originTick -= Ticks.between(earliest, lane.originTick, commonBits);
            }
            lane.frontierNs = 0;
            lane.busyNs = 0;
            origins.add(new Frame.Origin(
                    lane.queue, Ticks.mask(lane.originTick, lane.clock.validBits), lane.clock.validBits));
        }
        return List.copyOf(origins);
    }

    private List<Pass.Part> parts(RawFrame raw, int pass, long passStartNs, long passEndNs) {
        if (pass + 1 == raw.size() || !raw.isPart(pass + 1)) {
            return List.of();
        }
        List<Pass.Part> parts = new ArrayList<>();
        for (int entry = pass + 1; entry < raw.size() && raw.isPart(entry); entry++) {
            long startNs = offsetNs(raw, pass, raw.beginTick(entry));
            long endNs = offsetNs(raw, pass, raw.endTick(entry));
            if (flaw(raw, entry) == null && passStartNs <= startNs && startNs <= endNs && endNs <= passEndNs) {
                parts.add(new Pass.Part(raw.label(entry), startNs, endNs - startNs));
            } else {
                dropped++;
                losses.accept(Loss.BAD_PART);
            }
        }
        return List.copyOf(parts);
    }

    private static @Nullable Statistics statistics(RawFrame raw, int entry) {
        return raw.hasStatistics(entry)
                ? new Statistics(
                        raw.statistic(entry, 0),
                        raw.statistic(entry, 1),
                        raw.statistic(entry, 2),
                        raw.statistic(entry, 3),
                        raw.statistic(entry, 4))
                : null;
    }

    /** Instants are rounded, never durations, so that exclusive times sum exactly. */
    private long offsetNs(RawFrame raw, int entry, long tick) {
        Lane lane = lane(raw, entry);
        return Math.round(Ticks.between(lane.originTick, tick, lane.clock.validBits) * device.periodNs());
    }

    private Lane lane(RawFrame raw, int entry) {
        for (int i = 0; i < lanes.size(); i++) {
            if (lanes.get(i).queue == raw.queue(entry)) {
                return lanes.get(i);
            }
        }
        lanes.add(new Lane(raw.queue(entry), new QueueClock(raw.validBits(entry), device.periodNs())));
        return lanes.get(lanes.size() - 1);
    }
}
