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

    /** Names go by their text: a pass may get a new id with every resize, and is no one-off for that. */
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
        // A program in which nothing recurs has no usual frame from which a pass could stand apart.
        return oneOffs.size() == ranIn.size() ? Set.of() : oneOffs;
    }
}
