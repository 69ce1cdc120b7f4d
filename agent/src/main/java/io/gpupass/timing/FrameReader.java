package io.gpupass.timing;

import io.gpupass.model.CallCounter;
import io.gpupass.model.Calls;
import io.gpupass.model.DeviceInfo;
import io.gpupass.model.DrawSample;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.Ticks;
import io.gpupass.stream.RawPasses;
import io.gpupass.stream.SubmitResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns one device's ticks into frames, and leaves out those that cannot be true. */
public final class FrameReader {
    /** The GPU's clock and the wall clock never quite agree, so a span may exceed the wall time by this and an eighth. */
    private static final long CLOCK_SLACK_NS = 1_000_000_000L;

    /** A queue, and its times in the frame being read. */
    private final class QueueTimes {
        final QueueClock clock;
        long originTick;
        long frontierNs;
        long busyNs;

        QueueTimes(int validBits) {
            clock = new QueueClock(validBits, periodNs);
        }

        /** Instants are rounded, never durations, so that exclusive times sum exactly. */
        long offsetNs(long tick) {
            return Math.round(Ticks.between(originTick, tick, clock.validBits) * periodNs);
        }
    }

    /** A pass whose ticks have passed the checks. */
    private record Candidate(RawPasses raw, int entry, QueueTimes queue) {
        long startNs() {
            return queue.offsetNs(raw.beginTick(entry));
        }
    }

    private final DeviceInfo device;
    private final Consumer<Loss> losses;
    private final Map<Integer, QueueTimes> queues = new LinkedHashMap<>();

    // These are for the frame being read.
    private double periodNs;
    private int dropped;

    public FrameReader(DeviceInfo device, Consumer<Loss> losses) {
        this.device = device;
        this.losses = losses;
    }

    /** Returns null if the whole frame is dropped. */
    public @Nullable Frame read(RawFrame raw) {
        periodNs = device.periodNs();
        dropped = 0;
        queues.values().forEach(queue -> queue.clock.beginFrame());
        HostTimes host = raw.host();
        CallCounter calls = new CallCounter();
        List<Candidate> candidates = new ArrayList<>();
        for (SubmitResult submit : raw.submits()) {
            dropped += submit.droppedPasses;
            calls.add(submit.calls);
            select(submit.timed, raw.number(), host, candidates);
        }
        Frame frame = candidates.isEmpty() ? null : assemble(raw.number(), host, calls.ofOneFrame(), candidates);
        queues.values().forEach(queue -> queue.clock.endFrame(raw.number(), host, frame != null));
        return frame;
    }

    private void select(RawPasses raw, long frame, HostTimes host, List<Candidate> candidates) {
        // This is the latest pass with good ticks in the command buffer being read, or -1.
        int before = -1;
        for (int entry = 0; entry < raw.size(); entry++) {
            if (raw.isPart(entry)) {
                continue;
            }
            QueueTimes queue = queues.get(raw.queue(entry));
            if (queue == null) {
                queue = new QueueTimes(raw.validBits(entry));
                queues.put(raw.queue(entry), queue);
            }
            QueueClock clock = queue.clock;
            long begin = raw.beginTick(entry);
            long end = raw.endTick(entry);
            before = raw.isInSameBuffer(entry) ? before : -1;
            if (hasZeroTick(raw, entry)) {
                drop(Loss.ZERO_TICK);
            } else if (clock.isAfter(begin, end)) {
                drop(Loss.BACKWARD_TICKS);
            } else if (before >= 0
                    && (clock.isAfter(raw.beginTick(before), begin) || clock.isAfter(raw.endTick(before), end))) {
                // Passes of one buffer may overlap, but they begin in order, and each end waits for all earlier work.
                drop(Loss.OUT_OF_ORDER);
            } else if (!clock.accepts(frame, host, begin, end)) {
                drop(Loss.STALE_TICKS);
            } else {
                before = entry;
                candidates.add(new Candidate(raw, entry, queue));
            }
        }
    }

    private static boolean hasZeroTick(RawPasses raw, int entry) {
        int bits = raw.validBits(entry);
        return Ticks.mask(raw.beginTick(entry), bits) == 0 || Ticks.mask(raw.endTick(entry), bits) == 0;
    }

    private void drop(Loss loss) {
        dropped++;
        losses.accept(loss);
    }

