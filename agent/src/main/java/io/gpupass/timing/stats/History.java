package io.gpupass.timing.stats;

import static io.gpupass.model.Report.ms;

import io.gpupass.model.Frame;
import io.gpupass.model.FrameReport;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Smoothed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The last frames, each packed into one array so that the collector has little to move. It is immutable. */
@SuppressWarnings({"EnumOrdinal", "ArrayRecordComponent"}) // The packed form never leaves this class.
public final class History {
    static final History EMPTY = new History(List.of(), -1);
    static final int MAX_FRAMES = 600;

    /** This is room for all 600 frames at the default number of queries, which takes 5 MB. */
    public static final int MAX_PASSES = HeapBudget.fit(MAX_FRAMES * 256);

    private static final int WORDS = 4;
    private static final int QUEUE_SHIFT = 32;
    private static final int KIND_SHIFT = 48;
    private static final PassKind[] KINDS = PassKind.values();

    private record Kept(long number, long previous, long spanNs, long wallNs, int droppedPasses, long[] words) {}

    private final List<Kept> frames;
    private final double smoothedSpanNs;

    private History(List<Kept> frames, double smoothedSpanNs) {
        this.frames = frames;
        this.smoothedSpanNs = smoothedSpanNs;
    }

    /** Leaves out a frame that arrives after a later one, because pollers have moved past its number. */
    History plus(List<Tally.Addend> addends) {
        List<Kept> all = new ArrayList<>(frames);
        double spanNs = smoothedSpanNs;
        for (Tally.Addend addend : addends) {
            Frame frame = addend.frame();
            long previous = all.isEmpty() ? 0 : all.get(all.size() - 1).number;
            if (frame != null && frame.number() > previous) {
                all.add(pack(frame, previous));
                spanNs = NameTally.smooth(spanNs, frame.spanNs());
            }
        }
        int words = all.stream().mapToInt(frame -> frame.words.length).sum();
        while (all.size() > MAX_FRAMES || words > MAX_PASSES * WORDS) {
            words -= all.remove(0).words.length;
        }
        return new History(all, spanNs);
    }

    private static Kept pack(Frame frame, long previous) {
        long[] packed = new long[frame.passes().size() * WORDS];
        for (int at = 0; at < packed.length; at += WORDS) {
            Pass pass = frame.passes().get(at / WORDS);
            packed[at] = pass.label()
                    | (long) pass.queue() << QUEUE_SHIFT
                    | (long) pass.kind().ordinal() << KIND_SHIFT;
            packed[at + 1] = pass.startNs();
            packed[at + 2] = pass.durationNs();
            packed[at + 3] = pass.exclusiveNs();
        }
        return new Kept(frame.number(), previous, frame.spanNs(), frame.host().wallNs(), frame.droppedPasses(), packed);
    }

    FrameReport last(NameGroups names) {
        return frames.isEmpty() ? FrameReport.EMPTY : unpack(frames.get(frames.size() - 1), names);
    }

    List<FrameReport> since(long number, NameGroups names) {
        return frames.stream()
                .filter(frame -> frame.number > number)
                .map(frame -> unpack(frame, names))
                .toList();
    }

    /** Lists each text of the last frame once, in GPU order, with its smoothed time in the tally. */
    Smoothed smoothed(Tally tally, NameGroups names) {
        if (frames.isEmpty()) {
            return Smoothed.EMPTY;
        }
        Kept last = frames.get(frames.size() - 1);
        Map<Integer, Smoothed.Entry> byGroup = new LinkedHashMap<>();
        for (int at = 0; at < last.words.length; at += WORDS) {
            int group = names.group((int) last.words[at]);
            double ns = tally.smoothedNs(group, names, (double) last.words[at + 2]);
            byGroup.putIfAbsent(group, new Smoothed.Entry(names.info(group).text(), ms(ns)));
        }
        return new Smoothed(last.number, ms(smoothedSpanNs), List.copyOf(byGroup.values()));
    }

    private static FrameReport unpack(Kept frame, NameGroups names) {
        long[] packed = frame.words;
        List<FrameReport.Run> runs = new ArrayList<>();
        long busyNs = 0;
        for (int at = 0; at < packed.length; at += WORDS) {
            runs.add(new FrameReport.Run(
                    names.info((int) packed[at]).text(),
                    KINDS[(int) (packed[at] >>> KIND_SHIFT)].text(),
                    (int) (packed[at] >>> QUEUE_SHIFT) & 0xFFFF,
                    ms(packed[at + 1]),
                    ms(packed[at + 2]),
                    ms(packed[at + 3])));
            busyNs += packed[at + 3];
        }
        return new FrameReport(
                frame.number,
                frame.previous,
                ms(frame.spanNs),
                ms(busyNs),
                ms(frame.wallNs),
                frame.droppedPasses,
                List.copyOf(runs));
    }
}
