package io.gpupass.timing.hitch;

import io.gpupass.model.Frame;
import io.gpupass.model.Pass;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the frames with which a frame may be compared. Normally those are all recent ones. But where each submit is a
 * frame, they may be the steps of a job, and a heavy step is slow only if it is slower than that step usually is.
 *
 * <p>A step is known by its first and last pass, so that an upload or an extra pass in between changes nothing. The
 * step before it belongs to its kind too, because a frame's wall time includes the wait for that one.
 */
final class FrameKinds {
    private static final int MAX_KINDS = 64;

    /** The kind that was seen longest ago comes first. */
    private final Map<List<List<Integer>>, Usual> kinds = new LinkedHashMap<>(4, 1, true);

    private List<Integer> lastStep = List.of();

    /** Call this once for each frame, in order. */
    Usual of(Frame frame, boolean isStep) {
        List<Integer> work = isStep ? frame.work().map(Pass::label).toList() : List.of();
        List<Integer> step = work.isEmpty() ? work : List.of(work.get(0), work.get(work.size() - 1));
        Usual usual = kinds.computeIfAbsent(isStep ? List.of(lastStep, step) : List.of(), kind -> new Usual());
        lastStep = step;
        if (kinds.size() > MAX_KINDS) {
            kinds.remove(kinds.keySet().iterator().next());
        }
        return usual;
    }

    /** The kind of the frame in progress is not known, so it is late only once it is late for every kind. */
    long lateAfterNs() {
        return kinds.values().stream()
                .filter(Usual::isKnown)
                .mapToLong(Usual::lateAfterNs)
                .max()
                .orElse(Long.MAX_VALUE);
    }
}