    private @Nullable Frame assemble(long number, HostTimes host, Calls calls, List<Candidate> candidates) {
        List<Frame.Origin> origins = origins();
        candidates.sort(Comparator.comparingLong(Candidate::startNs));
        // All of the frame ran between its first submit and its last harvest, so a longer span is a fault of the clock.
        long wallNs = host.harvestNanos() - host.submitNanos();
        long maxSpanNs = wallNs + wallNs / 8 + CLOCK_SLACK_NS;
        List<Pass> passes = new ArrayList<>(candidates.size());
        long spanNs = 0;
        long coveredNs = 0;
        long busiestNs = 0;
        for (Candidate pass : candidates) {
            QueueTimes queue = pass.queue;
            long startNs = pass.startNs();
            long endNs = queue.offsetNs(pass.raw.endTick(pass.entry));
            // Ticks so far apart that they wrap come out in the wrong order.
            if (startNs < 0 || endNs < startNs || endNs > maxSpanNs) {
                losses.accept(Loss.LONG_FRAME);
                return null;
            }
            // What may have been a wait counts as idle, so that no verdict rests on it.
            long sureStartNs = startNs + Math.round(pass.raw.doubt(pass.entry) * periodNs);
            long exclusiveNs = Math.max(0, endNs - Math.max(sureStartNs, queue.frontierNs));
            queue.frontierNs = Math.max(queue.frontierNs, endNs);
            queue.busyNs += exclusiveNs;
            busiestNs = Math.max(busiestNs, queue.busyNs);
            coveredNs += Math.max(0, endNs - Math.max(sureStartNs, spanNs));
            spanNs = Math.max(spanNs, endNs);
            passes.add(withParts(pass, startNs, endNs, exclusiveNs, calls.wereCounted()));
        }
        long idleNs = spanNs - (device.calibrated() ? coveredNs : busiestNs);
        return new Frame(number, spanNs, idleNs, dropped, List.copyOf(passes), origins, host, calls);
    }

    /** Each queue's times count from its own first begin. If the clocks can be compared, all count from the earliest. */
    private List<Frame.Origin> origins() {
        Map<Integer, QueueTimes> used = new LinkedHashMap<>(queues);
        used.values().removeIf(queue -> !queue.clock.isInFrame());
        int bits =
                used.values().stream().mapToInt(queue -> queue.clock.validBits).reduce(Long.SIZE, Math::min);
        long earliest = used.values().stream()
                .mapToLong(queue -> queue.clock.firstTick())
                .reduce((one, other) -> Ticks.between(one, other, bits) < 0 ? other : one)
                .orElseThrow();
        List<Frame.Origin> origins = new ArrayList<>();
        used.forEach((index, queue) -> {
            long first = queue.clock.firstTick();
            queue.originTick = first - (device.calibrated() ? Ticks.between(earliest, first, bits) : 0);
            queue.frontierNs = 0;
            queue.busyNs = 0;
            origins.add(new Frame.Origin(
                    index, Ticks.mask(queue.originTick, queue.clock.validBits), queue.clock.validBits));
        });
        return origins;
    }

    /** Parts must lie within their pass, and samples must also lie in order. The time of others stays with the pass. */
    private Pass withParts(Candidate pass, long passStartNs, long passEndNs, long exclusiveNs, boolean counted) {
        RawPasses raw = pass.raw;
        List<Pass.Part> parts = new ArrayList<>();
        List<DrawSample> samples = new ArrayList<>();
        long sampledUntilNs = passStartNs;
        for (int entry = pass.entry + 1; entry < raw.size() && raw.isPart(entry); entry++) {
            long startNs = pass.queue.offsetNs(raw.beginTick(entry));
            long endNs = pass.queue.offsetNs(raw.endTick(entry));
            boolean within = passStartNs <= startNs && startNs <= endNs && endNs <= passEndNs;
            if (raw.isDraw(entry) && within && sampledUntilNs <= startNs) {
                samples.add(raw.toSample(entry, startNs, endNs));
                sampledUntilNs = endNs;
            } else if (raw.isDraw(entry)) {
                losses.accept(Loss.BAD_SAMPLE);
            } else if (within && !hasZeroTick(raw, entry)) {
                parts.add(new Pass.Part(raw.label(entry), startNs, endNs - startNs));
            } else {
                drop(Loss.BAD_PART);
            }
        }
        return raw.toPass(pass.entry, passStartNs, passEndNs, exclusiveNs, parts, samples, counted);
    }
}
