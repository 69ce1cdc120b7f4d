package io.gpupass.naming;

import io.gpupass.naming.labels.LabelPath;
import io.gpupass.support.LongMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Follows the passes that run under a region from an earlier frame. Each has an id for that path together with the
 * name that it would have on its own, so that its history can move to that name if the region is never closed.
 *
 * <p>It also tells the regions when they spoil names, which makes them suspect. Only the submitting thread uses it.
 */
final class CarriedPasses {
    /** How long a region may stay open over a pass that has also run without it. */
    private static final int FRAMES_OVER_A_KNOWN_PASS = 16;

    /** How long a region may stay open as the only name of several different passes. */
    private static final int FRAMES_OVER_SEVERAL_PASSES = 100;

    private static final byte NEVER_RAN = Byte.MAX_VALUE;

    private final LongMap<Integer> ids = new LongMap<>();

    /** By the serial of a path: the own id of the first pass that had no other label than that path's. */
    private final LongMap<Integer> firstOwnIds = new LongMap<>();

    /** By a pass's own id: the fewest carried regions under which it has run. */
    private byte[] fewestRegions = new byte[0];

    /** Notes a pass. Call it for every one, also if its path has no carried region. */
    void run(LabelPath path, int ownId) {
        if (ownId >= fewestRegions.length) {
            int before = fewestRegions.length;
            fewestRegions = Arrays.copyOf(fewestRegions, 2 * ownId + 1);
            Arrays.fill(fewestRegions, before, fewestRegions.length, NEVER_RAN);
        }
        int regions = path.carriedRegions();
        if (regions <= fewestRegions[ownId]) {
            fewestRegions[ownId] = (byte) regions;
        } else {
            path.suspectLeak(fewestRegions[ownId], FRAMES_OVER_A_KNOWN_PASS);
        }
        Integer first = regions == 0 ? null : firstOwnIds.get(path.serial());
        if (first != null && first != ownId) {
            path.suspectLeak(0, FRAMES_OVER_SEVERAL_PASSES);
        }
    }

    @Nullable
    Integer id(LabelPath path, int ownId) {
        return ids.get(key(path, ownId));
    }

    void keepId(LabelPath path, int ownId, int id) {
        ids.put(key(path, ownId), id);
        if (path.withoutCarriedRegions().isEmpty() && firstOwnIds.get(path.serial()) == null) {
            firstOwnIds.put(path.serial(), ownId);
        }
    }

    /** Returns true if the pass has no label of its own, and nothing speaks against the regions around it so far. */
    boolean isNamedByRegionAlone(LabelPath path, int ownId) {
        return path.withoutCarriedRegions().isEmpty()
                && fewestRegions[ownId] == path.carriedRegions()
                && !path.hasLeaked();
    }

    private static long key(LabelPath path, int ownId) {
        return (long) path.serial() << 32 | ownId;
    }
}
