package io.gpupass.timing.stats;

import static io.gpupass.model.Report.ms;

import io.gpupass.model.Frame;
import io.gpupass.model.FrameReport;
import io.gpupass.model.HeapBudget;
import io.gpupass.model.Pass;
import io.gpupass.model.PassKind;
import io.gpupass.model.Smoothed;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The last frames, each packed into one array so that the collector has little to move. The timing thread adds to it,
 * and any thread may read without a lock.
 */
@SuppressWarnings({"EnumOrdinal", "ArrayRecordComponent"}) // The packed form never leaves this class.
public final class History {
    private static final int MAX_FRAMES = 600;

    /** This is room for all 600 frames at the default number of queries, which takes 5 MB. */
    public static final int MAX_PASSES = HeapBudget.fit(MAX_FRAMES * 256);

    private static final int WORDS = 4;
    private static final int QUEUE_SHIFT = 32;
    private static final int KIND_SHIFT = 48;
    private static final PassKind[] KINDS = PassKind.values();

    private record Kept(
            long number,
            long previous,
            long spanNs,
            double smoothedSpanNs,
            long wallNs,
            int droppedPasses,
            long[] words) {}

    private final Deque<Kept> frames = new ConcurrentLinkedDeque<>();

    /** It gives the names as they are once a frame has been taken from here, and so has all of that frame's. */
    private final Supplier<NameGroups> names;

    private int keptFrames;
    private int keptWords;

    History(Supplier<NameGroups> names) {
        this.names = names;
    }

    /** Leaves out a frame that arrives after a later one, because pollers have moved past its number. */
    void add(@Nullable Frame frame) {
        Kept last = frames.peekLast();
        long previous = last == null ? 0 : last.number;
        if (frame == null || frame.number() <= previous) {
            return;
        }
        long[] words = new long[frame.passes().size() * WORDS];
        for (int at = 0; at < words.length; at += WORDS) {
            Pass pass = frame.passes().get(at / WORDS);
            long kind = pass.kind().ordinal();
            words[at] = pass.label() | (long) pass.queue() << QUEUE_SHIFT | kind << KIND_SHIFT;
            words[at + 1] = pass.startNs();
            words[at + 2] = pass.durationNs();
            words[at + 3] = pass.exclusiveNs();
        }
        while (keptFrames == MAX_FRAMES || (keptFrames > 0 && keptWords + words.length > MAX_PASSES * WORDS)) {
            keptWords -= frames.removeFirst().words.length;
            keptFrames--;
        }
        double smoothedNs = NameTally.smooth(last == null ? -1 : last.smoothedSpanNs, frame.spanNs());
        frames.add(new Kept(
                frame.number(),
                previous,
                frame.spanNs(),
                smoothedNs,
                frame.host().wallNs(),
                frame.droppedPasses(),
                words));
        keptWords += words.length;
        keptFrames++;
    }

    public FrameReport last() {
        Kept last = frames.peekLast();
        return last == null ? FrameReport.EMPTY : unpack(last);
    }

    public List<FrameReport> since(long number) {
        return frames.stream()
                .filter(frame -> frame.number > number)
                .map(this::unpack)
                .toList();
    }

    /** Lists each text of the last frame once, in GPU order, with its smoothed time in the tally. */
    Smoothed smoothed(Tally tally) {
        Kept last = frames.peekLast();
        if (last == null) {
            return Smoothed.EMPTY;
        }
        Map<String, Smoothed.Entry> byText = new LinkedHashMap<>();
        for (int at = 0; at < last.words.length; at += WORDS) {
            String text = names.get().info((int) last.words[at]).text();
            double ns = tally.smoothedNs((int) last.words[at], names.get(), last.words[at + 2]);
            byText.putIfAbsent(text, new Smoothed.Entry(text, ms(ns)));
        }
        return new Smoothed(last.number, ms(last.smoothedSpanNs), List.copyOf(byText.values()));
    }

    private FrameReport unpack(Kept frame) {
        long[] words = frame.words;
        List<FrameReport.Run> runs = new ArrayList<>();
        long busyNs = 0;
        for (int at = 0; at < words.length; at += WORDS) {
            String label = names.get().info((int) words[at]).text();
            String kind = KINDS[(int) (words[at] >>> KIND_SHIFT)].text();
            int queue = (int) (words[at] >>> QUEUE_SHIFT) & 0xFFFF;
            runs.add(new FrameReport.Run(label, kind, queue, ms(words[at + 1]), ms(words[at + 2]), ms(words[at + 3])));
            busyNs += words[at + 3];
        }
        return new FrameReport(
                frame.number,
                frame.previous,
                ms(frame.spanNs),
                ms(busyNs),
                ms(frame.wallNs),
                frame.droppedPasses,
                runs);
    }
}
