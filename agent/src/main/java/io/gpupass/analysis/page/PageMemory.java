package io.gpupass.analysis.page;

import io.gpupass.analysis.JsonWriters;
import io.gpupass.analysis.read.RecordedMemory;
import io.gpupass.memory.MemorySites;
import io.gpupass.memory.StackMemory;
import io.gpupass.model.MemorySample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * GPU memory as the page shows it.
 *
 * @param series it ends with the last frame, and is empty without {@code memory=on}
 * @param sites those that grow, and then the largest
 * @param moreSites how many others have live objects
 */
record PageMemory(
        List<MemorySample> series, long budgetBytes, long usedBytes, List<Map<String, Object>> sites, int moreSites) {
    private static final int MAX_POINTS = 2_000;
    private static final int MAX_SITES = 100;

    static PageMemory of(RecordedMemory memory) {
        List<StackMemory> all = memory.stacks();
        MemorySites names = new MemorySites(all);
        List<StackMemory> live = all.stream().filter(each -> each.objects() > 0).toList();
        List<Map<String, Object>> sites = live.stream()
                .sorted(Comparator.comparing((StackMemory each) -> !each.growing())
                        .thenComparing(StackMemory.LARGEST_FIRST))
                .limit(MAX_SITES)
                .map(each -> site(each, names))
                .toList();
        return new PageMemory(
                thinned(memory.series()), memory.budgetBytes(), memory.usedBytes(), sites, live.size() - sites.size());
    }

    /** Its stack has the site and then its callers. */
    private static Map<String, Object> site(StackMemory memory, MemorySites names) {
        Map<String, Object> items = JsonWriters.items(memory);
        items.put("stack", names.siteAndCallers(memory));
        return items;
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
