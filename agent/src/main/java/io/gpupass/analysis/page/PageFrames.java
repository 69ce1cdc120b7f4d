package io.gpupass.analysis.page;

import io.gpupass.analysis.read.RecordedDevice;
import io.gpupass.analysis.read.RecordedHitch;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.model.Calls;
import io.gpupass.model.Frame;
import io.gpupass.model.HostTimes;
import io.gpupass.model.Pass;
import io.gpupass.model.Report;
import io.gpupass.model.Statistics;
import io.gpupass.timing.hitch.HitchDetector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The frames that go into the page, packed in rows. A row is one frame. In a long run it covers several: it then has
 * the passes of the slowest, and the sums of all, so that a zoom's figures stay exact.
 *
 * <p>What counts towards which figure is decided here. The page only adds these numbers up and sorts them, for the rows
 * that its reader zooms to. frames.js names the numbers of each list, in the same order.
 */
final class PageFrames {
    /** These limits keep the page to about 20 MB. */
    private static final long MAX_PASSES = 1_250_000;

    private static final long MAX_ROWS = 100_000;
    private static final long MAX_FELT_TIMES = 1_000_000;

    /** This puts a hitch before every other frame, and still fits the 53 bits of a JavaScript number. */
    private static final long HITCH_SLOWNESS = 1L << 50;

    private static final Statistics NO_STATISTICS = new Statistics(0, 0, 0, 0, 0);

    // These are places in the list of a frame, and then in that of a pass or a part.
    private static final int NUMBER = 0;
    private static final int SLOWNESS = 1;
    private static final int NAME = 0;
    private static final int PASSES = 1;
    private static final int START = 2;
    private static final int IN_FRAME = 5;
    private static final int PART = 6;

    /** A frame in which the host waited for the hitch of an earlier one. */
    record Wait(long frame, double blockedMs) {}

    /** The number of frames that a row covers. A row ends early rather than cover two hitches. */
    final long stride;

    /** The names of passes and parts, each with its number in the lists. */
    final Map<String, Integer> names = new LinkedHashMap<>();

    /** The frame of each of these is the slowest of its row. */
    final List<RecordedHitch> hitches = new ArrayList<>();

    /** Each is listed under the frame of its hitch. */
    final Map<Long, Wait> waits = new HashMap<>();

    /** The GPU's recent hitches for which the host has not waited yet. */
    private final List<RecordedHitch> unawaited = new ArrayList<>();

    private final RecordedDevice device;
    private final PackedNumbers packed = new PackedNumbers();

    /** The frames of the row that is being filled. */
    private final List<Frame> row = new ArrayList<>();

    private boolean rowHasHitch;

    PageFrames(RecordedDevice device) {
        this.device = device;
        // Once rows cover several frames, each may also have a sum for each name.
        boolean isLong = device.passes() > MAX_PASSES || device.frames() > MAX_ROWS;
        long lists =
                device.passes() + (isLong ? device.frames() * device.texts().size() : 0);
        stride = 1 + Math.max((lists - 1) / MAX_PASSES, (device.frames() - 1) / MAX_ROWS);
    }

    void add(Frame frame) {
        RecordedHitch hitch = device.hitch(frame.number());
        if (row.size() == stride || (hitch != null && rowHasHitch)) {
            endRow();
        }
        row.add(frame);
        if (hitch != null) {
            hitches.add(hitch);
            rowHasHitch = true;
        }
        noteWait(frame, hitch);
    }

    /**
     * With frames in flight, the host waits for a slow GPU frame some frames later, and only then does the wall clock
     * show it. That is the first frame which is blocked, and late, by half of the hitch's extra time.
     */
    private void noteWait(Frame frame, @Nullable RecordedHitch own) {
        if (own != null && List.of("pass", "gpu").contains(own.cause())) {
            unawaited.add(own);
        }
        unawaited.removeIf(hitch -> frame.number() - hitch.frame() > HitchDetector.MAX_LAG_FRAMES);
        double blockedMs = Report.ms(frame.host().blockedNs());
        for (RecordedHitch hitch : unawaited) {
            double extraMs = Math.min(blockedMs, Report.ms(frame.host().wallNs()) - hitch.usualMs());
            // A frame that is a hitch itself waits for no other one.
            if ((own == null || own.equals(hitch)) && extraMs >= (hitch.frameMs() - hitch.usualMs()) / 2) {
                if (own == null) {
                    waits.put(hitch.frame(), new Wait(frame.number(), blockedMs));
                }
                unawaited.remove(hitch);
                return;
            }
        }
    }

