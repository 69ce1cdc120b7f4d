package io.gpupass.publish.log;

import io.gpupass.memory.LiveObjects;
import io.gpupass.memory.MemorySites;
import io.gpupass.memory.StackMemory;
import io.gpupass.model.MemoryReport;
import io.gpupass.model.Sizes;
import io.gpupass.support.Columns;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The {@code [GPU-MEMORY]} and {@code [GPU-GROWTH]} lines, and the table of memory at exit. */
public final class MemoryLines {
    /** While no frame is timed there are no windows, so a change is logged this often instead. */
    private static final long UNTIMED_EVERY_NS = 2_000_000_000;

    private static final int REVIEW_EVERY_FRAMES = 25;

    /** After a review of all stacks, the next waits this many times as long as it took. */
    private static final int REVIEW_REST = 20;

    private static final int MAX_ROWS = 10;

    private final Log log;
    private final LiveObjects objects;

    /** For each stack that has had a line, its bytes and objects at that time, by its id. */
    private final Map<Integer, Long> reported = new HashMap<>();

    private MemoryReport logged = MemoryReport.EMPTY;
    private long loggedFrame;
    private long activeNanos = System.nanoTime();
    private long reviewedFrame;
    private long reviewNanos = activeNanos;

    public MemoryLines(Log log, LiveObjects objects) {
        this.log = log;
        this.objects = objects;
    }

    /** A frame has been timed, so windows will come. */
    public void noteFrame() {
        activeNanos = System.nanoTime();
    }

    /** Logs a window's totals. With {@code countsTheFrames}, the table of memory goes by this device's frames. */
    public void window(long frame, boolean countsTheFrames) {
        // A window ends some frames after its last, by when the program may have freed everything.
        logTotals(frame, countsTheFrames ? objects.totalsAfter(frame) : objects.totals());
    }

    /** Call this several times a second. The {@code last} call logs the table of the whole run. */
    public void review(boolean last) {
        long frame = objects.frame();
        long nowNanos = System.nanoTime();
        if (nowNanos - activeNanos >= UNTIMED_EVERY_NS) {
            activeNanos = nowNanos;
            // While frames go on, the line is of the latest one's end, like that of a window.
            MemoryReport totals = frame > loggedFrame ? objects.totalsAfter(frame) : objects.totals();
            if (totals.liveBytes() != logged.liveBytes() || totals.liveObjects() != logged.liveObjects()) {
                logTotals(frame, totals);
            }
        }
        if (frame - reviewedFrame >= REVIEW_EVERY_FRAMES && nowNanos - reviewNanos >= 0) {
            reviewedFrame = frame;
            List<StackMemory> stacks = objects.stacks(true);
            reviewNanos = nowNanos + REVIEW_REST * Math.min(System.nanoTime() - nowNanos, UNTIMED_EVERY_NS / 100);
            logGrowth(frame, stacks);
        }
        if (last) {
            wholeRun();
        }
    }

    private void logTotals(long frame, MemoryReport totals) {
        long change = totals.liveBytes() - logged.liveBytes();
        log.line(Lines.tag("MEMORY", frame) + "live=" + Sizes.mb(totals.liveBytes()) + " objects="
                + totals.liveObjects() + " change=" + (change < 0 ? "" : "+") + Sizes.mb(change)
                + totals.hostAndDriver());
        logged = totals;
        loggedFrame = frame;
    }

    /** One fault may leak several kinds, as a framebuffer and its textures. Only the largest gets a line. */
    private void logGrowth(long frame, List<StackMemory> stacks) {
        List<StackMemory> growing = growing(stacks).toList();
        List<StackMemory> due = growing.stream()
                .filter(each -> each.bytes() + each.objects() >= 2 * reported.getOrDefault(each.id(), 0L))
                .limit(MAX_ROWS)
                .toList();
        if (due.isEmpty()) {
            return;
        }
        MemorySites sites = new MemorySites(stacks);
        for (StackMemory each : due) {
            reported.put(each.id(), each.bytes() + each.objects());
            if (growing.stream()
                    .takeWhile(other -> other.id() != each.id())
                    .anyMatch(larger -> sites.leadsTo(each, larger))) {
                continue;
            }
            List<String> frames = sites.siteAndCallers(each).stream()
                    .limit(Lines.MAX_STACK_FRAMES)
                    .map(text -> text.replace('|', '/'))
                    .toList();
            log.line(Lines.tag("GROWTH", frame) + frames.get(0) + " " + Sizes.mb(each.bytes()) + " in "
                    + each.counted(each.objects()) + ", +" + Sizes.kb(each.bytesPerFrame()) + "/frame"
                    + (frames.size() > 1 ? " | " + String.join(" < ", frames.subList(1, frames.size())) : ""));
        }
    }

    private static Stream<StackMemory> growing(List<StackMemory> stacks) {
        return stacks.stream().filter(StackMemory::growing).sorted(StackMemory.LARGEST_FIRST);
    }

    private void wholeRun() {
        List<StackMemory> stacks = objects.stacks(true);
        if (stacks.isEmpty()) {
            return;
        }
        logGrowth(objects.frame(), stacks);
        MemorySites sites = new MemorySites(stacks);
        log.info(
                "GPU memory of the whole run: peak=" + Sizes.mb(objects.totals().peakBytes()));
        table(
                "The largest sites:",
                List.of("peak", "at last frame", "objects", "site"),
                stacks.stream()
                        .filter(each -> each.peakBytes() > 0)
                        .sorted(Comparator.comparingLong(StackMemory::peakBytes).reversed()),
                each -> row(Sizes.mb(each.peakBytes()), Sizes.mb(each.bytes()), each.objects(), each, sites));
        table(
                "Still growing:",
                List.of("a frame", "at last frame", "objects", "site"),
                growing(stacks),
                each -> row("+" + Sizes.kb(each.bytesPerFrame()), Sizes.mb(each.bytes()), each.objects(), each, sites));
        table(
                "Made after loading and never freed:",
                List.of("peak", "never freed", "objects", "site"),
                stacks.stream()
                        .filter(each -> each.keptObjects() > 0)
                        .sorted(Comparator.comparingLong(StackMemory::keptBytes).reversed()),
                each -> row(Sizes.mb(each.peakBytes()), Sizes.mb(each.keptBytes()), each.keptObjects(), each, sites));
    }

    private static List<String> row(String first, String second, long count, StackMemory memory, MemorySites sites) {
        String name = memory.name().isEmpty() ? "" : " \"" + memory.name() + "\"";
        return List.of(first, second, memory.counted(count), sites.site(memory) + name);
    }

    private void table(
            String heading, List<String> heads, Stream<StackMemory> stacks, Function<StackMemory, List<String>> row) {
        List<StackMemory> all = stacks.toList();
        if (!all.isEmpty()) {
            Columns.titled(heading, heads, all.stream().limit(MAX_ROWS).map(row).toList())
                    .forEach(log::info);
        }
        if (all.size() > MAX_ROWS) {
            log.info("and " + (all.size() - MAX_ROWS) + " more");
        }
    }
}
