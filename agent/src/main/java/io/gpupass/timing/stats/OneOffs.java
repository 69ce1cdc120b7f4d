package io.gpupass.timing.stats;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;

/**
 * Finds the passes that are no part of a program's usual frame, such as one that fills a look-up table at the start.
 */
final class OneOffs {
    /** A one-off's passes lie within this many frames. It is more than one, because each submit may be a frame. */
    private static final int MAX_FRAMES = 60;

    /** The run has at least this many times as many frames. */
    private static final int MIN_RUN_FACTOR = 20;

    private OneOffs() {}

    /** Passes are grouped by their text, because one that gets a new id with every resize is still no one-off. */
    static Set<String> of(List<NameTally> tallies, NameGroups groups, long frames) {
        Map<String, LongSummaryStatistics> ranIn = new HashMap<>();
        for (NameTally tally : tallies) {
            if (tally.passes > 0) {
                LongSummaryStatistics range =
                        ranIn.computeIfAbsent(groups.info(tally.id).text(), text -> new LongSummaryStatistics());
                range.accept(tally.firstFrame);
                range.accept(tally.lastFrame);
            }
        }
        Set<String> oneOffs = new HashSet<>();
        ranIn.forEach((text, range) -> {
            if (range.getMax() - range.getMin() < Math.min(MAX_FRAMES, frames / MIN_RUN_FACTOR)) {
                oneOffs.add(text);
            }
        });
        // If no pass recurs, the program has no usual frame, and so no pass is an exception.
        return oneOffs.size() == ranIn.size() ? Set.of() : oneOffs;
    }
}
