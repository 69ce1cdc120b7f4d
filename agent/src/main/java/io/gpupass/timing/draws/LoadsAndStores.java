package io.gpupass.timing.draws;

import io.gpupass.model.Pass;
import io.gpupass.model.draws.DrawNode;
import io.gpupass.model.draws.DrawSample;
import io.gpupass.model.draws.DrawShare;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the time that passes spend before their first draw and after their last. A sweep samples both of those draws, so
 * these times are the shortest gaps that it sees between a pass's ends and its samples.
 */
final class LoadsAndStores {
    private static final class Gaps {
        long beforeNs = Long.MAX_VALUE;
        long afterNs = Long.MAX_VALUE;
        long passes;
    }

    private final Map<Integer, Gaps> byLabel = new HashMap<>();

    void add(Pass pass) {
        Gaps gaps = byLabel.computeIfAbsent(pass.label(), label -> new Gaps());
        gaps.passes++;
        List<DrawSample> samples = pass.draws();
        if (!samples.isEmpty()) {
            DrawSample last = samples.get(samples.size() - 1);
            gaps.beforeNs = Math.min(gaps.beforeNs, samples.get(0).startNs() - pass.startNs());
            gaps.afterNs =
                    Math.min(gaps.afterNs, pass.startNs() + pass.durationNs() - last.startNs() - last.durationNs());
        }
    }

    /** Adds the times to the shares of the whole passes, and starts afresh. */
    void moveTo(DrawSums sums) {
        byLabel.forEach((label, gaps) -> {
            if (gaps.beforeNs != Long.MAX_VALUE) {
                sums.add(new DrawShare(label, DrawNode.ROOT.id(), 0, (gaps.beforeNs + gaps.afterNs) * gaps.passes, 0));
            }
        });
        byLabel.clear();
    }
}
