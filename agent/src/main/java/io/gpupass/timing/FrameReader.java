package io.gpupass.timing;

import io.gpupass.model.DeviceInfo;
import io.gpupass.model.DrawSample;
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
    /** The GPU's clock and the wall clock never quite agree, so a span may exceed the wall time by this and an eighth. */
    static final long CLOCK_SLACK_NS = 1_000_000_000L;

    /** A queue, and its times in the frame being read. */
    private static final class QueueTimes {
        final int queue;
        final QueueClock clock;
        boolean inFrame;
        long originTick;
        long frontierNs;
        long busyNs;

        QueueTimes(int queue, QueueClock clock) {
            this.queue = queue;
            this.clock = clock;
        }
    }

    /** A pass whose ticks have passed the checks. The objects are reused from frame to frame. */
    private static final class Candidate {
        int entry;
        long startNs;
    }

    private static final Comparator<Candidate> GPU_ORDER = Comparator.comparingLong(candidate -> candidate.startNs);

    private final DeviceInfo device;

    /** The period for all of the frame being read. */
    private double periodNs;

    private final Consumer<Loss> losses;
    private final List<QueueTimes> queues = new ArrayList<>();
    private Candidate[] candidates = new Candidate[0];
    private int count;
    private int dropped;

    /** The latest entry with good ticks in the command buffer being read, or -1. */
    private int neighbour;

    public FrameReader(DeviceInfo device, Consumer<Loss> losses) {
        this.device = device;
        this.losses = losses;
    }

    /** Returns null if the whole frame is dropped. */
    public @Nullable Frame read(RawFrame raw) {
        periodNs = device.periodNs();
        count = 0;
        dropped = raw.droppedPasses;
        neighbour = -1;
        for (int i = 0; i < queues.size(); i++) {
            queues.get(i).inFrame = false;
            queues.get(i).clock.beginFrame();
        }
        for (int entry = 0; entry < raw.size(); entry++) {
            if (!raw.isPart(entry)) {
                select(raw, entry);
            }
        }
        Frame frame = count == 0 ? null : assemble(raw);
        if (count > 0 && frame == null) {
            losses.accept(Loss.LONG_FRAME);
        }
        for (int i = 0; i < queues.size(); i++) {
            queues.get(i).clock.endFrame(raw, frame != null);
        }
        return frame;
    }

    private void select(RawFrame raw, int entry) {
        QueueTimes times = queueOf(raw, entry);
        long begin = raw.beginTick(entry);
        neighbour = raw.isInSameBuffer(entry) ? neighbour : -1;
        Loss loss = flaw(raw, entry);
        if (loss == null && neighbour >= 0 && isEarlier(raw, entry, neighbour)) {
            loss = Loss.OUT_OF_ORDER;
        }
        if (loss == null && !times.clock.accepts(raw, begin, raw.endTick(entry))) {
            loss = Loss.STALE_TICKS;
        }
        if (loss != null) {
            dropped++;
            losses.accept(loss);
            return;
        }
        neighbour = entry;
        if (!times.inFrame || Ticks.between(times.originTick, begin, times.clock.validBits) < 0) {
            times.inFrame = true;
            times.originTick = begin;
        }
        if (count == candidates.length) {
            candidates = Arrays.copyOf(candidates, 2 * count + 1);
            Arrays.setAll(candidates, i -> i < count ? candidates[i] : new Candidate());
        }
        candidates[count++].entry = entry;
    }

    /** Passes of one command buffer may overlap, but they begin in order, and each end waits for all earlier work. */
    private static boolean isEarlier(RawFrame raw, int entry, int before) {
        int bits = raw.validBits(entry);
        return Ticks.between(raw.beginTick(before), raw.beginTick(entry), bits) < 0
                || Ticks.between(raw.endTick(before), raw.endTick(entry), bits) < 0;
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
        // All of the frame ran between its first submit and its last harvest, so a longer span is a fault of the clock.
        long wallNs = raw.harvestNanos - raw.submitNanos;
        long maxSpanNs = wallNs + wallNs / 8 + CLOCK_SLACK_NS;
        Pass[] passes = new Pass[count];
        long spanNs = 0;
        long coveredNs = 0;
        long busiestNs = 0;
        for (int i = 0; i < count; i++) {
            int entry = candidates[i].entry;
            long startNs = candidates[i].startNs;
            long endNs = offsetNs(raw, entry, raw.endTick(entry));
            // Ticks so far apart that they wrap come out in the wrong order.
            if (startNs < 0 || endNs < startNs || endNs > maxSpanNs) {
                return null;
            }
            QueueTimes times = queueOf(raw, entry);
            // What may have been a wait counts as idle, so that no verdict rests on it.
            long sureStartNs = startNs + Math.round(raw.doubt(entry) * periodNs);
            long exclusiveNs = Math.max(0, endNs - Math.max(sureStartNs, times.frontierNs));
            times.frontierNs = Math.max(times.frontierNs, endNs);
            times.busyNs += exclusiveNs;
            busiestNs = Math.max(busiestNs, times.busyNs);
            coveredNs += Math.max(0, endNs - Math.max(sureStartNs, spanNs));
            spanNs = Math.max(spanNs, endNs);
            passes[i] = new Pass(
                    raw.label(entry),
                    raw.kind(entry),
                    times.queue,
                    startNs,
                    endNs - startNs,
                    exclusiveNs,
                    raw.workgroups(entry),
                    statistics(raw, entry),
                    parts(raw, entry, startNs, endNs),
                    draws(raw, entry, startNs, endNs),
                    raw.commands(entry),
                    raw.width(entry),
                    raw.height(entry));
        }
        long idleNs = spanNs - (device.calibrated() ? coveredNs : busiestNs);
        return new Frame(
                raw.number,
                spanNs,
                idleNs,
                dropped,
                List.of(passes),
                origins,
                HostTimes.of(raw),
                raw.calls.ofOneFrame());
    }

    /**
     * Each queue's times count from its own first begin. If the clocks can be compared, all count from the earliest.
     */
    private List<Frame.Origin> origins() {
        List<QueueTimes> used = new ArrayList<>(queues);
        used.removeIf(times -> !times.inFrame);
        int commonBits = Long.SIZE;
        for (QueueTimes times : used) {
            commonBits = Math.min(commonBits, times.clock.validBits);
        }
        long earliest = used.get(0).originTick;
        for (QueueTimes times : used) {
            earliest = Ticks.between(earliest, times.originTick, commonBits) < 0 ? times.originTick : earliest;
        }
        List<Frame.Origin> origins = new ArrayList<>(used.size());
        for (QueueTimes times : used) {
            if (device.calibrated()) {
                times.originTick -= Ticks.between(earliest, times.originTick, commonBits);
            }
            times.frontierNs = 0;
            times.busyNs = 0;
            origins.add(new Frame.Origin(
                    times.queue, Ticks.mask(times.originTick, times.clock.validBits), times.clock.validBits));
        }
        return List.copyOf(origins);
    }

    private List<Pass.Part> parts(RawFrame raw, int pass, long passStartNs, long passEndNs) {
        if (pass + 1 == raw.size() || !raw.isPart(pass + 1)) {
            return List.of();
        }
        List<Pass.Part> parts = new ArrayList<>();
        for (int entry = pass + 1; entry < raw.size() && raw.isPart(entry); entry++) {
            if (raw.isDraw(entry)) {
                continue;
            }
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

    /** The time of a sample whose ticks do not lie in order within the pass stays with the pass. */
    private List<DrawSample> draws(RawFrame raw, int pass, long passStartNs, long passEndNs) {
        List<DrawSample> samples = null;
        long earliestNs = passStartNs;
        for (int entry = pass + 1; entry < raw.size() && raw.isPart(entry); entry++) {
            long startNs = offsetNs(raw, pass, raw.beginTick(entry));
            long endNs = offsetNs(raw, pass, raw.endTick(entry));
            if (raw.isDraw(entry) && earliestNs <= startNs && startNs <= endNs && endNs <= passEndNs) {
                samples = samples == null ? new ArrayList<>() : samples;
                samples.add(new DrawSample(
                        raw.label(entry), startNs, endNs - startNs, raw.drawTurn(entry), raw.drawCounts(entry)));
                earliestNs = endNs;
            } else if (raw.isDraw(entry)) {
                losses.accept(Loss.BAD_SAMPLE);
            }
        }
        return samples == null ? List.of() : List.copyOf(samples);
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
        QueueTimes times = queueOf(raw, entry);
        return Math.round(Ticks.between(times.originTick, tick, times.clock.validBits) * periodNs);
    }

    private QueueTimes queueOf(RawFrame raw, int entry) {
        for (int i = 0; i < queues.size(); i++) {
            if (queues.get(i).queue == raw.queue(entry)) {
                return queues.get(i);
            }
        }
        queues.add(new QueueTimes(raw.queue(entry), new QueueClock(raw.validBits(entry), device.periodNs())));
        return queues.get(queues.size() - 1);
    }
}
