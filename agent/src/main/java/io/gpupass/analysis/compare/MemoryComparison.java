package io.gpupass.analysis.compare;

import io.gpupass.analysis.read.BadRecording;
import io.gpupass.analysis.read.Printed;
import io.gpupass.analysis.read.RecordedMemory;
import io.gpupass.analysis.read.RecordedRun;
import io.gpupass.memory.MemorySites;
import io.gpupass.memory.StackMemory;
import io.gpupass.model.MemorySample;
import io.gpupass.model.Sizes;
import io.gpupass.stacks.JavaFrame;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.ToLongFunction;

/**
 * Judges the peak of GPU memory and its growth in a frame, over the frames that both runs have. The figures are what
 * the program asked for, so they have no noise and are the same without a GPU.
 */
final class MemoryComparison extends Comparison {
    /** Growth is measured between the last two quarters of the frames, when caches have had time to fill. */
    private static final int PARTS = 4;

    /** A batch's buffer changes its size by this much with what it draws. A leak of small objects shows in their count. */
    private static final long MIN_RISE_BYTES = 100_000;

    private final RecordedRun base;
    private final RecordedRun next;

    private final long frames;

    private MemoryComparison(Runs recorded, long frames) throws IOException {
        super(
                new RunPair(
                        RunSamples.read(recorded.base(), recorded.baseDevice(), 0, recorded.frames()),
                        RunSamples.read(recorded.next(), recorded.nextDevice(), 0, recorded.frames()),
                        recorded.thresholdPercent()),
                "base",
                "new",
                "change",
                "verdict",
                "figure");
        base = recorded.base();
        next = recorded.next();
        this.frames = frames;
        judge("peak", peak(base), peak(next), bytes -> Sizes.mb(Math.round(bytes)));
        judge(
                "growth a frame",
                growth(base, MemorySample::liveBytes, MIN_RISE_BYTES),
                growth(next, MemorySample::liveBytes, MIN_RISE_BYTES),
                Sizes::kb);
        judge(
                "objects gained a frame",
                growth(base, MemorySample::liveObjects, 1),
                growth(next, MemorySample::liveObjects, 1),
                count -> Printed.decimal(count, 1));
    }

    /** Fails unless both runs have their memory for enough of the same frames. */
    static MemoryComparison of(Runs runs) throws IOException {
        long frames = Math.min(lastFrame(runs.base()), lastFrame(runs.next()));
        for (RecordedRun run : List.of(runs.base(), runs.next())) {
            if (run.memory().at(frames - 2 * (frames / PARTS)) == null) {
                throw new BadRecording(run.path(), "it begins too late to share enough frames with the other run");
            }
        }
        return new MemoryComparison(runs, frames);
    }

    private static long lastFrame(RecordedRun run) throws BadRecording {
        if (!run.memory().wasTracked()) {
            throw new BadRecording(run.path(), "no GPU memory in it; record with memory=on");
        }
        if (run.memory().lastFrame() < PARTS) {
            throw new BadRecording(run.path(), "judging memory takes " + PARTS + " frames at least");
        }
        return run.memory().lastFrame();
    }

    private double peak(RecordedRun run) {
        return (double) Objects.requireNonNull(run.memory().at(frames)).peakBytes();
    }

    /** The lowest levels are compared, so that objects which live for a few frames do not count. */
    private double growth(RecordedRun run, ToLongFunction<MemorySample> level, long minRise) {
        long part = frames / PARTS;
        long rise =
                lowest(run.memory(), frames - part, part, level) - lowest(run.memory(), frames - 2 * part, part, level);
        return rise < minRise ? 0 : (double) rise / (double) part;
    }

    private static long lowest(RecordedMemory memory, long after, long count, ToLongFunction<MemorySample> level) {
        return memory.series().stream()
                .filter(sample -> sample.frame() > after && sample.frame() <= after + count)
                .mapToLong(level)
                .reduce(level.applyAsLong(Objects.requireNonNull(memory.at(after + 1))), Math::min);
    }

    private void judge(String figure, double before, double after, DoubleFunction<String> text) {
        String verdict = runs.exactVerdict(before, after);
        table.add(List.of(text.apply(before), text.apply(after), RunPair.change(before, after), verdict, figure));
        if (verdict.equals(RunPair.MORE)) {
            regressions.add("Regression: " + figure + " went from " + text.apply(before) + " to " + text.apply(after)
                    + " (threshold " + runs.thresholdText() + ").");
        }
    }

    @Override
    public List<String> warnings() {
        return List.of(base, next).stream()
                .filter(run -> run.memory().lastFrame() > frames)
                .map(run -> Printed.line(run.path().toString()) + " is the longer run, and only its first "
                        + Printed.count(frames) + " frames were judged")
                .toList();
    }

    @Override
    String noRegression() {
        return "No figure has grown by more than " + runs.thresholdText() + ".";
    }

    @Override
    void addRemarks(List<String> lines) {
        if (regressions.isEmpty()) {
            return;
        }
        Map<List<String>, Long> gains = new HashMap<>();
        List<StackMemory> stacks = next.memory().stacks();
        stacks.forEach(each -> gains.merge(methods(each), each.peakBytes() + each.objects(), Long::sum));
        base.memory()
                .stacks()
                .forEach(each -> gains.merge(methods(each), -each.peakBytes() - each.objects(), Long::sum));
        stacks.stream()
                .filter(each -> gains.getOrDefault(methods(each), 0L) > 0)
                .max(Comparator.comparingLong((StackMemory each) -> gains.getOrDefault(methods(each), 0L))
                        .thenComparingLong(StackMemory::peakBytes))
                .ifPresent(each -> lines.add("The site that gained most is " + new MemorySites(stacks).site(each)
                        + ": its " + each.kind() + "s reach " + Sizes.mb(each.peakBytes()) + "."));
    }

    /** Line numbers move from one build to the next, so stacks are matched without them. */
    private static List<String> methods(StackMemory memory) {
        List<String> key = new ArrayList<>(List.of(memory.kind()));
        memory.stack().frames().stream().map(JavaFrame::methodKey).forEach(key::add);
        return key;
    }
}