    /** Call once the run has been played, and before {@link #names} is read. */
    String finish() {
        endRow();
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    /** A row of one frame needs neither totals nor sums, since they would repeat that frame. */
    private void endRow() {
        Frame slowest = Collections.max(row, Comparator.comparingLong(this::slowness));
        List<long[]> times = new ArrayList<>(List.of(times(slowest)));
        Map<Long, long[]> sums = new LinkedHashMap<>();
        if (row.size() > 1) {
            times.add(row.stream()
                    .map(this::times)
                    .reduce((a, b) -> sum(a, b, NUMBER, SLOWNESS))
                    .orElseThrow());
            for (Frame frame : row) {
                for (long[] pass : passes(frame)) {
                    pass[START] = 0;
                    sums.merge(
                            pass[PART] << Integer.SIZE | pass[NAME], pass, (a, b) -> sum(a, b, NAME, IN_FRAME, PART));
                }
            }
        }
        packed.add(row.get(0).number());
        packed.addBlock(times);
        packed.addBlock(passes(slowest));
        packed.addBlock(sums.values());
        packed.addBlock(row.stream()
                .filter(any -> device.frames() <= MAX_FELT_TIMES)
                .map(frame -> new long[] {device.cpu().feltNs(frame)})
                .toList());
        row.clear();
        rowHasHitch = false;
    }

    /** Adds two lists up, but takes the greater number at the given places. */
    private static long[] sum(long[] one, long[] other, int... greater) {
        long[] sum = new long[one.length];
        Arrays.setAll(sum, i -> one[i] + other[i]);
        for (int i : greater) {
            sum[i] = Math.max(one[i], other[i]);
        }
        return sum;
    }

    /** Of several frames, a row or a column of the chart shows the one for which this is greatest. */
    private long slowness(Frame frame) {
        return (device.hitch(frame.number()) != null ? HITCH_SLOWNESS : 0)
                + Math.max(device.cpu().feltNs(frame), frame.busyNs());
    }

    /** The list ends with the terms that decide the bound, in the order of {@code BoundRule.Total}. */
    private long[] times(Frame frame) {
        HostTimes host = frame.host();
        Calls calls = frame.calls();
        return new long[] {
            frame.number(),
            slowness(frame),
            1,
            device.hitch(frame.number()) != null ? 1 : 0,
            host.wallNs(),
            frame.spanNs(),
            frame.busyNs(),
            host.blockedNs(),
            frame.droppedPasses(),
            calls.frames(),
            calls.draws(),
            calls.dispatches(),
            calls.pipelines(),
            calls.textures(),
            calls.uploads(),
            calls.uploadedBytes(),
            calls.readbacks(),
            host.wallNs(),
            frame.activeNs(),
            host.blockedNs(),
            host.presentNs(),
            host.otherBlockedNs(),
            frame.droppedPasses()
        };
    }

    /**
     * Returns a list for each pass, followed by those of its parts. Percentiles are of a name's time in a frame, so the
     * first pass with a name has that time, and the number of such passes. The later ones have zeros there.
     */
    private List<long[]> passes(Frame frame) {
        List<long[]> lists = new ArrayList<>();
        Map<Long, long[]> firstOfName = new HashMap<>();
        for (Pass pass : frame.passes()) {
            long shiftNs = device.info().calibrated()
                    ? 0
                    : RecordedRun.originNanos(frame, pass.queue())
                            - frame.host().submitNanos();
            long name = name(pass.label());
            Statistics counts = Objects.requireNonNullElse(pass.statistics(), NO_STATISTICS);
            long[] list = {
                name,
                0,
                shiftNs + pass.startNs(),
                pass.durationNs(),
                pass.exclusiveNs(),
                0,
                0,
                pass.queue(),
                pass.workgroups(),
                pass.drawCount(),
                pass.dispatchCount(),
                pass.statistics() == null ? 0 : 1,
                counts.vertexInvocations(),
                counts.clipperInvocations(),
                counts.clipperPrimitives(),
                counts.fragmentInvocations(),
                counts.computeInvocations()
            };
            long[] first = firstOfName.computeIfAbsent(name, any -> list);
            first[PASSES]++;
            first[IN_FRAME] += pass.durationNs();
            lists.add(list);
            for (Pass.Part part : pass.parts()) {
                long ns = part.durationNs();
                lists.add(new long[] {name, 1, shiftNs + part.startNs(), ns, ns, ns, 1 + name(part.label()), 0});
            }
        }
        return lists;
    }

    private long name(int id) {
        return names.computeIfAbsent(device.text(id), key -> names.size());
    }
}
