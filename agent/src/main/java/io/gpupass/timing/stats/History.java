package io.gpupass.timing.stats;

import static io.gpupass.model.Report.ms;

import io.gpupass.model.Frame;
import io.gpupass.model.FrameReport;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/**
 * Keeps the last frames, each packed into one array so that the collector has little to move. One thread adds, and any
 * may read without a lock.
 */
@SuppressWarnings({"EnumOrdinal", "ArrayRecordComponent"}) // The packed form never leaves this class.
public final class History {
    static final int MAX_FRAMES = 600;

    /** This is room for all 600 frames at the default number of queries, which takes 5 MB. */
    public static final int MAX_PASSES = HeapBudget.fit(MAX_FRAMES * 256);

    private static final int WORDS = 4;
    private static final int QUEUE_SHIFT = 32;
    private static final int KIND_SHIFT = 48;
    private static final PassKind[] KINDS = PassKind.values();

    private record Kept(long number, long previous, long spanNs, long wallNs, int droppedPasses, long[] words) {}

    private final Deque<Kept> frames = new ConcurrentLinkedDeque<>();
    private long latest;
    private int words;

    /** Returns false for a frame that arrives after a later one, because pollers have moved past its number. */
    boolean add(Frame frame) {
        if (frame.number() <= latest) {
            return false;
        }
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
        frames.add(
                new Kept(frame.number(), latest, frame.spanNs(), frame.host().wallNs(), frame.droppedPasses(), packed));
        latest = frame.number();
        words += packed.length;
        while (frames.size() > MAX_FRAMES || words > MAX_PASSES * WORDS) {
            words -= frames.remove().words.length;
        }
        return true;
    }

    FrameReport last(Supplier<NameGroups> names) {
        Kept last = frames.peekLast();
        return last == null ? FrameReport.EMPTY : unpack(last, names.get());
    }

    List<FrameReport> since(long number, Supplier<NameGroups> names) {
        List<FrameReport> reports = new ArrayList<>();
        for (Kept frame : frames) {
            if (frame.number > number) {
                reports.add(unpack(frame, names.get()));
            }
        }
        return List.copyOf(reports);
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
