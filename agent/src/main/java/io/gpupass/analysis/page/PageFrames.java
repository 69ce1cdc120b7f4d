package io.gpupass.analysis.page;

import io.gpupass.analysis.read.FrameVisitor;
import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Calls;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The frames that go into the page, packed in rows as frames.js reads them. A row is one frame. In a long run it
 * covers several: it then has the passes of the slowest, and the sums of all, so that a zoom's figures stay exact.
 */
final class PageFrames implements FrameVisitor {
    /** These limits keep the page to about 20 MB. */
    private static final long MAX_PASSES = 1_250_000;

    private static final long MAX_ROWS = 100_000;
    private static final long MAX_WALL_TIMES = 1_000_000;

    /** This puts a hitch before every other frame, and still fits the 53 bits of a JavaScript number. */
    private static final long HITCH_SLOWNESS = 1L << 50;

    /** The number of frames that a row covers. A row ends early rather than cover two hitches. */
    final long stride;

    private final RecordedDevice device;
    private final Map<String, Integer> names = new LinkedHashMap<>();
    private final IntUnaryOperator nameOfId = this::name;
    private final Map<Long, RecordedHitch> hitches = new LinkedHashMap<>();
    private final PackedNumbers packed = new PackedNumbers();
    private final PackedNumbers block = new PackedNumbers();
    private @Nullable OpenRow row;

    /** The frames of the row that is being filled. */
    private static final class OpenRow {
        final long first;
        final long[] totals;
        final Map<Integer, PackedPass> sums = new LinkedHashMap<>();
        final PackedNumbers wallTimes = new PackedNumbers();
        Frame worst;
        long last;
        long covered;

        OpenRow(Frame frame, int times) {
            first = frame.number();
            totals = new long[times];
            worst = frame;
        }
    }

    PageFrames(RecordedDevice device) {
        this.device = device;
        long passesAndSums =
                device.passes() + (device.passes() > MAX_PASSES || device.frames() > MAX_ROWS ? maxSums(device) : 0);
        stride = 1 + Math.max((passesAndSums - 1) / MAX_PASSES, (device.frames() - 1) / MAX_ROWS);
    }

    /** Returns the number of sums there would be with one for each name in each frame. */
    private static long maxSums(RecordedDevice device) {
        return device.frames() * device.labelCount();
    }

    @Override
    public void frame(RecordedDevice source, Frame frame) {
        if (source.number() != device.number()) {
            return;
        }
        RecordedHitch hitch = device.hitch(frame.number());
        if (hitch != null) {
            hitches.put(frame.number(), hitch);
            if (row != null && hitches.containsKey(row.worst.number())) {
                endRow();
            }
        }
        if (row == null) {
            row = new OpenRow(frame, times(frame).length);
        }
        OpenRow open = row;
        open.worst = slowness(frame) > slowness(open.worst) ? frame : open.worst;
        open.last = frame.number();
        if (stride > 1) {
            addUp(frame, open);
        }
        if (++open.covered == stride) {
            endRow();
        }
    }

    /** Of several frames, a row or a column of the chart shows the one for which this is greatest. */
    private long slowness(Frame frame) {
        return (device.hitch(frame.number()) != null ? HITCH_SLOWNESS : 0)
                + Math.max(frame.host().wallNs() - device.cpu().pausedNs(frame.number()), frame.busyNs());
    }

    private void addUp(Frame frame, OpenRow open) {
        long[] times = times(frame);
        for (int i = 0; i < times.length; i++) {
            open.totals[i] += times[i];
        }
        if (device.frames() <= MAX_WALL_TIMES) {
            open.wallTimes.add(frame.host().wallNs() - device.cpu().pausedNs(frame.number()));
        }
        for (Pass pass : frame.passes()) {
            open.sums.computeIfAbsent(name(pass.label()), PackedPass::new).add(frame.number(), pass, nameOfId);
        }
    }

    private long[] times(Frame frame) {
        HostTimes host = frame.host();
        Calls calls = frame.calls();
        return new long[] {
            host.wallNs(),
            frame.spanNs(),
            frame.busyNs(),
            frame.activeNs(),
            host.blockedNs(),
            host.presentNs(),
            host.otherBlockedNs(),
            device.cpu().pausedNs(frame.number()),
            frame.droppedPasses(),
            calls.frames(),
            calls.draws(),
            calls.dispatches(),
            calls.pipelines(),
            calls.textures(),
            calls.uploads(),
            calls.uploadedBytes(),
            calls.readbacks()
        };
    }

    private void endRow() {
        OpenRow open = row;
        row = null;
        if (open == null) {
            return;
        }
        Frame frame = open.worst;
        packed.add(frame.number(), slowness(frame));
        packed.add(times(frame));
        for (Pass pass : frame.passes()) {
            long shiftNs = device.calibrated()
                    ? 0
                    : RecordedRun.originNanos(frame, pass.queue())
                            - frame.host().submitNanos();
            PackedPass.write(pass, shiftNs, nameOfId, block);
        }
        packed.addBlock(block);
        packed.add(open.covered);
        if (open.covered > 1) {
            packed.add(open.first, open.last);
            packed.add(open.totals);
            open.sums.values().forEach(sum -> sum.writeSum(block));
            packed.addBlock(block);
            packed.addBlock(open.wallTimes);
        }
    }

    private int name(int id) {
        return names.computeIfAbsent(device.text(id), key -> names.size());
    }

    /** Call once the run has been played, and before {@link #names}. */
    String finish() {
        endRow();
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    List<String> names() {
        return List.copyOf(names.keySet());
    }

    /** Returns the hitches by their frame. Each of those frames is the slowest of its row. */
    Map<Long, RecordedHitch> hitches() {
        return hitches;
    }
}
