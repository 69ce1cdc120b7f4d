package io.gpupass.vulkan.fake;

import static org.assertj.core.api.Assertions.assertThat;

import io.gpupass.model.PassKind;
import io.gpupass.model.Report;
import io.gpupass.stream.RawPasses;
import io.gpupass.timing.RawFrame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;

/** Holds what was published against what the simulated queues executed. */
public final class Audit {
    private record Key(long beginTick, long endTick, boolean part, String label) {}

    private Audit() {}

    /** No two runs share their ticks, so a stale or mixed pair matches none, or one that is published already. */
    public static void noWrongNumber(List<Executed> executed, List<Published> frames, boolean inTheirFrames) {
        Map<Key, Executed> runs = new HashMap<>();
        for (Executed run : executed) {
            run.published = false;
            runs.put(new Key(run.beginTick, run.endTick, run.part, run.label), run);
        }
        for (Published frame : frames) {
            if (frame.fate() == RawFrame.Fate.READ) {
                frame.raw().submits().forEach(submit -> noStaleSample(submit.timed));
            }
            for (Published.Entry entry : frame.entries()) {
                Executed run = runs.get(new Key(entry.beginTick(), entry.endTick(), entry.part(), entry.label()));
                // Past the limit on names, or without a label, the name is not the device's to know.
                run = run != null ? run : unnamed(executed, entry);
                long ticks = entry.endTick() - entry.beginTick();
                boolean right = run != null
                        && !run.published
                        && run.kind == entry.kind()
                        && (!inTheirFrames || run.frame == frame.number())
                        && (entry.statistics().isEmpty() || entry.statistics().get(4) == 5 * ticks);
                if (!right) {
                    throw new AssertionError("Frame " + frame.number() + " has what was not executed: " + entry);
                }
                run.published = true;
            }
        }
    }

    /**
     * Parts that were lost may be counted too. Only the frames in {@code paused} may count nowhere, and so do uploads
     * in a pause that are loading work, since they belong to no frame.
     */
    public static void noUncountedLoss(
            List<Executed> executed, List<Published> frames, List<Long> paused, LongUnaryOperator setAside) {
        Map<Long, List<Executed>> byFrame = executed.stream().collect(Collectors.groupingBy(run -> run.frame));
        for (Published frame : frames) {
            List<Executed> runs = byFrame.getOrDefault(frame.number(), List.of());
            long parts = runs.stream().filter(run -> run.part).count();
            long passes = runs.size() - parts - setAside.applyAsLong(frame.number());
            if (frame.fate() == RawFrame.Fate.READ) {
                List<Executed> inPause = runs.stream().filter(run -> run.paused).toList();
                assertThat(inPause)
                        .as("what frame %d submitted in a pause", frame.number())
                        .allMatch(run -> run.kind == PassKind.TRANSFER && !run.published);
                long due = passes - inPause.size();
                long lostParts = parts - (frame.entries().size() - frame.passes());
                assertThat(frame.passes() + frame.droppedPasses())
                        .as("passes timed or counted in frame %d", frame.number())
                        .isBetween(due, due + lostParts);
            } else if (!paused.contains(frame.number())) {
                assertThat(frame.fate())
                        .as("frame %d, of %d passes", frame.number(), passes)
                        .isEqualTo(passes == 0 ? RawFrame.Fate.SKIPPED : RawFrame.Fate.DROPPED);
            }
        }
    }

    /** The ticks of an earlier run would lie outside the pass. */
    private static void noStaleSample(RawPasses raw) {
        for (int entry = 0, pass = 0; entry < raw.size(); entry++) {
            pass = raw.isPart(entry) ? pass : entry;
            if (raw.isDraw(entry)) {
                assertThat(List.of(raw.beginTick(pass), raw.beginTick(entry), raw.endTick(entry), raw.endTick(pass)))
                        .as("a sample of draws inside its pass")
                        .isSorted();
            }
        }
    }

    private static Executed unnamed(List<Executed> executed, Published.Entry entry) {
        return executed.stream()
                .filter(run -> run.beginTick == entry.beginTick() && run.endTick == entry.endTick() && !run.part)
                .filter(run -> run.label.isEmpty() || entry.label().equals(Report.OTHER))
                .findFirst()
                .orElse(null);
    }
}
