package io.gpupass.timing.stats;

import io.gpupass.model.Frame;
import io.gpupass.model.NameDirectory;
import io.gpupass.model.NameInfo;
import io.gpupass.model.Pass;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * An immutable copy of a directory's names, in which the ids that share a text form a group. A group is known by its
 * lowest id. Only {@link #covering} and {@link #refreshed} ask the directory, which may take long.
 */
final class NameGroups {
    private final NameDirectory directory;
    private final int version;
    private final NameInfo[] infos;
    private final int[] groups;
    private final int[] splits;

    NameGroups(NameDirectory directory) {
        this.directory = directory;
        version = directory.version();
        infos = new NameInfo[0];
        groups = new int[0];
        splits = new int[0];
    }

    private NameGroups(NameGroups before, int count) {
        directory = before.directory;
        version = directory.version();
        infos = Arrays.copyOf(before.infos, count);
        for (int id = version == before.version ? before.infos.length : 0; id < count; id++) {
            infos[id] = directory.label(id);
        }
        Map<String, Integer> lowestIds = new HashMap<>(2 * count);
        groups = new int[count];
        Arrays.setAll(groups, id -> lowestIds.computeIfAbsent(infos[id].text(), text -> id));
        splits = Arrays.copyOf(before.splits, count);
        for (int id = 0; id < before.groups.length; id++) {
            if (groups[id] != groups[before.groups[id]]) {
                splits[before.groups[id]]++;
            }
        }
    }

    /** Returns these names with their current texts. */
    NameGroups refreshed() {
        return version == directory.version() ? this : new NameGroups(this, infos.length);
    }

    /** Does the same, and adds the names that the frame is the first to use. */
    NameGroups covering(Frame frame) {
        int highest = 0;
        for (Pass pass : frame.passes()) {
            highest = Math.max(highest, pass.label());
            for (Pass.Part part : pass.parts()) {
                highest = Math.max(highest, part.label());
            }
        }
        return highest < infos.length ? refreshed() : new NameGroups(this, highest + 1);
    }

    int count() {
        return infos.length;
    }

    int group(int id) {
        return groups[id];
    }

    NameInfo info(int id) {
        return infos[id];
    }

    /**
     * Returns how often the group with this id has split, because its members got different texts. The times per frame
     * that were kept for the whole group then fit none of them.
     */
    int splits(int id) {
        return splits[id];
    }
}
