package io.gpupass.timing.hitch;

import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.Pass;
import io.gpupass.support.LongMap;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Finds the frames with which a frame may be compared. Normally those are all recent ones. But where each submit is a
 * frame, they may be the steps of a job, and a heavy step is slow only if it is slower than that step usually is.
 *
 * <p>A step is known by its first and last pass, so that an upload or an extra pass in between changes nothing. The
 * step before it belongs to its kind too, because a frame's wall time includes the wait for that one.
 */
final class FrameKinds {
    static final int MAX_KINDS = 64;

    private final NameDirectory names;
    private final long[] scratch = new long[Recent.FRAMES];

    /** The kind that was seen longest ago comes first. */
    private final Map<Long, Usual> kinds = new LinkedHashMap<>(4, 1, true);

    private long lastStep;

    FrameKinds(NameDirectory names) {
        this.names = names;
    }

    /** Call this once for each frame, in order. */
    Usual of(Frame frame, boolean isStep) {
        long step = isStep ? step(frame) : 0;
        long key = LongMap.mix(isStep ? lastStep : 0, step);
        lastStep = step;
        Usual usual = kinds.get(key);
        if (usual == null) {
            if (kinds.size() == MAX_KINDS) {
                kinds.remove(kinds.keySet().iterator().next());
            }
            usual = new Usual(names, scratch);
            kinds.put(key, usual);
        }
        return usual;
    }

    /** The kind of the frame in progress is not known, so it is late only once it is late for every kind. */
    long lateAfterNs() {
        long latestNs = 0;
        for (Usual usual : kinds.values()) {
            latestNs = usual.isKnown() ? Math.max(latestNs, usual.lateAfterNs()) : latestNs;
        }
        return latestNs == 0 ? Long.MAX_VALUE : latestNs;
    }

    private static long step(Frame frame) {
        long first = 0;
        long last = 0;
        for (int i = 0; i < frame.passes().size(); i++) {
            Pass pass = frame.passes().get(i);
            if (pass.kind().runsShaders()) {
                last = pass.label() + 1L;
                first = first == 0 ? last : first;
            }
        }
        return first << Integer.SIZE | last;
    }
}
