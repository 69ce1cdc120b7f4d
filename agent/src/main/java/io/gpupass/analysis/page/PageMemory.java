package io.gpupass.analysis.page;

import io.gpupass.analysis.read.RecordedMemory;
import io.gpupass.memory.MemorySites;
import io.gpupass.memory.StackMemory;
import io.gpupass.model.MemorySample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * GPU memory as the page shows it.
 *
 * @param series it ends with the last frame, and is empty without {@code memory=on}
 * @param sites those that grow, and then the largest
 * @param moreSites how many others have live objects
 */
record PageMemory(List<MemorySample> series, long budgetBytes, long usedBytes, List<SiteRow> sites, int moreSites) {
    private static final int MAX_POINTS = 2_000;
    private static final int MAX_SITES = 100;

    /** The stack has the site and then its callers. */
    record SiteRow(
            List<String> stack,
            String kind,
            String name,
            long bytes,
            long objects,
            boolean growing,
            double bytesPerFrame) {}

    static PageMemory of(RecordedMemory memory) {
        List<StackMemory> all = memory.stacks();
        MemorySites names = new MemorySites(all);
        List<StackMemory> live = all.stream().filter(each -> each.objects() > 0).toList();
        List<SiteRow> sites = live.stream()
                .sorted(Comparator.comparing((StackMemory each) -> !each.growing())
                        .thenComparing(StackMemory.LARGEST_FIRST))
                .limit(MAX_SITES)
                .map(each -> new SiteRow(
                        names.siteAndCallers(each),
                        each.kind(),
                        each.name(),
                        each.bytes(),
                        each.objects(),
                        each.growing(),
                        each.bytesPerFrame()))
                .toList();
        return new PageMemory(
                thinned(memory.series()), memory.budgetBytes(), memory.usedBytes(), sites, live.size() - sites.size());
    }

    /** Of every few samples this keeps the highest and the last, so a spike is neither lost nor made to last. */
    private static List<MemorySample> thinned(List<MemorySample> series) {
        int step = 1 + 2 * series.size() / MAX_POINTS;
        List<MemorySample> kept = new ArrayList<>();
        for (int from = 0; from < series.size(); from += step) {
            List<MemorySample> few = series.subList(from, Math.min(series.size(), from + step));
            kept.add(Collections.max(few, Comparator.comparingLong(MemorySample::liveBytes)));
            kept.add(few.get(few.size() - 1));
        }
        return kept.stream().distinct().toList();
    }
}
