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
import java.util.function.ToDoubleFunction;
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

    private final long frames;

    /** Fails unless both runs have their memory for enough of the same frames. */
    MemoryComparison(Runs runs) throws IOException {
        super(runs, Measure.MEMORY, "base", "new", "change", "verdict", "figure");
        frames = Math.min(lastFrame(base.run), lastFrame(next.run));
        for (RecordedRun run : List.of(base.run, next.run)) {
            if (run.memory().at(frames - 2 * (frames / PARTS)) == null) {
                throw run.refusal("it begins too late to share enough frames with the other run");
            } else if (run.memory().lastFrame() > frames) {
                warnings.add(run.file() + " is the longer run, and only its first " + Printed.count(frames)
                        + " frames were judged");
            }
        }
        judge("peak", this::peak, bytes -> Sizes.mb(Math.round(bytes)));
        judge("growth a frame", memory -> growth(memory, MemorySample::liveBytes, MIN_RISE_BYTES), Sizes::kb);
        judge(
                "objects gained a frame",
                memory -> growth(memory, MemorySample::liveObjects, 1),
                count -> Printed.decimal(count, 1));
        conclude("No figure has grown by more than " + runs.thresholdText() + ".");
        if (hasRegression) {
            remarkOnSite();
        }
    }

    private static long lastFrame(RecordedRun run) throws BadRecording {
        if (!run.memory().wasTracked()) {
            throw run.refusal("no GPU memory in it; record with memory=on");
        } else if (run.memory().lastFrame() < PARTS) {
            throw run.refusal("judging memory takes " + PARTS + " frames at least");
        }
        return run.memory().lastFrame();
    }

    private double peak(RecordedMemory memory) {
        return (double) Objects.requireNonNull(memory.at(frames)).peakBytes();
    }

    /** The lowest levels are compared, so that objects which live for a few frames do not count. */
    private double growth(RecordedMemory memory, ToLongFunction<MemorySample> level, long minRise) {
        long part = frames / PARTS;
        long rise = lowest(memory, frames - part, part, level) - lowest(memory, frames - 2 * part, part, level);
        return rise < minRise ? 0 : (double) rise / (double) part;
    }

    private static long lowest(RecordedMemory memory, long after, long count, ToLongFunction<MemorySample> level) {
        return memory.series().stream()
                .filter(sample -> sample.frame() > after && sample.frame() <= after + count)
                .mapToLong(level)
                .reduce(level.applyAsLong(Objects.requireNonNull(memory.at(after + 1))), Math::min);
    }

    private void judge(String figure, ToDoubleFunction<RecordedMemory> amount, DoubleFunction<String> text) {
        double before = amount.applyAsDouble(base.run.memory());
        double after = amount.applyAsDouble(next.run.memory());
        addFigure(figure, text.apply(before), text.apply(after), change(before, after), verdict(before, after, true));
    }

    private void remarkOnSite() {
        Map<List<String>, Long> gains = new HashMap<>();
        List<StackMemory> before = base.run.memory().stacks();
        List<StackMemory> after = next.run.memory().stacks();
        after.forEach(each -> gains.merge(methods(each), each.peakBytes() + each.objects(), Long::sum));
        before.forEach(each -> gains.merge(methods(each), -each.peakBytes() - each.objects(), Long::sum));
        after.stream()
                .filter(each -> gains.getOrDefault(methods(each), 0L) > 0)
                .max(Comparator.comparingLong((StackMemory each) -> gains.getOrDefault(methods(each), 0L))
                        .thenComparingLong(StackMemory::peakBytes))
                .ifPresent(each -> conclusions.add("The site that gained most is " + new MemorySites(after).site(each)
                        + ": its " + each.kind() + "s reach " + Sizes.mb(each.peakBytes()) + "."));
    }

    /** Line numbers move from one build to the next, so stacks are matched without them. */
    private static List<String> methods(StackMemory memory) {
        List<String> key = new ArrayList<>(List.of(memory.kind()));
        memory.stack().frames().stream().map(JavaFrame::methodKey).forEach(key::add);
        return key;
    }
}
